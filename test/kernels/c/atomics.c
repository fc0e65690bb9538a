// RUN: %kernel-values
#include "../Inputs/kernel.h"

#include <stdatomic.h>

struct totals {
    atomic_uint bins[8];
    _Atomic float sum;
    atomic_uint bits;
    atomic_uchar small[4];
};

void kernel(struct totals *totals, const uint32_t *in)
{
    in = OWN(in);
    for (int i = 0; i < 4; i++) {
        atomic_fetch_add_explicit(&totals->bins[in[i] % 8], 1, memory_order_relaxed);
        atomic_fetch_add(&totals->small[i], (unsigned char)in[i]);
    }
    totals->sum += (float)(in[4] % 64);
    atomic_thread_fence(memory_order_seq_cst);
    atomic_fetch_xor(&totals->bits, in[5]);
}
