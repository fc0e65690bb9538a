// REQUIRES: rustc
// RUN: %kernel-values
#![no_std]
include!("../Inputs/kernel.rs");

struct Heap<'a> {
    words: &'a mut [u32],
}

impl Heap<'_> {
    fn sift(&mut self, mut at: usize) {
        while let Some(child) = (2 * at + 1..self.words.len().min(2 * at + 3))
            .max_by_key(|&child| self.words[child])
            .filter(|&child| self.words[child] > self.words[at])
        {
            self.words.swap(at, child);
            at = child;
        }
    }
}

#[no_mangle]
pub extern "C" fn kernel(out: &mut Words, input: &Words) {
    let (out, input) = own(out, input);
    let mut words = *input;
    for at in (0..8).rev() {
        Heap { words: &mut words }.sift(at);
    }
    for end in (1..16).rev() {
        words.swap(0, end);
        Heap {
            words: &mut words[..end],
        }
        .sift(0);
    }
    *out = words;
}
