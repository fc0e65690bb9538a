// RUN: %kernel-values
#include "../Inputs/kernel.h"

struct node {
    uint8_t threshold;
    const struct node *below, *above;
    int32_t value;
};

static const struct node leaves[] = {
    {0, NULL, NULL, -1}, {0, NULL, NULL, 20}, {0, NULL, NULL, 300}};
static const struct node inner = {200, &leaves[1], &leaves[2], 0};
static const struct node root = {90, &leaves[0], &inner, 0};

void kernel(int32_t *out, const uint32_t *in)
{
    for (int i = 0; i < OWN_WORDS; i++) {
        const struct node *node = &root;
        while (node->below)
            node = OWN(in)[i] % 256 < node->threshold ? node->below : node->above;
        OWN(out)[i] = node->value;
    }
}
