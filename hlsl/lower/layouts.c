/* Where DXC puts the members of a buffer; docs/hlsl.md has the rules in words. */
#include "hlsl/lower/lowering.h"
#include "model/dxc_layout.h"

struct rule {
    struct packing packing;
    bool is_dxil_cbuffer;
    bool is_tight; /* Within arrays and matrices, whatever their own alignment is. */
};

const char *layout_name(struct lowering *l)
{
    const char *chosen = l->s->options->for_vulkan.layout;
    return chosen ? chosen : "dx";
}

static struct rule rule_for(struct lowering *l, enum layout_use use)
{
    const char *name = layout_name(l);
    bool has_rows = use == FOR_CBUFFER || (use == FOR_TBUFFER && same_text(name, "dx"));
    struct rule rule = {*packing_named(name, has_rows), has_rows && !l->s->is_for_vulkan,
                        use == FOR_BYTES};
    rule.packing.relaxes_vectors |= use == FOR_BYTES && l->s->is_for_vulkan;
    return rule;
}

enum layout_use layout_use_of(TypeRef object)
{
    if (object->object->kind != KIND_CBUFFER)
        return object->element ? FOR_STRUCTURED : FOR_BYTES;
    return object->object->letter == 'b' ? FOR_CBUFFER : FOR_TBUFFER;
}

bool is_row_major(struct lowering *l, TypeRef type)
{
    return type->modifiers & ORIENTATIONS ? type->modifiers & IS_ROW_MAJOR
                                          : l->s->options->is_row_major;
}

static struct placement *new_placement(struct lowering *l, struct placement value)
{
    return memcpy(NEW(l->arena, struct placement, 1), &value, sizeof value);
}

static struct placement place_vector(struct rule rule, uint64_t scalar, unsigned lanes)
{
    uint64_t room = lanes > 2 ? 4 : lanes;
    return (struct placement){lanes * scalar, scalar * (rule.packing.aligns_vectors ? room : 1),
                              .lane_stride = scalar};
}

static struct placement place_sequence(struct rule rule, struct placement element, uint64_t count)
{
    uint64_t alignment =
        rule.packing.has_rows ? ROUND_UP(element.alignment, ROW_SIZE) : element.alignment;
    uint64_t stride = ROUND_UP(element.size, alignment);
    uint64_t last = rule.packing.reuses_tails ? element.size : stride;
    return (struct placement){count ? (count - 1) * stride + last : 0, alignment,
                              .stride = rule.is_tight ? element.size : stride};
}

/* One that has a single row or column is packed as a vector, except across the rows of a cbuffer.
 */
static struct placement place_matrix(struct lowering *l, struct rule rule, TypeRef type,
                                     enum layout_use use)
{
    uint64_t scalar = scalar_rows[type->scalar].bits / 8;
    bool by_rows = is_row_major(l, type);
    if ((type->rows == 1 || type->columns == 1) && !rule.packing.reuses_tails)
        by_rows = type->rows == 1;
    unsigned lanes = by_rows ? type->columns : type->rows;
    unsigned count = lanes_of(type) / lanes;
    struct placement vector = place_vector(rule, scalar, lanes);
    struct placement matrix = count > 1 ? place_sequence(rule, vector, count) : vector;
    uint64_t between = count > 1 ? matrix.stride : vector.size;
    /* DXC gives the last vector a word for each lane, even if that has 16 bits. */
    matrix.size += rule.is_dxil_cbuffer && scalar == 2 ? vector.size : 0;
    matrix.stride = by_rows ? between : scalar;
    matrix.lane_stride = by_rows ? scalar : between;
    /* In bytes on Vulkan, the orientation decides the room, and a flag the order within it. */
    if (use == FOR_BYTES && l->s->is_for_vulkan) {
        by_rows = l->s->options->for_vulkan.has_row_major_bytes;
        matrix.stride = by_rows ? type->columns * scalar : scalar;
        matrix.lane_stride = by_rows ? scalar : type->rows * scalar;
    }
    matrix.element = new_placement(l, (struct placement){.lane_stride = matrix.lane_stride});
    return matrix;
}

static uint64_t next_offset(struct rule rule, uint64_t end, TypeRef type,
                            const struct placement *member)
{
    uint64_t scalar = scalar_rows[type->scalar].bits / 8;
    bool is_vector_like =
        has_lanes(type) &&
        (type->kind != TYPE_MATRIX ||
         lanes_of(type) * scalar >
             MAX(member->stride * (type->rows - 1), member->lane_stride * (type->columns - 1))) &&
        (type->rows == 1 || type->columns == 1);
    if (!member->size && rule.is_dxil_cbuffer)
        return end;
    if (!rule.packing.relaxes_vectors || !is_vector_like)
        return ROUND_UP(end, member->alignment);
    uint64_t offset = ROUND_UP(end, scalar <= 4 ? scalar : member->alignment);
    return offset % ROW_SIZE + MIN(member->size, ROW_SIZE) > ROW_SIZE ? ROUND_UP(offset, ROW_SIZE)
                                                                      : offset;
}

/* Among a DXIL cbuffer's own members, one starts a row if it changes between minimum and full
 * precision. Arrays are left out of that, and a struct counts as full. */
static uint64_t end_for_precision(uint64_t end, TypeRef type, bool *row_is_minimum)
{
    bool is_minimum = has_lanes(type) && scalar_is(type->scalar, MINIMUM);
    if (type->kind == TYPE_ARRAY || !type->plain->holds_numbers || is_minimum == *row_is_minimum)
        return end;
    *row_is_minimum = is_minimum;
    return ROUND_UP(end, ROW_SIZE);
}

static bool is_empty_struct(TypeRef type)
{
    return type->kind == TYPE_STRUCT && !type->plain->leaves;
}

/* -1 if it has none. */
static int64_t stated_offset(const struct label *label)
{
    EACH (each, label->annotations)
        if (each->kind == A_DECORATION && each->numbers[0] == SpvDecorationOffset &&
            each->values.count == 1)
            return (int64_t)each->values.at[0]->value->bits;
    return label->offset;
}

/* Members that `packoffset` or `register` places come first, and the others after the last of
 * those. */
static struct placement place_struct(struct lowering *l, struct rule rule, TypeRef type,
                                     enum layout_use use)
{
    const struct record *record = type->record;
    struct placement whole = {0, rule.packing.has_rows ? ROW_SIZE : 1,
                              .slots = NEW(l->arena, struct slot_placement, record->slots.count)};
    for (int is_first = 1; is_first >= 0; is_first--) {
        uint64_t end = whole.size;
        bool row_is_minimum = false;
        for (size_t i = 0; i < record->slots.count; i++) {
            const struct data_member *member = record->slots.at[i];
            int64_t given = stated_offset(&member->label);
            if ((given >= 0 && member->variable && given == member->label.offset &&
                 !annotation_of(member->label.annotations, A_OFFSET)) != is_first)
                continue;
            const struct placement *own = placement_for(l, member->label.type, use);
            if (rule.is_dxil_cbuffer && member->variable && given < 0)
                end = end_for_precision(end, member->label.type, &row_is_minimum);
            if (rule.is_dxil_cbuffer && !member->variable && is_empty_struct(member->label.type))
                end = ROUND_UP(end, ROW_SIZE);
            uint64_t offset =
                given >= 0 ? (uint64_t)given : next_offset(rule, end, member->label.type, own);
            whole.slots[i] = (struct slot_placement){offset, own};
            end = offset + own->size;
            whole.size = MAX(whole.size, end);
            whole.alignment = MAX(whole.alignment, own->alignment);
        }
    }
    whole.size = rule.packing.reuses_tails ? whole.size : ROUND_UP(whole.size, whole.alignment);
    return whole;
}

const struct placement *placement_for(struct lowering *l, TypeRef type, enum layout_use use)
{
    const struct placement *known = map_get(&l->placements[use], type);
    if (known)
        return known;
    struct rule rule = rule_for(l, use);
    struct placement made = {.alignment = 1};
    if (type->kind == TYPE_MATRIX) {
        made = place_matrix(l, rule, type, use);
    } else if (has_lanes(type)) {
        made = place_vector(rule, scalar_rows[type->scalar].bits / 8, type->columns);
    } else if (type->spirv) {
        made = (struct placement){type->spirv->size, .alignment = MAX(type->spirv->alignment, 1)};
    } else if (type->kind == TYPE_STRUCT) {
        made = place_struct(l, rule, type, use);
    } else if (type->kind == TYPE_ARRAY) {
        const struct placement *element = placement_for(l, type->element, use);
        made = type->plain->holds_numbers || element->size
                   ? place_sequence(rule, *element, type->length)
                   : made;
        made.element = element;
    }
    if (made.size > INT32_MAX)
        give_up(l->s, l->at, "'%s' takes more than 2 GB in a buffer", spell_type(l->arena, type));
    map_put(l->arena, &l->placements[use], type, known = new_placement(l, made));
    return known;
}
