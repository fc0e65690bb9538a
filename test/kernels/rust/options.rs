// REQUIRES: rustc
// RUN: %kernel-values
#![no_std]
include!("../Inputs/kernel.rs");

#[no_mangle]
pub extern "C" fn kernel(out: &mut Words, input: &Words) {
    let (out, input) = own(out, input);
    let found: Option<&u32> = input.iter().find(|&&x| x % 13 == 0);
    out[0] = found.map_or(1, |x| x / 13);
    out[1] = input.iter().position(|&x| x % 5 == 0).unwrap_or(99) as u32;
    out[2] = *input.get(input[0] as usize % 24).unwrap_or(&7);
    out[3] = input[1]
        .checked_add(input[2])
        .and_then(|x| x.checked_sub(input[3]))
        .unwrap_or(2);
    if let Some(least) = out[..4].iter_mut().min() {
        *least += 1000;
    }
}
