// REQUIRES: rustc
// RUN: %kernel-values
#![no_std]
include!("../Inputs/kernel.rs");

// rustc makes one function of the two that give `None`, though their types in IR differ.
static NAMES: [fn() -> Option<&'static [u8]>; 2] = [|| None, || Some(b"abc")];
static SIZES: [fn() -> Option<usize>; 2] = [|| None, || Some(9)];

#[no_mangle]
pub extern "C" fn kernel(out: &mut Words, input: &Words) {
    let (out, input) = own(out, input);
    out[0] = NAMES[input[0] as usize % 2]().map_or(100, |name| name.len() as u32);
    out[1] = SIZES[input[1] as usize % 2]().unwrap_or(200) as u32;
}
