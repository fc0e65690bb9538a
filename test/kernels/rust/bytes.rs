// REQUIRES: rustc
// RUN: %kernel-values
#![no_std]
include!("../Inputs/kernel.rs");

#[no_mangle]
pub extern "C" fn kernel(out: &mut [[u8; 64]; 16], input: &[[u8; 64]; 16]) {
    let own = unsafe { get_global_id(0) };
    let mut rest = &mut out[own][..];
    for run in input[own][..24].chunk_by(|a, b| a % 2 == b % 2) {
        let (code, after) = rest.split_at_mut(2);
        code.copy_from_slice(&[run.len() as u8, run[0].to_ascii_uppercase()]);
        rest = after;
    }
    let word = u32::from_le_bytes(input[own][25..29].try_into().unwrap());
    rest[1..5].copy_from_slice(&word.to_be_bytes());
}
