// RUN: %kernel-values
#include "../Inputs/kernel.h"

static const uint32_t *find(const uint32_t *from, const uint32_t *end, uint32_t rest)
{
    for (; from != end; from++)
        if (*from % 9 == rest)
            return from;
    return NULL;
}

void kernel(uint32_t *out, const uint32_t *in)
{
    out = OWN(out);
    in = OWN(in);
    for (uint32_t rest = 0; rest < 9; rest++) {
        const uint32_t *found = find(in, in + 8, rest);
        out[rest] = found ? *found : 7;
    }
}
