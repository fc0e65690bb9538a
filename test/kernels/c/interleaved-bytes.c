// RUN: %kernel-values
#include "../Inputs/kernel.h"

void kernel(uint8_t *out, const uint8_t *in)
{
    for (size_t i = get_global_id(0); i < 1024; i += 16)
        out[i] = (uint8_t)(in[1023 - i] * 3 + in[i] / 2);
}
