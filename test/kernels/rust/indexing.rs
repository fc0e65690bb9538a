// REQUIRES: rustc
// RUN: %kernel-values
#![no_std]
include!("../Inputs/kernel.rs");

#[no_mangle]
pub extern "C" fn kernel(out: &mut [u32; 256], input: &[u32; 256], count: u32) {
    let own = 16 * unsafe { get_global_id(0) };
    let table = [3, 1, 4, 1, 5, 9, 2, 6];
    for i in 0..count as usize {
        // An index of 8 panics, which ends the thread.
        out[own + i] = table[input[own + i] as usize % 9] + 10 * i as u32;
    }
}
