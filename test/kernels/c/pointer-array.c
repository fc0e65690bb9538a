// RUN: %kernel-values
#include "../Inputs/kernel.h"

void kernel(uint32_t *out, uint32_t *in)
{
    uint32_t a = 1;
    uint32_t b[3] = {2, 3, 4};
    out = OWN(out);
    in = OWN(in);
    uint32_t *places[] = {&a, &b[2], b, out + 9, in + 15};
    for (int i = 0; i < 12; i++)
        *places[in[i] % 5] += *places[in[i] / 8 % 5] + (uint32_t)i;
    out[0] = a;
    out[1] = b[0];
    out[2] = b[1];
    out[3] = b[2];
}
