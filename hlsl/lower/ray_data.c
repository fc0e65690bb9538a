/* Payloads, hit attributes and callable data, with the types that DXC gives them on each target. */
#include "hlsl/lower/libraries.h"
#include "hlsl/lower/rays.h"
#include "model/contents.h"

enum { MAX_UNROLLED_LEAVES = 256 };

/* How the lanes of a scalar, a vector or a matrix are cut into members. */
struct cut {
    TypeRef type; /* As they are moved. */
    unsigned vectors, lanes;
    bool is_array, is_wrapped, goes_down_columns;
};

/* DXIL has the rows' type whatever the orientation, but fills it in that order. */
static struct cut cut_of(struct lowering *l, TypeRef type, bool is_bit_field)
{
    bool is_vulkan = l->s->is_for_vulkan;
    bool is_matrix = type->kind == TYPE_MATRIX;
    bool is_word = type->scalar == S_BOOL && (is_bit_field || !is_vulkan);
    bool has_rows = is_matrix && (!is_vulkan || (type->rows > 1 && type->columns > 1));
    return (struct cut){is_word ? with_scalar(l->types, type->plain, S_UINT) : type->plain,
                        has_rows ? type->rows : 1,
                        has_rows ? type->columns : lanes_of(type),
                        has_rows,
                        has_rows && !is_vulkan,
                        has_rows && !is_vulkan && !is_row_major(l, type)};
}

static Type type_for_vulkan(struct lowering *l, TypeRef type, bool is_bit_field)
{
    if (has_lanes(type)) {
        struct cut cut = cut_of(l, type, is_bit_field);
        Type vector = sequence_of(scalar_of(value_type_of(l, cut.type)), cut.lanes);
        return cut.is_array ? LLVMArrayType2(vector, cut.vectors) : vector;
    }
    if (type->kind == TYPE_ARRAY)
        return LLVMArrayType2(type_for_vulkan(l, type->element, false), type->length);
    Type known = map_get(&l->ray_types, type->plain);
    if (known)
        return known;
    Types members = {0};
    EACH (slot, type->record->slots) {
        Type member = type_for_vulkan(l, (*slot)->label.type, (*slot)->bits);
        PUSH(l->arena, members, member);
    }
    known = LLVMStructTypeInContext(l->p->context, members.at, (unsigned)members.count, false);
    map_put(l->arena, &l->ray_types, type->plain, known);
    return known;
}

Type ray_data_type(struct lowering *l, TypeRef type)
{
    return l->s->is_for_vulkan ? type_for_vulkan(l, type, false) : interface_type(l, type);
}

bool is_in_ray_data(struct lowering *l, const struct data_member *slot)
{
    return l->s->is_for_vulkan || is_in_interface(slot);
}

static const struct contents *contents_of(struct lowering *, Type, TypeRef declared);

/* In DXIL a matrix is a struct of its rows. */
static const struct contents *contents_of_struct(struct lowering *l, Type type, TypeRef declared)
{
    struct contents *whole = new_contents(l->arena, (struct contents){.kind = HOLDS_STRUCT});
    size_t count = has_lanes(declared) ? 1 : declared->record->slots.count;
    for (size_t i = 0; i < count && spend(l, 1); i++) {
        const struct data_member *slot = has_lanes(declared) ? NULL : declared->record->slots.at[i];
        unsigned next = (unsigned)whole->members.count;
        if (slot && !is_in_ray_data(l, slot))
            continue;
        struct member member = {
            "", (uint32_t)member_offset(l->p->module, type, next),
            contents_of(l, member_type(type, next), slot ? slot->label.type : declared)};
        PUSH(l->arena, whole->members, member);
    }
    return whole;
}

static const struct contents *contents_of(struct lowering *l, Type type, TypeRef declared)
{
    if (!is_aggregate(type))
        return new_contents(l->arena,
                            (struct contents){HOLDS_NUMBERS, .type = memory_type(l->p, type),
                                              .is_signed = scalar_is(declared->scalar, SIGNED)});
    if (!is_array(type))
        return contents_of_struct(l, type, declared);
    Type element = member_type(type, 0);
    bool is_matrix = l->s->is_for_vulkan && has_lanes(declared) && is_float(element);
    return new_contents(
        l->arena,
        (struct contents){
            is_matrix ? HOLDS_MATRIX : HOLDS_ARRAY, .is_row_major = is_matrix,
            .element = contents_of(l, element, has_lanes(declared) ? declared : declared->element),
            .count = (uint32_t)member_count(type),
            .stride = (uint32_t)MAX(size_of(l->p->module, element), 1)});
}

static uint32_t position_for(struct lowering *l, TypeRef type, enum ray_data_kind kind,
                             bool is_given)
{
    struct pass *p = l->p;
    Type data = ray_data_type(l, type);
    Value node = node_of(p, LIST(string_node(p, ray_data_word(kind)), LLVMGetPoison(data),
                                 contents_node(p, contents_of(l, data, type)), u32(p, is_given)));
    size_t position;
    if (!map_get_number(&l->ray_types, node, &position)) {
        position = LLVMGetNamedMetadataNumOperands(p->module, RAY_DATA_METADATA);
        LLVMAddNamedMetadataOperand(p->module, RAY_DATA_METADATA, node);
        map_put_number(l->arena, &l->ray_types, node, position);
    }
    return (uint32_t)position;
}

bool plan_ray_copy(struct lowering *l, struct ray_copy *copy, enum ray_data_kind kind,
                   bool is_given, Token at)
{
    TypeRef type = copy->place.type;
    if (type->kind != TYPE_STRUCT || type->holds_objects) {
        cannot(l, at, "%s must be a struct that holds only numbers, and '%s' is not",
               ray_data_title(kind), spell_type(l->arena, type));
        return false;
    }
    copy->position = position_for(l, type, kind, is_given);
    bool fits = ray_data_at(l->arena, l->p->module, copy->position).kind;
    if (!fits)
        cannot(l, at, "'%s' is too large for %s", spell_type(l->arena, type), ray_data_title(kind));
    return fits;
}

struct mover {
    struct lowering *l;
    bool stores;
    Values operands; /* The position, for a store the value, and the indices so far. */
};

static Value move_vector(struct mover *m, Type type, Value stored)
{
    if (stored)
        m->operands.at[1] = stored;
    return operate_with(m->l, stored ? "ray.data.store" : "ray.data.load",
                        stored ? m->l->p->void_type : type, m->operands.at, m->operands.count);
}

static void move_lanes(struct mover *m, struct place place, struct cut cut)
{
    struct lowering *l = m->l;
    unsigned count = lanes_of(cut.type);
    uint8_t order[MAX_LANES];
    uint8_t inverse[MAX_LANES];
    Value vectors[4];
    for (unsigned i = 0; i < count; i++) {
        order[i] =
            (uint8_t)(cut.goes_down_columns ? i % cut.vectors * cut.lanes + i / cut.vectors : i);
        inverse[order[i]] = (uint8_t)i;
    }
    place.type = cut.type;
    Type vector = sequence_of(scalar_of(value_type_of(l, cut.type)), cut.lanes);
    Value whole = m->stores ? read_place(l, place) : NULL;
    size_t depth = m->operands.count;
    for (unsigned i = 0; i < cut.vectors; i++, m->operands.count = depth) {
        if (cut.is_wrapped)
            PUSH(l->arena, m->operands, u32(l->p, 0));
        if (cut.is_array)
            PUSH(l->arena, m->operands, u32(l->p, i));
        if (cut.lanes == 1 && cut.type->kind != TYPE_SCALAR && cut.type->kind != TYPE_ENUM &&
            !l->s->is_for_vulkan)
            PUSH(l->arena, m->operands, u32(l->p, 0)); /* DXIL has vectors of one lane. */
        vectors[i] = move_vector(
            m, vector, whole ? shuffled(l, whole, order + i * cut.lanes, cut.lanes) : NULL);
    }
    if (!m->stores)
        write_place(l, place, shuffled(l, joined(l, vectors, cut.vectors), inverse, count));
}

static void move(struct mover *, struct place, TypeRef declared, bool is_bit_field);

static void move_part(struct mover *m, Value index, struct place part, TypeRef declared,
                      bool is_bit_field)
{
    PUSH(m->l->arena, m->operands, index);
    move(m, part, declared, is_bit_field);
    m->operands.count--;
}

/* A place's own type has lost the orientation of its matrices. */
static void move(struct mover *m, struct place place, TypeRef declared, bool is_bit_field)
{
    struct lowering *l = m->l;
    TypeRef type = place.type;
    if (has_lanes(type)) {
        move_lanes(m, place, cut_of(l, declared, is_bit_field));
    } else if (type->kind == TYPE_STRUCT) {
        unsigned next = 0;
        EACH (slot, type->record->slots)
            if (spend(l, 1) && is_in_ray_data(l, *slot))
                move_part(m, u32(l->p, next++), slot_place(l, place, *slot), (*slot)->label.type,
                          (*slot)->bits);
    } else if (type->leaves > MAX_UNROLLED_LEAVES) {
        struct counted_loop loop = begin_loop(l);
        move_part(m, loop.counter, element_place(l, place, loop.counter), declared->element, false);
        end_loop(l, loop, u32(l->p, type->length));
    } else {
        for (uint32_t i = 0; type->leaves && i < type->length && spend(l, 1); i++)
            move_part(m, u32(l->p, i), element_place(l, place, u32(l->p, i)), declared->element,
                      false);
    }
}

void move_ray_member(struct lowering *l, Values path, struct place place, TypeRef declared,
                     bool is_bit_field, bool stores)
{
    struct mover m = {l, .stores = stores};
    if (stores)
        PUSH(l->arena, m.operands, path.at[0]);
    EACH (index, path)
        PUSH(l->arena, m.operands, *index);
    move(&m, place, declared, is_bit_field);
}

static void move_whole(struct lowering *l, const struct ray_copy *copy, bool stores)
{
    Values path = {0};
    PUSH(l->arena, path, u32(l->p, copy->position));
    move_ray_member(l, path, copy->place, copy->place.type, false, stores);
}

void load_ray_data(struct lowering *l, const struct ray_copy *copy)
{
    move_whole(l, copy, false);
}

void store_ray_data(struct lowering *l, const struct ray_copy *copy)
{
    move_whole(l, copy, true);
}
