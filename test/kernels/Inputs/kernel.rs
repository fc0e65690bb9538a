// What the kernels share. Each runs in 16 threads, and owns 16 words of each buffer.
#[cfg(on_cpu)]
extern crate std;

extern "C" {
    fn get_global_id(axis: u32) -> usize;
}

#[allow(dead_code)]
type Words = [[u32; 16]; 16];

#[allow(dead_code)]
fn own<'a>(out: &'a mut Words, input: &'a Words) -> (&'a mut [u32; 16], &'a [u32; 16]) {
    let thread = unsafe { get_global_id(0) };
    (&mut out[thread], &input[thread])
}
