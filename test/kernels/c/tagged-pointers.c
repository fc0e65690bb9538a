// RUN: %kernel-values
#include "../Inputs/kernel.h"

void kernel(uint32_t *out, const uint32_t *in)
{
    _Alignas(16) uint32_t local[8] = {1, 2, 3, 4, 5, 6, 7, 8};
    uintptr_t tagged[4];
    in = OWN(in);
    for (int i = 0; i < 4; i++)
        tagged[i] = (uintptr_t)(in[i] & 4 ? &local[in[i] / 8 % 8] : &in[i + 4]) | (in[i] & 3);
    for (int i = 0; i < 8; i++) {
        uintptr_t word = tagged[in[i + 8] % 4];
        OWN(out)[i] = *(const uint32_t *)(word & ~(uintptr_t)3) + (uint32_t)(word & 3);
    }
    OWN(out)[8] = *__builtin_align_down(&local[in[0] % 8], 16);
}
