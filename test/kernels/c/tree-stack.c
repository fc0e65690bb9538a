// RUN: %kernel-values
#include "../Inputs/kernel.h"

struct node {
    struct node *children[2];
    uint32_t key;
};

void kernel(uint32_t *out, const uint32_t *in)
{
    struct node nodes[12] = {0};
    struct node *root = NULL;
    for (int i = 0; i < 12; i++) {
        struct node **place = &root;
        nodes[i].key = OWN(in)[i];
        while (*place)
            place = &(*place)->children[nodes[i].key > (*place)->key];
        *place = &nodes[i];
    }
    struct node *stack[12];
    struct node **top = stack;
    out = OWN(out);
    for (struct node *node = root; node || top != stack; node = node->children[1]) {
        for (; node; node = node->children[0])
            *top++ = node;
        node = *--top;
        *out++ = node->key + (uint32_t)(top - stack);
    }
}
