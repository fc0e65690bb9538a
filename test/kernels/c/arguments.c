// RUN: %kernel-values
#include "../Inputs/kernel.h"

void kernel(uint32_t *out, const uint32_t *in, uint32_t count, float scale, int8_t small,
            uint64_t large)
{
    out = OWN(out);
    in = OWN(in);
    out[0] = in[0] + count;
    out[1] = (uint32_t)((float)(in[1] % 1000) * scale);
    out[2] = (uint32_t)(small * (int)(in[2] % 100));
    out[3] = (uint32_t)(large >> in[3] % 60);
    for (unsigned axis = 0; axis < 4; axis++)
        out[4 + axis] = (uint32_t)(get_global_id(axis) + 100 * get_local_id(axis) +
                                   10000 * get_group_id(axis) + 1000000 * get_local_size(axis));
}
