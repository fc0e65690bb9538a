// RUN: %kernel-values
#include "../Inputs/kernel.h"

static const uint16_t primes[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59};

static const uint16_t *lower_bound(const uint16_t *low, const uint16_t *high, uint32_t wanted)
{
    while (low < high) {
        const uint16_t *middle = low + (high - low) / 2;
        if (*middle < wanted)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void kernel(uint32_t *out, const uint32_t *in)
{
    for (int i = 0; i < OWN_WORDS; i++)
        OWN(out)[i] = (uint32_t)(lower_bound(primes, primes + 17, OWN(in)[i] % 64) - primes);
}
