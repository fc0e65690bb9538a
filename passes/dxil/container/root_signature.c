/* The part RTS0: a header, the list of parameters, what each holds, and the static samplers. */
#include "dxil/container/parts.h"

enum { HEADER_BYTES = sizeof(struct root_header), PARAMETER_BYTES = 12, TABLE_BYTES = 8 };

/* `start` is where the text lies in the part. Version 1.0 has no flags. */
static void write_payload(struct arena *arena, const struct root_element *e, bool has_flags,
                          uint32_t start, Text *out)
{
    if (e->kind == ROOT_TABLE)
        ADD_WORDS(arena, out, (uint32_t)e->ranges.count,
                  start + (uint32_t)out->count + TABLE_BYTES);
    EACH (r, e->ranges) {
        if (e->kind == ROOT_TABLE)
            ADD_WORDS(arena, out, r->class, r->count);
        ADD_WORDS(arena, out, r->first, r->space);
        if (has_flags || e->kind == ROOT_CONSTANTS)
            ADD_WORDS(arena, out, e->kind == ROOT_CONSTANTS ? e->constants : r->flags);
        if (e->kind == ROOT_TABLE)
            ADD_WORDS(arena, out, r->offset);
    }
}

void write_root_signature(const struct shader *s, Text *out)
{
    const struct root_signature *signature = &s->program->root_signature;
    Text parameters = {0};
    Text payloads = {0};
    Text samplers = {0};
    uint32_t count = 0;
    EACH (e, signature->elements)
        count += e->kind != STATIC_SAMPLER;
    uint32_t start = HEADER_BYTES + count * PARAMETER_BYTES;
    EACH (e, signature->elements) {
        if (e->kind == STATIC_SAMPLER) {
            add_words(s->arena, &samplers, e->state, COUNT(e->state));
            ADD_WORDS(s->arena, &samplers, e->ranges.at->first, e->ranges.at->space, e->visibility);
            add_words(s->arena, &samplers, &e->ranges.at->flags,
                      signature->version >= ROOT_VERSION_1_2);
        } else {
            ADD_WORDS(s->arena, &parameters, e->kind, e->visibility,
                      start + (uint32_t)payloads.count);
            write_payload(s->arena, e, signature->version != ROOT_VERSION_1_0, start, &payloads);
        }
    }
    const struct root_header header = {signature->version,
                                       count,
                                       HEADER_BYTES,
                                       (uint32_t)signature->elements.count - count,
                                       start + (uint32_t)payloads.count,
                                       signature->flags};
    append_bytes(s->arena, out, &header, sizeof header);
    const Text pieces[] = {parameters, payloads, samplers};
    EACH_ROW (piece, pieces)
        append_bytes(s->arena, out, piece->count ? piece->at : "", piece->count);
}
