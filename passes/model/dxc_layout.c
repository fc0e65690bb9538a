#include "model/dxc_layout.h"

const struct packing *packing_named(const char *name, bool is_cbuffer)
{
    static const struct {
        const char *name;
        struct packing structured, cbuffer;
    } rules[] = {
        {"dx", {0}, {.has_rows = true, .reuses_tails = true, .relaxes_vectors = true}},
        {"scalar", {0}, {0}},
        {"gl", {.aligns_vectors = true}, {.has_rows = true, .aligns_vectors = true}},
        {"vulkan",
         {.aligns_vectors = true, .relaxes_vectors = true},
         {.has_rows = true, .aligns_vectors = true, .relaxes_vectors = true}},
    };
    EACH_ROW (rule, rules)
        if (same_text(rule->name, name))
            return is_cbuffer ? &rule->cbuffer : &rule->structured;
    return NULL;
}

bool is_filler(const struct layout *layout)
{
    return layout->element && integer_width(layout->element->type) == 8;
}

struct packer {
    struct arena *arena;
    const struct packing *rule;
};

struct packed {
    struct layout *layout;
    uint64_t alignment;
};

static struct packed pack(struct packer *, const struct layout *);

static struct layout *new_layout(struct packer *k, Type type, uint64_t size)
{
    struct layout *layout = NEW(k->arena, struct layout, 1);
    *layout = (struct layout){type, .size = size};
    return layout;
}

/* HLSL has no bytes: a narrower or odd integer holds bit-fields of a word. */
static uint64_t scalar_size(Type type)
{
    if (scalar_bits(type) == 16)
        return 2;
    return scalar_bits(type) > 32 ? 8 : 4;
}

static struct packed pack_vector(struct packer *k, Type type)
{
    uint64_t lanes = lane_count(type);
    uint64_t padded_lanes = lanes > 2 ? 4 : lanes;
    return (struct packed){new_layout(k, type, lanes * scalar_size(type)),
                           scalar_size(type) * (k->rule->aligns_vectors ? padded_lanes : 1)};
}

static struct packed pack_sequence(struct packer *k, Type type, struct packed element,
                                   uint64_t count)
{
    uint64_t alignment =
        k->rule->has_rows ? ROUND_UP(element.alignment, ROW_SIZE) : element.alignment;
    uint64_t stride = ROUND_UP(element.layout->size, alignment);
    uint64_t last = k->rule->reuses_tails ? element.layout->size : stride;
    struct layout *layout = new_layout(k, type, count ? (count - 1) * stride + last : 0);
    layout->element = element.layout;
    layout->count = count;
    layout->stride = stride;
    return (struct packed){layout, alignment};
}

static uint64_t place_member(const struct packer *k, uint64_t end, struct packed member)
{
    const struct layout *layout = member.layout;
    if (!k->rule->relaxes_vectors || !is_vector(layout->type))
        return ROUND_UP(end, member.alignment);
    uint64_t scalar = scalar_size(layout->type);
    uint64_t offset = ROUND_UP(end, scalar <= 4 ? scalar : member.alignment);
    bool crosses = offset % ROW_SIZE + MIN(layout->size, ROW_SIZE) > ROW_SIZE;
    return crosses ? ROUND_UP(offset, ROW_SIZE) : offset;
}

static struct packed pack_struct(struct packer *k, const struct layout *stated)
{
    struct packed result = {new_layout(k, stated->type, 0), k->rule->has_rows ? ROW_SIZE : 1};
    uint64_t *size = &result.layout->size;
    EACH (field, stated->fields) {
        struct packed member = pack(k, field->layout);
        uint64_t offset = member.layout->size ? place_member(k, *size, member) : *size;
        PUSH(k->arena, result.layout->fields, (struct field){offset, member.layout});
        *size = MAX(*size, offset + member.layout->size);
        result.alignment = MAX(result.alignment, member.alignment);
    }
    *size = k->rule->reuses_tails ? *size : ROUND_UP(*size, result.alignment);
    return result;
}

static struct packed pack(struct packer *k, const struct layout *stated)
{
    if (!stated->element)
        return scalar_bits(stated->type) ? pack_vector(k, stated->type) : pack_struct(k, stated);
    struct packed array = pack_sequence(k, stated->type, pack(k, stated->element),
                                        is_filler(stated) ? 0 : stated->count);
    array.alignment = is_filler(stated) ? 1 : array.alignment;
    return array;
}

const struct layout *dxc_layout(struct arena *arena, const struct layout *stated,
                                const struct packing *rule)
{
    struct packed packed = pack(&(struct packer){arena, rule}, stated);
    if (!rule->reuses_tails)
        packed.layout->size = ROUND_UP(packed.layout->size, packed.alignment);
    return packed.layout;
}
