#include "support/map.h"

#include "support/vec.h"

#include <stdint.h>

struct map_entry {
    const void *key, *value;
};

static struct map_entry *slot_for(const struct map *map, const void *key)
{
    size_t at = (size_t)(((uint64_t)(uintptr_t)key * 0x9E3779B97F4A7C15U) >> 32);
    for (;; at++) {
        struct map_entry *entry = &map->entries[at & (map->capacity - 1)];
        if (!entry->key || entry->key == key)
            return entry;
    }
}

static void grow(struct arena *arena, struct map *map)
{
    struct map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 16;
    map->entries = NEW(arena, struct map_entry, map->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key)
            *slot_for(map, old.entries[i].key) = old.entries[i];
}

void *map_get(const struct map *map, const void *key)
{
    return map->count ? (void *)slot_for(map, key)->value : NULL;
}

void map_put(struct arena *arena, struct map *map, const void *key, const void *value)
{
    if (map->count * 2 >= map->capacity)
        grow(arena, map);
    struct map_entry *entry = slot_for(map, key);
    map->count += !entry->key;
    *entry = (struct map_entry){key, value};
}

bool map_add(struct arena *arena, struct map *map, const void *key)
{
    if (map_get(map, key))
        return false;
    map_put(arena, map, key, key);
    return true;
}

/* A number is kept plus one, so that none is null. */
bool map_get_number(const struct map *map, const void *key, size_t *out)
{
    *out = (uintptr_t)map_get(map, key) - 1;
    return *out != SIZE_MAX;
}

void map_put_number(struct arena *arena, struct map *map, const void *key, size_t number)
{
    map_put(arena, map, key, number_key(number));
}
