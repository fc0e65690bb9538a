// REQUIRES: rustc
// RUN: %kernel-values
include!("../Inputs/kernel.rs");

#[no_mangle]
pub extern "C" fn kernel(out: &mut Words, input: &Words, count: u32, scale: f32) {
    let (out, input) = own(out, input);
    let real = (input[0] as i32 >> 8) as f32 * scale;
    out[0] = input[1].saturating_mul(input[2] % 4);
    out[1] = (input[3] as i32).rem_euclid(count as i32) as u32;
    out[2] = (input[4] % 9).wrapping_pow(count) ^ input[5].reverse_bits();
    out[3] = ((input[6] as u128 * 0x9E37_79B9_7F4A_7C15_F39C_C060) >> 90) as u32;
    out[4] = real as u8 as u32 + (real * 1e9) as i32 as u32 / 2;
    out[5] = real.round().clamp(-1e6, 1e6).to_bits();
    out[6] = (input[7].cmp(&input[8]) as i32 + 1) as u32 + input[9].abs_diff(input[10]) / 4;
    out[7] = u32::from_be_bytes(input[11].to_le_bytes()).leading_zeros() + input[12].ilog2();
}
