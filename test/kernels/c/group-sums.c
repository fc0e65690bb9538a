// RUN: %kernel-values
#include "../Inputs/kernel.h"

#define SHARED __attribute__((address_space(3)))

static SHARED uint32_t sums[2][8];

void kernel(uint32_t *out, const uint32_t *in)
{
    size_t own = get_local_id(0);
    SHARED uint32_t *from = sums[0];
    SHARED uint32_t *to = sums[1];
    from[own] = *OWN(in) % 1000;
    for (size_t step = 1; step < get_local_size(0); step *= 2) {
        barrier(1);
        to[own] = from[own] + (own >= step ? from[own - step] : 0);
        SHARED uint32_t *old = from;
        from = to;
        to = old;
    }
    *OWN(out) = from[own];
}
