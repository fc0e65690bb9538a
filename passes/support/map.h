/* A hash table from pointers to pointers, in an arena. It cannot be iterated, so no output can
 * depend on an address. A zeroed map is empty. */
#pragma once

#include "bridge/arena.h"

#include <stdbool.h>

struct map {
    struct map_entry *entries;
    size_t count, capacity;
};

void *map_get(const struct map *, const void *key); /* Null if absent. */
void map_put(struct arena *, struct map *, const void *key, const void *value);

/* For a map used as a set: adds `key`, and tells whether it was new. */
bool map_add(struct arena *, struct map *, const void *key);

/* For a map whose values are numbers. The first tells whether the key is there. */
bool map_get_number(const struct map *, const void *key, size_t *out);
void map_put_number(struct arena *, struct map *, const void *key, size_t number);

/* For a map whose keys are numbers. */
static inline const void *number_key(size_t number)
{
    return (const void *)(number + 1);
}
