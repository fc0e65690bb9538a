// REQUIRES: rustc
// RUN: %kernel-values
#![no_std]
include!("../Inputs/kernel.rs");

static OF_NUMBERS: [fn(usize) -> u32; 2] = [|x| x as u32 / 2, |x| x as u32 / 3];
static OF_WORDS: [fn(&u32) -> u32; 2] = [|x| *x / 5, |x| *x / 7];

#[no_mangle]
pub extern "C" fn kernel(out: &mut Words, input: &Words) {
    let (out, input) = own(out, input);
    out[0] = OF_NUMBERS[input[0] as usize % 2](input[1] as usize);
    out[1] = OF_WORDS[input[2] as usize % 2](&input[3]);
}
