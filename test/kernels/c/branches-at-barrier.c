// RUN: %kernel-values
#include "../Inputs/kernel.h"

static __attribute__((address_space(3))) uint32_t shared[8];

void kernel(uint32_t *out, const uint32_t *in)
{
    size_t own = get_local_id(0);
    if (own & 1)
        shared[own] = *OWN(in);
    barrier(1);
    *OWN(out) = own & 1 ? 7 : shared[own + 1];
}
