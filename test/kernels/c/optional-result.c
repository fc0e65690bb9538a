// RUN: %kernel-values
#include "../Inputs/kernel.h"

static uint32_t divide(uint32_t a, uint32_t b, uint32_t *rest)
{
    if (rest)
        *rest = a % b;
    return a / b;
}

void kernel(uint32_t *out, const uint32_t *in)
{
    out = OWN(out);
    in = OWN(in);
    uint32_t rest = 99;
    out[0] = divide(in[0], 10, NULL);
    out[1] = divide(in[1], 1000, in[2] & 1 ? &rest : NULL);
    out[2] = rest;
    out[3] = divide(in[3], 77, in[4] & 1 ? NULL : out + 4);
}
