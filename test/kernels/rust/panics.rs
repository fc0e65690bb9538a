// REQUIRES: rustc
// RUN: %kernel-values
#![no_std]
include!("../Inputs/kernel.rs");

#[derive(Debug)]
enum Fault {
    Odd(u32),
    Large,
}

fn halve(word: u32) -> Result<u32, Fault> {
    match word {
        _ if word % 8 == 1 => Err(Fault::Odd(word)),
        0xF000_0000.. => Err(Fault::Large),
        _ => Ok(word / 2),
    }
}

#[no_mangle]
pub extern "C" fn kernel(out: &mut Words, input: &Words) {
    let (out, input) = own(out, input);
    out[0] = 1;
    out[1] = halve(input[0]).unwrap();
    assert_ne!(input[1] % 7, 0, "word {} of {:?}", input[1], input);
    out[2] = 100 / (input[2] % 6);
    out[3] = match halve(input[3]) {
        Ok(half) => half,
        Err(Fault::Odd(word)) => word,
        Err(fault) => panic!("{fault:?}"),
    };
}
