// RUN: %kernel-values
#include "../Inputs/kernel.h"

union value {
    const uint32_t *pointer;
    uint64_t number;
    float real[2];
};

void kernel(uint32_t *out, const uint32_t *in)
{
    union value values[4];
    in = OWN(in);
    for (int i = 0; i < 4; i++) {
        if (in[i] % 3 == 0)
            values[i].pointer = in + in[i] / 4 % 16;
        else if (in[i] % 3 == 1)
            values[i].number = (uint64_t)in[i] << 20;
        else
            values[i] = (union value){.real = {1.5F, (float)(in[i] % 99)}};
    }
    for (int i = 0; i < 8; i++) {
        uint32_t which = in[i + 4] % 4;
        union value value = values[which];
        OWN(out)[i] = in[which] % 3 == 0 ? *value.pointer : (uint32_t)(value.number >> 32);
    }
}
