// REQUIRES: rustc
// RUN: %kernel-values
#![no_std]
include!("../Inputs/kernel.rs");

static NAMES: [&str; 5] = ["ant", "bee", "cricket", "", "dragonfly"];

#[no_mangle]
pub extern "C" fn kernel(out: &mut Words, input: &Words) {
    let (out, input) = own(out, input);
    for i in 0..5 {
        let name = NAMES[input[i] as usize % 5];
        let other = NAMES[input[i + 5] as usize % 5];
        out[i] = name.bytes().fold(name.len() as u32, |hash, x| {
            hash.wrapping_mul(31) ^ x as u32
        });
        out[i + 5] = (name == other) as u32 + 2 * (name < other) as u32;
        out[i + 10] = name.starts_with("dra") as u32 + name.chars().last().map_or(0, u32::from);
    }
}
