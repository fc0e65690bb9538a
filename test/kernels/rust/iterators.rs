// REQUIRES: rustc
// RUN: %kernel-values
#![no_std]
include!("../Inputs/kernel.rs");

#[no_mangle]
pub extern "C" fn kernel(out: &mut Words, input: &Words) {
    let (out, input) = own(out, input);
    out[0] = input.iter().filter(|&&x| x % 3 == 0).map(|x| x >> 8).sum();
    out[1] = input
        .iter()
        .zip(input.iter().rev())
        .fold(0, |a, (x, y)| a ^ x.wrapping_mul(*y));
    out[2] = input.windows(2).filter(|pair| pair[0] < pair[1]).count() as u32;
    for (to, chunk) in out[4..].iter_mut().zip(input.chunks(3)) {
        *to = chunk.iter().copied().max().unwrap_or(0);
    }
    for (i, word) in input.iter().enumerate().skip(2).step_by(5) {
        out[12] += word % 100 * i as u32;
    }
}
