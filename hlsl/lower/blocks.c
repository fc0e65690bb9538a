/* What the IR says of a buffer's contents: their type, their `!shader.contents` and their names. */
#include "hlsl/lower/vulkan.h"
#include "model/contents.h"
#include "model/padded_type.h"
#include "model/source.h"

enum { MAX_DESCRIBED_PARTS = 1 << 20 };

static bool count_part(struct lowering *l)
{
    if (++l->parts > MAX_DESCRIBED_PARTS)
        give_up(l->s, l->at, "the buffers have more than %d members at all depths",
                MAX_DESCRIBED_PARTS);
    return !l->s->has_stopped;
}

/* The vectors of a matrix that lie together in memory. */
struct vectors {
    bool are_rows;
    unsigned count, lanes;
    uint64_t stride;
    Type scalar;
};

static struct vectors vectors_of(struct lowering *l, TypeRef type,
                                 const struct placement *placement)
{
    Type scalar = scalar_of(memory_type(l->p, value_type_of(l, type)));
    uint64_t size = scalar_bits(scalar) / 8;
    bool are_rows =
        placement->lane_stride == size && (type->columns > 1 || placement->stride != size);
    if (type->kind != TYPE_MATRIX || (are_rows ? type->rows : type->columns) == 1)
        return (struct vectors){false, 1, lanes_of(type), 0, scalar};
    return are_rows
               ? (struct vectors){true, type->rows, type->columns, placement->stride, scalar}
               : (struct vectors){false, type->columns, type->rows, placement->lane_stride, scalar};
}

static struct layout *new_layout(struct lowering *l, struct layout value)
{
    value.type = value.type ? value.type : LLVMStructTypeInContext(l->p->context, NULL, 0, false);
    return memcpy(NEW(l->arena, struct layout, 1), &value, sizeof value);
}

/* A matrix whose columns have no gaps is one array of scalars. */
static const struct layout *layout_of_lanes(struct lowering *l, TypeRef type,
                                            const struct placement *placement)
{
    struct vectors v = vectors_of(l, type, placement);
    uint64_t size = scalar_bits(v.scalar) / 8;
    bool is_flat =
        type->kind == TYPE_MATRIX && !v.are_rows && (v.count == 1 || v.stride == v.lanes * size);
    if (is_flat)
        v = (struct vectors){false, v.count * v.lanes, 1, size, v.scalar};
    const struct layout *vector =
        new_layout(l, (struct layout){sequence_of(v.scalar, v.lanes), .size = v.lanes * size});
    if (type->kind != TYPE_MATRIX)
        return vector;
    return new_layout(l, (struct layout){.size = (v.count - 1) * v.stride + vector->size,
                                         .element = vector,
                                         .count = v.count,
                                         .stride = v.stride});
}

static int compare_fields(const void *a, const void *b)
{
    return ORDER(((const struct field *)a)->offset, ((const struct field *)b)->offset);
}

static const struct layout *layout_from(struct lowering *l, TypeRef type,
                                        const struct placement *placement)
{
    if (has_lanes(type))
        return layout_of_lanes(l, type, placement);
    struct layout *layout = new_layout(l, (struct layout){.size = placement->size});
    if (!placement->size || !type->plain->holds_numbers || !count_part(l))
        return layout;
    if (type->kind == TYPE_ARRAY) {
        layout->element = layout_from(l, type->element, placement->element);
        layout->count = type->length;
        layout->stride = placement->stride;
        layout->size = (layout->count - 1) * layout->stride + layout->element->size;
        return layout;
    }
    for (size_t i = 0; i < type->record->slots.count; i++) {
        struct slot_placement slot = placement->slots[i];
        struct field field = {
            slot.offset, layout_from(l, type->record->slots.at[i]->label.type, slot.placement)};
        if (slot.placement->size && type->record->slots.at[i]->label.type->plain->holds_numbers)
            PUSH(l->arena, layout->fields, field);
    }
    SORT(layout->fields, compare_fields);
    return layout;
}

static uint64_t element_stride(struct lowering *l, TypeRef type, enum layout_use use)
{
    const struct placement *placement = placement_for(l, type, use);
    return use == FOR_STRUCTURED ? ROUND_UP(placement->size, placement->alignment)
                                 : placement->size;
}

Type type_in_buffer(struct lowering *l, TypeRef type, enum layout_use use)
{
    struct layout layout = *layout_from(l, type, placement_for(l, type, use));
    layout.size = element_stride(l, type, use);
    Type padded = padded_type(l->p, &layout);
    if (!padded)
        cannot(l, l->at, "members of '%s' overlap", spell_type(l->arena, type));
    return padded ? padded : l->p->i32;
}

/* As in DXC, only floats make matrices, and one of a single row or column is a vector. */
static const struct contents *contents_of_lanes(struct lowering *l, TypeRef type,
                                                const struct placement *placement)
{
    struct vectors v = vectors_of(l, type, placement);
    const struct contents *vector = new_contents(
        l->arena, (struct contents){HOLDS_NUMBERS, .type = sequence_of(v.scalar, v.lanes),
                                    .is_signed = scalar_is(type->scalar, SIGNED),
                                    .has_minimum_precision = scalar_is(type->scalar, MINIMUM)});
    if (v.count == 1)
        return vector;
    return new_contents(
        l->arena, (struct contents){is_float(v.scalar) && v.lanes > 1 ? HOLDS_MATRIX : HOLDS_ARRAY,
                                    .is_row_major = v.are_rows, .element = vector, .count = v.count,
                                    .stride = (uint32_t)v.stride});
}

/* The structs that pointers have led through, the latest first. */
struct trail {
    TypeRef pointee;
    const struct trail *outer;
    unsigned length;
};

static struct contents *contents_from(struct lowering *, TypeRef, const struct placement *,
                                      const struct trail *);

/* Unless a layout is asked for, the device need not have `scalarBlockLayout`. */
static bool can_be_declared(struct lowering *l, const struct contents *contents, bool is_uniform)
{
    return obeys_block_rules(l->arena, contents,
                             l->s->options->for_vulkan.layout ? SCALAR_BLOCKS : RELAXED_BLOCKS,
                             is_uniform);
}

/* What it points to is only for reflection. Where that is a list, or is too much, a word stands in.
 */
static struct contents *contents_of_address(struct lowering *l, TypeRef pointee,
                                            const struct trail *outer)
{
    enum { MAX_TRAIL = 4, MAX_PARTS = 1 << 16 };
    const struct trail trail = {pointee->plain, outer, outer ? outer->length + 1 : 1};
    TypeRef plain = pointee->plain;
    bool is_described = trail.length <= MAX_TRAIL && l->parts < MAX_PARTS &&
                        !plain->holds_objects && innermost_element(plain)->kind != TYPE_MATRIX &&
                        (plain->record ? plain->record->is_complete : plain->leaves > 0);
    for (; outer; outer = outer->outer)
        is_described &= outer->pointee != plain;
    const struct contents *target =
        is_described ? contents_from(l, pointee, placement_for(l, pointee, FOR_STRUCTURED), &trail)
                     : NULL;
    if (!target || !can_be_declared(l, target, false))
        target = new_contents(l->arena, (struct contents){HOLDS_NUMBERS, .type = l->p->i32});
    return new_contents(l->arena, (struct contents){HOLDS_NUMBERS, .pointee = target,
                                                    .type = LLVMVectorType(l->p->i32, 2)});
}

static struct contents *contents_from(struct lowering *l, TypeRef type,
                                      const struct placement *placement, const struct trail *trail)
{
    if (pointee_of(type))
        return contents_of_address(l, pointee_of(type), trail);
    if (has_lanes(type))
        return (struct contents *)contents_of_lanes(l, type, placement);
    if (type->kind == TYPE_ARRAY)
        return new_contents(
            l->arena,
            (struct contents){HOLDS_ARRAY,
                              .element = contents_from(l, type->element, placement->element, trail),
                              .count = type->length, .stride = (uint32_t)placement->stride});
    const struct record *record = type->record;
    struct contents *whole = new_contents(
        l->arena,
        (struct contents){HOLDS_STRUCT, .name = record->own_name ? record->own_name->text : ""});
    for (size_t i = 0; i < record->slots.count && count_part(l); i++) {
        const struct label *label = &record->slots.at[i]->label;
        TypeRef plain = label->type->plain;
        if (!plain->holds_numbers && (plain->holds_objects || plain->kind == TYPE_ARRAY))
            continue;
        struct member member = {
            label->name ? label->name->text : "", (uint32_t)placement->slots[i].offset,
            contents_from(l, label->type, placement->slots[i].placement, trail)};
        refuse_decorations(l, label, "a member of a buffer takes only Offset");
        PUSH(l->arena, whole->members, member);
    }
    return whole;
}

void describe_contents(struct lowering *l, Value global, TypeRef type, enum layout_use use,
                       const char *block, bool is_repeated)
{
    if (!type->plain->holds_numbers)
        return;
    struct contents *contents = contents_from(l, type, placement_for(l, type, use), NULL);
    if (is_repeated)
        contents = new_contents(
            l->arena, (struct contents){HOLDS_ARRAY, .element = contents,
                                        .stride = (uint32_t)element_stride(l, type, use)});
    contents->name = block;
    if (can_be_declared(l, contents, use == FOR_CBUFFER))
        set_global_metadata(global, CONTENTS_METADATA, contents_node(l->p, contents));
}

struct named_offset {
    uint64_t offset;
    const char *name;
};

static int compare_offsets(const void *a, const void *b)
{
    return ORDER(((const struct named_offset *)a)->offset,
                 ((const struct named_offset *)b)->offset);
}

void list_member_names(struct lowering *l, const struct descriptor *d)
{
    const struct record *record = d->type->element->record;
    const struct placement *placement = placement_for(l, d->type->element, FOR_CBUFFER);
    VEC(struct named_offset) members = {0};
    for (size_t i = 0; i < record->slots.count; i++) {
        const struct data_member *member = record->slots.at[i];
        const char *name = member->label.name ? member->label.name->text : "";
        if (placement->slots[i].placement->size)
            PUSH(l->arena, members,
                 (struct named_offset){placement->slots[i].offset,
                                       member->variable ? member->variable->full_name : name});
    }
    SORT(members, compare_offsets);
    Values names = {0};
    PUSH(l->arena, names, string_node(l->p, d->name));
    EACH (member, members)
        PUSH(l->arena, names, string_node(l->p, member->name));
    LLVMAddNamedMetadataOperand(l->p->module, MEMBER_NAMES, node_of(l->p, names.at, names.count));
}
