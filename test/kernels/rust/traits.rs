// REQUIRES: rustc
// RUN: %kernel-values
#![no_std]
include!("../Inputs/kernel.rs");

trait Filter {
    fn apply(&self, word: u32) -> u32;
}

struct Shift(u32);
struct Lookup<'a>(&'a [u32]);

impl Filter for Shift {
    fn apply(&self, word: u32) -> u32 {
        word.rotate_left(self.0)
    }
}

impl Filter for Lookup<'_> {
    fn apply(&self, word: u32) -> u32 {
        self.0[word as usize % self.0.len()]
    }
}

#[no_mangle]
pub extern "C" fn kernel(out: &mut Words, input: &Words) {
    let (out, input) = own(out, input);
    let (shift, lookup) = (Shift(input[0] % 32), Lookup(&input[3..10]));
    let filters: [&dyn Filter; 3] = [&shift, &lookup, &Shift(7)];
    for (to, &word) in out.iter_mut().zip(input) {
        *to = filters[word as usize % 3].apply(word);
    }
}
