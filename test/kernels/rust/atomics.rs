// REQUIRES: rustc
// RUN: %kernel-values
#![no_std]
include!("../Inputs/kernel.rs");

use core::sync::atomic::{fence, AtomicU32, Ordering};

#[no_mangle]
pub extern "C" fn kernel(totals: &[AtomicU32; 16], input: &Words) {
    let input = &input[unsafe { get_global_id(0) }];
    for word in &input[..4] {
        totals[*word as usize % 8].fetch_add(1, Ordering::Relaxed);
    }
    fence(Ordering::SeqCst);
    totals[8].fetch_max(input[4], Ordering::AcqRel);
    let _ = totals[9].fetch_update(Ordering::SeqCst, Ordering::SeqCst, |old| {
        Some(old.wrapping_add(input[5]))
    });
}
