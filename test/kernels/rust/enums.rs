// REQUIRES: rustc
// RUN: %kernel-values
#![no_std]
include!("../Inputs/kernel.rs");

#[derive(Clone, Copy)]
enum Shape<'a> {
    Point,
    Square(u16),
    Box { width: u8, height: u32 },
    Path(&'a [u32]),
}

fn measure(shape: &Shape) -> u32 {
    match *shape {
        Shape::Point => 1,
        Shape::Square(side) => side as u32 * side as u32,
        Shape::Box { width, height } => height.wrapping_mul(width.into()),
        Shape::Path(steps) => steps.iter().map(|step| step % 1000).sum(),
    }
}

#[no_mangle]
pub extern "C" fn kernel(out: &mut Words, input: &Words) {
    let (out, input) = own(out, input);
    let mut shapes = [Shape::Point; 6];
    for (shape, &word) in shapes.iter_mut().zip(input) {
        *shape = match word % 4 {
            0 => Shape::Square(word as u16),
            1 => Shape::Box {
                width: (word >> 8) as u8,
                height: word,
            },
            2 => Shape::Path(&input[word as usize / 4 % 16..]),
            _ => Shape::Point,
        };
    }
    for (to, word) in out.iter_mut().zip(input) {
        *to = measure(&shapes[*word as usize / 8 % 6]);
    }
}
