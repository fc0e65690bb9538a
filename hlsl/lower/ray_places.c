/* Places AT_RAY_DATA: the parts of a payload that stays where its shader is given it.
 *
 * The way to a part is known when a function is lowered. The indices along it are the digits of the
 * place's `index`, so that one value passes them all. */
#include "hlsl/lower/libraries.h"
#include "hlsl/lower/rays.h"

struct ray_step {
    struct ray_step *outer;
    uint32_t number;  /* Among the outer struct's members; or the position of the whole. */
    TypeRef declared; /* With the orientation of its matrices. */
    bool is_bit_field;
    struct ray_step **inner; /* One for each slot, or for all elements. Null until it is taken. */
};

static struct ray_step *new_step(struct lowering *l, struct ray_step value)
{
    struct ray_step *step = NEW(l->arena, struct ray_step, 1);
    TypeRef type = value.declared;
    *step = value;
    step->inner =
        NEW(l->arena, struct ray_step *, type->kind == TYPE_STRUCT ? type->record->slots.count : 1);
    return step;
}

struct place ray_data_place(struct lowering *l, const struct ray_copy *copy)
{
    return (struct place){AT_RAY_DATA, copy->place.type, .index = u32(l->p, 0), .is_private = true,
                          .ray_step = new_step(l, (struct ray_step){NULL, copy->position,
                                                                    .declared = copy->place.type})};
}

struct ray_step *step_to_slot(struct lowering *l, struct ray_step *whole,
                              const struct data_member *member)
{
    if (whole->inner[member->slot])
        return whole->inner[member->slot];
    struct ray_step step = {whole, 0, member->label.type, .is_bit_field = member->bits};
    for (unsigned i = 0; i < member->slot; i++)
        step.number += is_in_ray_data(l, whole->declared->record->slots.at[i]);
    return whole->inner[member->slot] = new_step(l, step);
}

struct place ray_data_element(struct lowering *l, struct place whole, Value index)
{
    TypeRef type = whole.type;
    struct ray_step *step = whole.ray_step;
    struct place part = whole;
    if (type->kind == TYPE_MATRIX) {
        part.type = vector_type(l->types, type->scalar, type->columns);
        part.level = index;
        return part;
    }
    if (!*step->inner)
        *step->inner = new_step(l, (struct ray_step){step, .declared = step->declared->element});
    part.type = type->element;
    part.ray_step = *step->inner;
    part.index =
        add(l->p, mul(l->p, whole.index, u32(l->p, type->length)),
            operate_with(l, "llvm.umin", l->p->i32, LIST(index, u32(l->p, type->length - 1))));
    return part;
}

static bool is_within_array(const struct ray_step *step)
{
    return step->outer &&
           (step->outer->declared->kind == TYPE_ARRAY || is_within_array(step->outer));
}

static void add_indices(struct lowering *l, Values *path, const struct ray_step *step, Value digits)
{
    Value own = u32(l->p, step->number);
    if (step->outer && step->outer->declared->kind == TYPE_ARRAY) {
        Value length = u32(l->p, step->outer->declared->length);
        bool is_first = !is_within_array(step->outer);
        own = is_first ? digits : LLVMBuildURem(l->p->builder, digits, length, "");
        digits = is_first ? NULL : LLVMBuildUDiv(l->p->builder, digits, length, "");
    }
    if (step->outer)
        add_indices(l, path, step->outer, digits);
    PUSH(l->arena, *path, own);
}

/* A `bool` is a word there, as it is in any memory. */
static struct place variable_for(struct lowering *l, const struct place *place)
{
    TypeRef type = place->ray_step->declared->plain;
    return new_temporary(l, type->scalar == S_BOOL ? with_scalar(l->types, type, S_UINT) : type);
}

static void move_member(struct lowering *l, const struct place *place, struct place variable,
                        bool stores)
{
    Values path = {0};
    add_indices(l, &path, place->ray_step, place->index);
    move_ray_member(l, path, variable, place->ray_step->declared, place->ray_step->is_bit_field,
                    stores);
}

Value read_ray_data(struct lowering *l, struct place place)
{
    struct place variable = variable_for(l, &place);
    move_member(l, &place, variable, false);
    return read_place(l, place.level ? element_place(l, variable, place.level) : variable);
}

void write_ray_data(struct lowering *l, struct place place, Value value)
{
    struct place variable = variable_for(l, &place);
    if (place.level)
        move_member(l, &place, variable, false);
    write_place(l, place.level ? element_place(l, variable, place.level) : variable, value);
    move_member(l, &place, variable, true);
}
