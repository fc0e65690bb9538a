#include "hlsl/base/session.h"

static Name *slot_of(const struct session *s, const char *text, size_t length, uint32_t hash)
{
    for (size_t at = hash;; at++) {
        Name *slot = &s->names[at & (s->name_capacity - 1)];
        if (!*slot || ((*slot)->hash == hash && (*slot)->length == length &&
                       memcmp((*slot)->text, text, length) == 0))
            return slot;
    }
}

static void grow_names(struct session *s)
{
    Name *old = s->names;
    size_t old_capacity = s->name_capacity;
    s->name_capacity = old_capacity ? old_capacity * 4 : 2048;
    s->names = NEW(s->arena, Name, s->name_capacity);
    for (size_t i = 0; i < old_capacity; i++)
        if (old[i])
            *slot_of(s, old[i]->text, old[i]->length, old[i]->hash) = old[i];
}

Name intern(struct session *s, const char *text, size_t length)
{
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (uint8_t)text[i]) * 16777619U;
    if (s->name_count * 2 >= s->name_capacity)
        grow_names(s);
    Name *slot = slot_of(s, text, length, hash);
    if (!*slot) {
        *slot = NEW(s->arena, struct name, 1);
        **slot =
            (struct name){arena_copy_text(s->arena, text, length), (uint32_t)length, .hash = hash};
        s->name_count++;
    }
    return *slot;
}

Name name_for(struct session *s, const char *text)
{
    return intern(s, text, strlen(text));
}
