// RUN: %kernel-values
#include "../Inputs/kernel.h"

static const uint32_t *least(const uint32_t *from, const uint32_t *end)
{
    const uint32_t *best = from;
    while (++from < end)
        if (*from < *best)
            best = from;
    return best;
}

void kernel(int32_t *out, const uint32_t *in)
{
    const uint32_t *own = OWN(in);
    uint32_t local[6];
    out = OWN(out);
    for (int i = 0; i < 6; i++)
        local[i] = own[i] * 2654435761U;
    out[0] = (int32_t)(least(own, own + OWN_WORDS) - in);
    out[1] = (int32_t)(own - least(own, own + OWN_WORDS));
    out[2] = (int32_t)(least(local, local + 6) - local);
    out[3] = (int32_t)((const char *)least(own, own + 8) - (const char *)least(own + 8, own + 16));
}
