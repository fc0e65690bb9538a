// RUN: %kernel-values
#include "../Inputs/kernel.h"

#include <assert.h>
#include <stdlib.h>

static uint32_t checked(const uint32_t *words, uint32_t index)
{
    if (index >= OWN_WORDS)
        abort();
    return words[index];
}

static uint32_t trapping(uint32_t word)
{
    if (word % 7 == 0)
        __builtin_trap();
    return word;
}

void kernel(uint32_t *out, const uint32_t *in)
{
    out = OWN(out);
    in = OWN(in);
    for (int i = 0; i < OWN_WORDS; i++) {
        assert(in[i] % 11 != 0);
        ((volatile uint32_t *)out)[i] = trapping(checked(in, in[i] % 18));
    }
}
