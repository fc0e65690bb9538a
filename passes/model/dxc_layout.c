#include "model/dxc_layout.h"

#include <stdlib.h>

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
    Words shape;   /* The words that are left. */
    Words offsets; /* Those of them that are like "@2=16". */
    uint64_t members_seen;
    bool is_described, is_broken;
};

struct packed {
    struct layout *layout;
    uint64_t alignment;
};

static struct packed pack(struct packer *, const struct layout *, const char *word);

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

/* The word is like "3x4r". A matrix of one row or column in memory is packed as a vector. */
static struct packed pack_matrix(struct packer *k, const struct layout *stated, const char *word)
{
    unsigned rows = word[0] - '0';
    unsigned columns = word[1] == 'x' ? word[2] - '0' : 0;
    k->is_broken |= rows > 4 || columns > 4 || !columns ||
                    stated->count != (uint64_t)rows * columns || is_vector(stated->element->type);
    if (k->is_broken)
        return (struct packed){new_layout(k, stated->type, 0), 1};
    bool is_row_major = word[3] == 'r';
    unsigned lanes = is_row_major ? columns : rows;
    Type scalar = stated->element->type;
    bool is_flat =
        rows * columns == lanes || ((rows == 1 || columns == 1) && !k->rule->reuses_tails);
    struct packed vector = pack_vector(k, sequence_of(scalar, is_flat ? rows * columns : lanes));
    struct packed matrix =
        pack_sequence(k, stated->type, vector, is_flat ? 1 : rows * columns / lanes);
    if (!is_flat && (is_row_major || matrix.layout->stride != vector.layout->size)) {
        matrix.layout->matrix_rows = rows;
        matrix.layout->is_row_major = is_row_major;
        return matrix;
    }
    *matrix.layout = *stated;
    matrix.layout->is_packed_as_vector = is_flat;
    return (struct packed){matrix.layout, is_flat ? vector.alignment : matrix.alignment};
}

static uint64_t place_member(const struct packer *k, uint64_t end, struct packed member)
{
    const struct layout *layout = member.layout;
    if (!k->rule->relaxes_vectors || !(is_vector(layout->type) || layout->is_packed_as_vector))
        return ROUND_UP(end, member.alignment);
    uint64_t scalar = scalar_size(layout->element ? layout->element->type : layout->type);
    uint64_t offset = ROUND_UP(end, scalar <= 4 ? scalar : member.alignment);
    bool crosses = offset % ROW_SIZE + MIN(layout->size, ROW_SIZE) > ROW_SIZE;
    return crosses ? ROUND_UP(offset, ROW_SIZE) : offset;
}

static bool is_array_of_numbers(const struct layout *layout)
{
    const struct layout *leaf = layout;
    while (leaf->element)
        leaf = leaf->element;
    return leaf != layout && scalar_bits(leaf->type) > 8;
}

/* A member that is an array of numbers takes a word, which says whether it ends in a matrix. */
static struct packed pack_member(struct packer *k, const struct layout *stated)
{
    if (!k->is_described || !is_array_of_numbers(stated))
        return pack(k, stated, NULL);
    k->is_broken |= !k->shape.count;
    if (!k->shape.count)
        return pack(k, stated, NULL);
    k->shape.count--;
    const char *word = *k->shape.at++;
    return pack(k, stated, same_text(word, "-") ? NULL : word);
}

/* What `vk::offset` says of the next member, or -1. */
static int64_t given_offset(struct packer *k, const struct layout *member)
{
    char *rest;
    if (!k->offsets.count || is_filler(member) ||
        strtoull(k->offsets.at[0] + 1, &rest, 10) != k->members_seen++ || *rest != '=')
        return -1;
    k->offsets.at++;
    k->offsets.count--;
    return strtoll(rest + 1, NULL, 10);
}

static struct packed pack_struct(struct packer *k, const struct layout *stated, Words places)
{
    struct packed result = {new_layout(k, stated->type, 0), k->rule->has_rows ? ROW_SIZE : 1};
    uint64_t *size = &result.layout->size;
    EACH (field, stated->fields) {
        int64_t given = given_offset(k, field->layout);
        if (result.layout->fields.count < places.count)
            given = strtoll(places.at[result.layout->fields.count], NULL, 10);
        struct packed member = pack_member(k, field->layout);
        uint64_t offset = *size;
        if (member.layout->size)
            offset = given >= 0 ? (uint64_t)given : place_member(k, *size, member);
        PUSH(k->arena, result.layout->fields, (struct field){offset, member.layout});
        *size = MAX(*size, offset + member.layout->size);
        result.alignment = MAX(result.alignment, member.alignment);
    }
    *size = k->rule->reuses_tails ? *size : ROUND_UP(*size, result.alignment);
    return result;
}

static struct packed pack(struct packer *k, const struct layout *stated, const char *word)
{
    if (!stated->element)
        return scalar_bits(stated->type) ? pack_vector(k, stated->type)
                                         : pack_struct(k, stated, (Words){0});
    if (word && !stated->element->element)
        return pack_matrix(k, stated, word);
    struct packed array = pack_sequence(k, stated->type, pack(k, stated->element, word),
                                        is_filler(stated) ? 0 : stated->count);
    array.alignment = is_filler(stated) ? 1 : array.alignment;
    return array;
}

const struct layout *dxc_layout(struct arena *arena, const struct layout *stated,
                                const struct packing *rule, Words shape)
{
    Words places = {shape.at, 0, 0};
    struct packer k = {arena, rule, shape, .is_described = shape.at};
    while (k.shape.count && *k.shape.at[k.shape.count - 1] == '@')
        k.offsets = (Words){k.shape.at + --k.shape.count, k.offsets.count + 1, 0};
    for (; k.shape.count && **k.shape.at == '+'; k.shape.count--, k.shape.at++)
        places.count++;
    struct packed packed = places.count ? pack_struct(&k, stated, places) : pack_member(&k, stated);
    if (!rule->reuses_tails)
        packed.layout->size = ROUND_UP(packed.layout->size, packed.alignment);
    return k.is_broken || k.shape.count || k.offsets.count ? NULL : packed.layout;
}
