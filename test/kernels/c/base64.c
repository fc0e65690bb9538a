// RUN: %kernel-values
#include "../Inputs/kernel.h"

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void kernel(char *out, const uint8_t *in, uint32_t count)
{
    out = OWN(out);
    in = OWN(in);
    for (const uint8_t *end = in + 3 * count; in < end; in += 3) {
        uint32_t bits = (uint32_t)(in[0] << 16 | in[1] << 8 | in[2]);
        for (int shift = 18; shift >= 0; shift -= 6)
            *out++ = digits[bits >> shift & 63];
    }
}
