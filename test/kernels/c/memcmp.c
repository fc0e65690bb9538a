// RUN: %kernel-values
#include "../Inputs/kernel.h"

#include <string.h>

static int32_t sign(int number)
{
    return (number > 0) - (number < 0);
}

void kernel(int32_t *out, const uint8_t *in)
{
    uint8_t copy[24];
    in = OWN(in);
    out = OWN(out);
    memcpy(copy, in, sizeof copy);
    copy[in[30] % 24] ^= in[31];
    for (size_t i = 0; i < 8; i++)
        out[i] = sign(memcmp(copy, in, 3 * i + in[32] % 4));
    out[8] = memcmp(copy, in, 8) == 0;
    out[9] = memcmp(copy + 1, in + 1, 16) != 0;
    out[10] = sign(memcmp(in, in + 40, 4));
}
