// RUN: %kernel-values
#include "../Inputs/kernel.h"

static size_t twice(size_t number)
{
    return 2 * number;
}

static size_t thrice(size_t number)
{
    return 3 * number;
}

static size_t first(const uint32_t *words)
{
    return (words[2] & 1 ? twice : thrice)(words[0]);
}

static size_t second(const uint32_t *words)
{
    return words[1];
}

void kernel(uint32_t *out, const uint32_t *in)
{
    in = OWN(in);
    *OWN(out) = (uint32_t)(in[3] & 1 ? first : second)(in);
}
