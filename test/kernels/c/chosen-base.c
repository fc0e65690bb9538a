// RUN: %kernel-values
#include "../Inputs/kernel.h"

void kernel(uint32_t *out, const uint32_t *in)
{
    out = OWN(out);
    in = OWN(in);
    for (int i = 0; i < 8; i++) {
        const uint32_t *base = in[i] & 1 ? in : out;
        const uint32_t *first = base + in[i] / 2 % 16;
        const uint32_t *second = base + in[i + 8] % 16;
        out[i] = 1 + (first < second) + 2 * (first == second);
    }
}
