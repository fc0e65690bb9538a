// RUN: %kernel-values
#include "../Inputs/kernel.h"

static uint32_t sum(uint32_t a, uint32_t b)
{
    return a + b;
}

static uint32_t product(uint32_t a, uint32_t b)
{
    return a * b;
}

static uint32_t greater(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

static uint32_t (*const operations[])(uint32_t, uint32_t) = {sum, product, greater, NULL};

void kernel(uint32_t *out, const uint32_t *in)
{
    in = OWN(in);
    for (int i = 0; i < 14; i++) {
        uint32_t (*operation)(uint32_t, uint32_t) = operations[in[i] % 4];
        OWN(out)[i] = operation ? operation(in[i + 1], in[i + 2]) + (operation == product) : 5;
    }
}
