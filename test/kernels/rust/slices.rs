// REQUIRES: rustc
// RUN: %kernel-values
#![no_std]
include!("../Inputs/kernel.rs");

#[no_mangle]
pub extern "C" fn kernel(out: &mut Words, input: &Words) {
    let (out, input) = own(out, input);
    out.copy_from_slice(input);
    let (left, right) = out.split_at_mut(4 + input[0] as usize % 8);
    left.reverse();
    right.swap(0, 3);
    let mut parts: [&mut [u32]; 2] = [left, right];
    for word in &input[..6] {
        let part = &mut parts[*word as usize % 2];
        part[part.len() - 1] ^= word;
    }
    out.copy_within(2..7, 4);
    out[15] = (out[..2] == input[..2]) as u32;
}
