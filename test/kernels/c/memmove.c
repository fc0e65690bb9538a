// RUN: %kernel-values
#include "../Inputs/kernel.h"

#include <string.h>

void kernel(uint8_t *out, const uint8_t *in)
{
    in = OWN(in);
    out = OWN(out);
    memcpy(out, in, 64);
    memmove(out + in[0] % 16, out + in[1] % 16, in[2] % 32);
    memset(out + 48 + in[3] % 8, in[4], in[5] % 8);
}
