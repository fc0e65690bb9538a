// RUN: %kernel-values
#include "../Inputs/kernel.h"

struct link {
    struct link *next;
    uint32_t value;
};

static void insert(struct link **place, struct link *link)
{
    while (*place && (*place)->value < link->value)
        place = &(*place)->next;
    link->next = *place;
    *place = link;
}

void kernel(uint32_t *out, const uint32_t *in)
{
    struct link links[OWN_WORDS];
    struct link *head = NULL;
    for (int i = 0; i < OWN_WORDS; i++) {
        links[i].value = OWN(in)[i];
        insert(&head, &links[i]);
    }
    out = OWN(out);
    for (; head; head = head->next)
        *out++ = head->value;
}
