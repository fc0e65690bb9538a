/* Copies structs and arrays, and takes them apart for lists and casts. */
#include "hlsl/lower/heaps.h"
#include "hlsl/lower/rays.h"

enum { MAX_UNROLLED_LEAVES = 256, MAX_STORED_CONSTANT = 64 };

typedef void visitor(struct lowering *, struct place a, struct place b);

/* Visits each slot or element of `a`, with the same one of `b` if that has the same type. */
static void each_part(struct lowering *l, struct place a, struct place b, visitor *visit)
{
    TypeRef type = a.type;
    bool is_alike = b.type == type;
    if (type->kind == TYPE_STRUCT) {
        for (size_t i = 0; i < type->record->slots.count && spend(l, 1); i++) {
            const struct data_member *slot = type->record->slots.at[i];
            struct place other = is_alike ? slot_place(l, b, slot) : b;
            visit(l, slot_place(l, a, slot), other);
        }
    } else if (type->leaves > MAX_UNROLLED_LEAVES && type->length > 4 && !type->holds_objects) {
        struct counted_loop loop = begin_loop(l);
        struct place other = is_alike ? element_place(l, b, loop.counter) : b;
        visit(l, element_place(l, a, loop.counter), other);
        end_loop(l, loop, u32(l->p, type->length));
    } else {
        for (uint32_t i = 0; i < type->length && spend(l, 1); i++) {
            struct place other = is_alike ? element_place(l, b, u32(l->p, i)) : b;
            visit(l, element_place(l, a, u32(l->p, i)), other);
        }
    }
}

static bool has_precise_member(TypeRef type)
{
    type = innermost_element(type);
    for (size_t i = 0; type->kind == TYPE_STRUCT && i < type->record->members.count; i++)
        if (type->record->members.at[i]->label.modifiers & IS_PRECISE)
            return true;
    return false;
}

void copy_place(struct lowering *l, struct place to, struct place from)
{
    TypeRef type = to.type;
    if (!type->leaves)
        return;
    /* A slot of bit-fields is copied whole, even if the first of them is a `bool`. */
    if (has_lanes(type) && type->scalar == S_BOOL && to.kind != AT_VALUE && from.kind != AT_VALUE &&
        !to.whole && !from.whole && !to.bit_field && !from.bit_field)
        to.type = from.type = with_scalar(l->types, type, S_UINT);
    if (!is_composite(type)) {
        if (from.resources && from.resources->descriptor)
            use_counter(l, from.resources->descriptor);
        write_place(l, to, read_place(l, from));
    } else if (to.kind != AT_MEMORY || from.kind != AT_MEMORY || type->holds_objects ||
               to.is_precise || to.port || has_precise_member(type)) {
        each_part(l, to, from, copy_place);
    } else if (from.constant && type->leaves <= MAX_STORED_CONSTANT) {
        store(l->p, from.constant, to.base);
    } else {
        unsigned alignment = l->s->options->has_16_bit_types ? 2 : 4;
        LLVMBuildMemCpy(l->p->builder, to.base, alignment, from.base, alignment,
                        u32(l->p, (uint32_t)size_of(l->p->module, stored_type(l, type))));
    }
}

struct place copied(struct lowering *l, struct place from)
{
    if (from.type->kind == TYPE_ARRAY && !from.type->length) {
        cannot(l, l->at, "an array without a length cannot be copied");
        return new_temporary(l, array_type(l->types, from.type->element, 1));
    }
    struct place copy = new_temporary(l, from.type);
    copy_place(l, copy, from);
    return copy;
}

struct leaf {
    TypeRef type;
    Value value;
};

struct leaves {
    VEC(struct leaf) all;
    size_t next, wanted;
    bool by_slots;
};

static void gather(struct lowering *l, struct place place, struct leaves *out)
{
    TypeRef type = place.type;
    if (!type->leaves || out->all.count >= out->wanted || !spend(l, MAX(lanes_of(type), 1)))
        return;
    if (type->kind == TYPE_ARRAY) {
        for (uint32_t i = 0; i < type->length && out->all.count < out->wanted && !l->s->has_stopped;
             i++)
            gather(l, element_place(l, place, u32(l->p, i)), out);
    } else if (type->kind == TYPE_STRUCT) {
        EACH (member, type->record->members)
            if (!out->by_slots || !(*member)->first_bit)
                gather(l, (out->by_slots ? slot_place : member_place)(l, place, *member), out);
    } else if (type->kind == TYPE_OBJECT) {
        if (place.resources)
            use_counter(l, place.resources->descriptor);
        PUSH(l->arena, out->all, (struct leaf){type, read_place(l, place)});
    } else {
        Value value = read_place(l, place);
        for (unsigned i = 0; i < lanes_of(type); i++)
            PUSH(l->arena, out->all,
                 (struct leaf){scalar_type(l->types, type->scalar), lane(l->p, value, i)});
    }
}

/* Bit-fields can leave fewer slots than the checker counted leaves. The rest is then 0. */
static Value take_value(struct lowering *l, TypeRef type, struct leaves *in)
{
    Value lanes[MAX_LANES];
    if (type->kind == TYPE_OBJECT) {
        const struct leaf *leaf = in->next < in->all.count ? &in->all.at[in->next++] : NULL;
        if (!leaf && type->holds_queries)
            return new_query(l, type);
        return leaf && leaf->type == type ? leaf->value : LLVMGetPoison(value_type_of(l, type));
    }
    TypeRef scalar = scalar_type(l->types, type->scalar);
    for (unsigned i = 0; i < lanes_of(type); i++) {
        const struct leaf *leaf = in->next < in->all.count ? &in->all.at[in->next++] : NULL;
        lanes[i] = leaf && has_lanes(leaf->type) ? convert_value(l, leaf->value, leaf->type, scalar)
                                                 : LLVMConstNull(value_type_of(l, scalar));
    }
    return from_lanes(l->p, value_type_of(l, type), lanes);
}

static void scatter(struct lowering *l, struct place place, struct leaves *in)
{
    TypeRef type = place.type;
    if (!type->leaves || !spend(l, 1))
        return;
    for (uint32_t i = 0; type->kind == TYPE_ARRAY && i < type->length && !l->s->has_stopped; i++)
        scatter(l, element_place(l, place, u32(l->p, i)), in);
    for (size_t i = 0; type->kind == TYPE_STRUCT && i < type->record->members.count; i++) {
        const struct data_member *member = type->record->members.at[i];
        if (member->bits && !member->first_bit && !in->by_slots)
            write_place(l, slot_place(l, place, member),
                        LLVMConstNull(value_type_of(l, member->label.type)));
        if (!in->by_slots || !member->first_bit)
            scatter(l, (in->by_slots ? slot_place : member_place)(l, place, member), in);
    }
    if (!is_composite(type))
        write_place(l, place, take_value(l, type, in));
}

static void fill(struct lowering *l, struct place to, struct place scalar)
{
    if (!to.type->leaves)
        return;
    if (!is_composite(to.type))
        write_place(l, to, convert_value(l, scalar.base, scalar.type, to.type));
    else if (to.kind == AT_MEMORY && !to.port && LLVMIsNull(scalar.base) &&
             to.type->leaves <= MAX_STORED_CONSTANT)
        store(l->p, LLVMConstNull(stored_type(l, to.type)), to.base);
    else
        each_part(l, to, scalar, fill);
}

void convert_place(struct lowering *l, struct place to, struct place from)
{
    struct leaves leaves = {.wanted = to.type->leaves, .by_slots = true};
    if (to.type == from.type) {
        copy_place(l, to, from);
    } else if (has_lanes(from.type) && (has_lanes(to.type) || lanes_of(from.type) == 1)) {
        fill(l, to, value_place(from.type, read_place(l, from)));
    } else {
        gather(l, from, &leaves);
        scatter(l, to, &leaves);
    }
}

/* The constant that the next leaves make, as it is stored. */
static Value take_constant(struct lowering *l, TypeRef type, struct leaves *in)
{
    type = type->plain;
    Values parts = {0};
    size_t count = type->kind == TYPE_STRUCT ? type->record->slots.count : type->length;
    if (!type->leaves)
        return LLVMConstNull(stored_type(l, type));
    if (has_lanes(type)) {
        Value value = take_value(l, type, in);
        value = type->scalar == S_BOOL ? resize(l->p, value, memory_type(l->p, LLVMTypeOf(value)))
                                       : value;
        for (unsigned i = 0; type->kind == TYPE_MATRIX && i < lanes_of(type); i++)
            PUSH(l->arena, parts, lane(l->p, value, i));
        return parts.count ? LLVMConstArray2(LLVMTypeOf(parts.at[0]), parts.at, parts.count)
                           : value;
    }
    for (size_t i = 0; i < count; i++) {
        Value part = take_constant(
            l, type->kind == TYPE_ARRAY ? type->element : type->record->slots.at[i]->label.type,
            in);
        PUSH(l->arena, parts, part);
    }
    return type->kind == TYPE_ARRAY
               ? LLVMConstArray2(LLVMTypeOf(parts.at[0]), parts.at, count)
               : LLVMConstStructInContext(l->p->context, parts.at, (unsigned)count, false);
}

struct place lower_list(struct lowering *l, Expr e)
{
    struct leaves leaves = {.wanted = e->type->leaves, .by_slots = e->kind == E_FLAT_CAST};
    if (is_heap_access(e))
        return lower_heap_access(l, e);
    if (e->kind == E_FLAT_CAST && is_composite(e->type)) {
        struct place from = lower_place(l, e->operands.at[0]);
        struct place to = new_temporary(l, e->type);
        convert_place(l, to, from);
        return to;
    }
    EACH (operand, e->operands)
        gather(l, lower_place(l, *operand), &leaves);
    if (!is_composite(e->type))
        return value_place(e->type, take_value(l, e->type, &leaves));
    bool is_constant = !e->type->holds_bit_fields && !e->type->holds_objects && !l->s->has_stopped;
    EACH (leaf, leaves.all)
        is_constant &= LLVMIsAConstant(leaf->value) != NULL;
    if (is_constant)
        return constant_place(l, e->type, take_constant(l, e->type, &leaves));
    struct place to = new_temporary(l, e->type);
    scatter(l, to, &leaves);
    return to;
}
