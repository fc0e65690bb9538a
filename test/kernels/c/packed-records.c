// RUN: %kernel-values
#include "../Inputs/kernel.h"

struct __attribute__((packed)) record {
    uint8_t kind;
    uint32_t size;
    int16_t step;
    unsigned low : 3, high : 13;
};

void kernel(uint8_t *out, const uint8_t *in)
{
    const struct record *from = (const struct record *)OWN(in);
    struct record *to = (struct record *)OWN(out);
    for (int i = 0; i < 7; i++) {
        to[i] = from[6 - i];
        to[i].size += (uint32_t)from[i].step;
        to[i].high = from[i].low + from[i].kind;
    }
}
