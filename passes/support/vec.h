/* Growable arrays in an arena. */
#pragma once

#include "bridge/arena.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define NEW(arena, type, count) ((type *)arena_allocate(arena, sizeof(type) * (count)))

#define VEC(type)                                                                                  \
    struct {                                                                                       \
        type *at;                                                                                  \
        size_t count, capacity;                                                                    \
    }

/* The item's expression must not itself push to `vec`. */
#define PUSH(arena, vec, ...)                                                                      \
    ((vec).at = (__typeof__((vec).at))vec_make_room(arena, (void *)(vec).at, sizeof *(vec).at,     \
                                                    (vec).count + 1, &(vec).capacity),             \
     (vec).at[(vec).count++] = (__VA_ARGS__))

/* Points `item` at each item in turn. A loop that pushes must count instead. */
#define EACH(item, vec)                                                                            \
    for (__typeof__(&*(vec).at) item = (vec).at; item && item < (vec).at + (vec).count; item++)

#define EACH_ROW(row, table)                                                                       \
    for (__typeof__(&*(table)) row = (table); row < (table) + COUNT(table); row++)

#define SORT(vec, compare) vec_sort((void *)(vec).at, (vec).count, sizeof *(vec).at, compare)

void *vec_grow(struct arena *, void *items, size_t item_size, size_t wanted, size_t *capacity);

static inline void *vec_make_room(struct arena *arena, void *items, size_t item_size, size_t wanted,
                                  size_t *capacity)
{
    return wanted <= *capacity ? items : vec_grow(arena, items, item_size, wanted, capacity);
}

void vec_sort(void *items, size_t count, size_t item_size,
              int (*compare)(const void *, const void *));

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))
#define ROUND_UP(value, unit) (((value) + (unit) - 1) / (unit) * (unit))
