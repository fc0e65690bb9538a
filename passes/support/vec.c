#include "support/vec.h"

#include <stdlib.h>
#include <string.h>

void *vec_grow(struct arena *arena, void *items, size_t item_size, size_t wanted, size_t *capacity)
{

    size_t larger = MAX(wanted, *capacity * 2 + 4);
    void *moved = arena_allocate(arena, larger * item_size);
    if (items)
        memcpy(moved, items, *capacity * item_size);
    *capacity = larger;
    return moved;
}

void vec_sort(void *items, size_t count, size_t item_size,
              int (*compare)(const void *, const void *))
{
    if (count > 1)
        qsort(items, count, item_size, compare);
}
