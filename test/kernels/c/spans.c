// RUN: %kernel-values
#include "../Inputs/kernel.h"

struct span {
    const uint32_t *at;
    size_t count;
    uint8_t weight;
};

static struct span tail(struct span span, size_t skipped)
{
    span.at += skipped;
    span.count -= skipped;
    return span;
}

void kernel(uint32_t *out, const uint32_t *in)
{
    static const uint32_t fixed[] = {5, 6, 7, 8};
    uint32_t local[] = {OWN(in)[0], OWN(in)[1], 3, 4, 5};
    struct span spans[] = {{OWN(in), 7, 2}, {fixed, 4, 3}, {local, 5, 5}};
    for (int i = 0; i < 8; i++) {
        uint32_t word = OWN(in)[i];
        struct span span = tail(spans[word % 3], word / 4 % 3);
        for (size_t k = 0; k < span.count; k++)
            OWN(out)[i] += span.at[k] * span.weight;
        struct span first = spans[0];
        spans[0] = spans[word / 16 % 3];
        spans[word / 16 % 3] = first;
    }
}
