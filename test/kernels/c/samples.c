// RUN: %kernel-values
#include "../Inputs/kernel.h"

void kernel(int16_t *out, const int16_t *in, uint32_t count)
{
    in = OWN(in);
    out = OWN(out);
    for (uint32_t i = 0; i < 2 * count; i++) {
        int32_t mixed = in[i] + in[i + 1] - in[i + 2] / 2;
        mixed = mixed > INT16_MAX ? INT16_MAX : mixed;
        out[i] = (int16_t)(mixed < INT16_MIN ? INT16_MIN : mixed);
    }
}
