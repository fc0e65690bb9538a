// RUN: %kernel-values
#include "../Inputs/kernel.h"

void kernel(uint64_t *out, const uint64_t *in)
{
    in = OWN(in);
    out = OWN(out);
    unsigned __int128 product = (unsigned __int128)in[0] * in[1] + in[2];
    out[0] = (uint64_t)(product >> 64) ^ (uint64_t)product;
    out[1] = in[3] / (in[4] >> 40 | 1);
    out[2] = (uint64_t)((int64_t)in[5] % 1000003);
    out[3] = __builtin_popcountll(in[6]) + 100ULL * __builtin_clzll(in[7] >> in[0] % 50);
    out[4] = __builtin_bswap64(in[1]);
    out[5] = __builtin_mul_overflow(in[2] >> 30, in[3] >> 33, &out[6]);
}
