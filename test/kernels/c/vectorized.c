// RUN: %kernel-values
#include "../Inputs/kernel.h"

void kernel(uint32_t *out, const uint32_t *in, uint32_t count)
{
    uint32_t sum = 0;
    out = OWN(out);
    in = OWN(in);
    for (uint32_t i = 0; i < count; i++)
        out[i] = in[i] * 3 + (in[i + 1] >> 2);
    for (uint32_t i = 0; i < count; i++)
        sum += out[i] ^ in[count - i];
    out[15] = sum;
}
