/* Expressions. Each gives a place, which may be just a value. */
#include "hlsl/lower/intrinsics.h"
#include "hlsl/lower/vulkan.h"

static struct place lower_assignment(struct lowering *, Expr, Value *value);

Value lower_value(struct lowering *l, Expr e)
{
    if (e->type->kind == TYPE_OBJECT)
        return lower_object(l, e, true);
    Value value = NULL;
    locate(l, e->at);
    struct place place = e->kind == E_ASSIGN || e->kind == E_UPDATE ? lower_assignment(l, e, &value)
                                                                    : lower_place(l, e);
    return value || !has_lanes(e->type) ? value : read_place(l, place);
}

static struct place lower_nothing(struct lowering *l, Expr e)
{
    return value_place(e->type, u32(l->p, 0));
}

static struct place lower_variable(struct lowering *l, Expr e)
{
    const struct variable *v = e->variable;
    require(l, v->label.annotations);
    if (is_spirv_variable(&v->label) && v->storage != IN_PARAMETER)
        return spirv_variable_place(l, v, e->at);
    if (v->storage == IN_GROUPSHARED || v->storage == IN_PUSH_CONSTANTS ||
        v->storage == IN_SPECIALIZATION)
        refuse_decorations(l, &v->label, "this variable needs a vk::ext_storage_class to take one");
    if (v->storage == IN_FUNCTION || v->storage == IN_STATIC)
        lose_decorations(l, v->label.annotations, "a local or static variable");
    return variable_place(l, v, e->at);
}

static struct place lower_member(struct lowering *l, Expr e)
{
    return member_place(l, lower_place(l, e->operands.at[0]), e->member);
}

static struct place lower_lanes(struct lowering *l, Expr e)
{
    return lanes_place(l, lower_place(l, e->operands.at[0]), e->type, e->lanes);
}

static struct place lower_index(struct lowering *l, Expr e)
{
    struct place whole = lower_place(l, e->operands.at[0]);
    Value index = lower_value(l, e->operands.at[1]);
    locate(l, e->at);
    return element_place(l, whole, index);
}

static struct place lower_contents(struct lowering *l, Expr e)
{
    TypeRef holder = e->operands.at[0]->type;
    if (pointee_of(holder))
        return place_at_address(l, pointee_of(holder), lower_value(l, e->operands.at[0]),
                                holder->record->alignment);
    struct place object = lower_place(l, e->operands.at[0]);
    struct place contents = contents_place(l, object.type, read_place(l, object));
    contents.resources =
        object.resources && object.resources->parts ? object.resources->parts[0] : NULL;
    contents.resource_index = u32(l->p, 0);
    return contents;
}

static struct place lower_conversion(struct lowering *l, Expr e)
{
    Expr operand = e->operands.at[0];
    Value value = lower_value(l, operand);
    locate(l, e->at);
    return value_place(e->type, convert_value(l, value, operand->type, e->type));
}

static struct place lower_unary(struct lowering *l, Expr e)
{
    return value_place(e->type, apply_prefix(l, e->operator, lower_value(l, e->operands.at[0])));
}

static struct place lower_binary(struct lowering *l, Expr e)
{
    Value a = lower_value(l, e->operands.at[0]);
    Value b = lower_value(l, e->operands.at[1]);
    locate(l, e->at);
    return value_place(e->type,
                       apply_binary(l, e->operator, e->operands.at[0]->type->scalar, a, b));
}

/* Evaluates one of two expressions. A null one stands for the condition itself. */
static struct place lower_either(struct lowering *l, TypeRef type, Value condition,
                                 const Expr sides[2])
{
    Block blocks[] = {new_block(l), new_block(l)};
    Block end = new_block(l);
    Value values[2];
    struct place result =
        has_lanes(type) || !type->leaves ? value_place(type, NULL) : new_temporary(l, type);
    branch(l, condition, blocks[0], blocks[1]);
    for (int i = 0; i < 2; i++) {
        enter_block(l, blocks[i]);
        if (result.kind == AT_MEMORY)
            copy_place(l, result, lower_place(l, sides[i]));
        else
            values[i] = sides[i] ? lower_value(l, sides[i]) : LLVMConstInt(l->p->i1, !i, false);
        blocks[i] = LLVMGetInsertBlock(l->p->builder);
        LLVMBuildBr(l->p->builder, end);
    }
    enter_block(l, end);
    if (!has_lanes(type))
        return is_composite(type) && !type->leaves ? new_temporary(l, type) : result;
    Value phi = LLVMBuildPhi(l->p->builder, value_type_of(l, type), "");
    LLVMAddIncoming(phi, values, blocks, 2);
    return value_place(type, phi);
}

static struct place select_composite(struct lowering *l, Expr e)
{
    Value condition = lower_value(l, e->operands.at[0]);
    struct place result = copied(l, lower_place(l, e->operands.at[1]));
    struct place other = lower_place(l, e->operands.at[2]);
    Block otherwise = new_block(l);
    Block end = new_block(l);
    branch(l, condition, end, otherwise);
    enter_block(l, otherwise);
    copy_place(l, result, other);
    fall_into(l, end);
    return result;
}

static struct place lower_select(struct lowering *l, Expr e)
{
    if (is_composite(e->type))
        return select_composite(l, e);
    Value values[3];
    for (int i = 0; i < 3; i++)
        values[i] = lower_value(l, e->operands.at[i]);
    return value_place(e->type, choose(l->p, values[0], values[1], values[2]));
}

/* Whether evaluating it costs no more than a branch, and can do no harm. */
static bool is_trivial(Expr e)
{
    while (!e->value && (e->kind == E_LANES || e->kind == E_UNARY))
        e = e->operands.at[0];
    return has_lanes(e->type) &&
           (e->value || (e->kind == E_VARIABLE && e->variable->storage == IN_FUNCTION));
}

static struct place lower_choice(struct lowering *l, Expr e)
{
    Expr condition = e->operands.at[0];
    if (condition->value && has_lanes(e->type))
        return value_place(e->type, lower_value(l, e->operands.at[condition->value->bits ? 1 : 2]));
    if (is_trivial(e->operands.at[1]) && is_trivial(e->operands.at[2]))
        return lower_select(l, e);
    return lower_either(l, e->type, lower_value(l, condition), e->operands.at + 1);
}

static struct place lower_short_circuit(struct lowering *l, Expr e)
{
    Expr sides[2] = {0};
    sides[e->operator == TOKEN_OR] = e->operands.at[1];
    return lower_either(l, e->type, lower_value(l, e->operands.at[0]), sides);
}

static struct place lower_sequence(struct lowering *l, Expr e)
{
    struct place first = lower_place(l, e->operands.at[0]);
    return e->operands.count > 1 ? lower_place(l, e->operands.at[1])
                                 : value_place(e->type, first.base);
}

static struct place leaf_place(struct lowering *l, struct place place, uint64_t index)
{
    TypeRef type = place.type;
    if (has_lanes(type))
        return lanes_place(l, place, scalar_type(l->types, type->scalar),
                           &(uint8_t){(uint8_t)index});
    if (type->kind == TYPE_ARRAY) {
        uint64_t each = type->element->plain->leaves;
        return leaf_place(l, element_place(l, place, u32(l->p, (uint32_t)(index / each))),
                          index % each);
    }
    const struct data_member *holder = NULL;
    EACH (member, type->record->members)
        holder = (*member)->first_leaf <= index ? *member : holder;
    return leaf_place(l, member_place(l, place, holder), index - holder->first_leaf);
}

/* As in `(float[2])four = two`, which leaves the rest alone. */
static struct place assign_first_leaves(struct lowering *l, Expr e)
{
    struct place from = copied(l, lower_place(l, e->operands.at[1]));
    struct place to = lower_place(l, e->operands.at[0]->operands.at[0]);
    for (uint64_t i = 0; i < e->type->leaves && spend(l, 1); i++)
        write_place(l, leaf_place(l, to, i), read_place(l, leaf_place(l, from, i)));
    return from;
}

/* As in DXC, the right side comes first. What was written is not read back unless it must be. */
static struct place lower_assignment(struct lowering *l, Expr e, Value *value)
{
    Expr right = e->operands.at[1];
    if (e->operands.at[0]->kind == E_FLAT_CAST)
        return assign_first_leaves(l, e);
    struct place from = is_composite(e->type) ? lower_place(l, right)
                                              : value_place(right->type, lower_value(l, right));
    if (is_composite(e->type) && e->operands.at[0]->has_effects && !from.is_temporary &&
        !from.is_constant)
        from = copied(l, from);
    struct place to = lower_place(l, e->operands.at[0]);
    locate(l, e->at);
    from = apart_from(l, from, &to);
    Value old = e->kind == E_UPDATE ? read_place(l, to) : NULL;
    if (old) {
        Value result = apply_binary(l, e->operator, right->type->scalar,
                                    convert_value(l, old, e->type, right->type), from.base);
        from = value_place(e->type, convert_value(l, result, right->type, e->type));
    }
    copy_place(l, to, from);
    *value = is_composite(e->type) || to.bit_field ? NULL : from.base;
    *value = e->gives_old_value ? old : *value;
    return to;
}

static struct place lower_assigned(struct lowering *l, Expr e)
{
    Value value;
    struct place place = lower_assignment(l, e, &value);
    return e->gives_old_value ? value_place(e->type, value) : place;
}

static struct place lower_loan(struct lowering *l, Expr e)
{
    if (may_be_written(e->variable))
        cannot(l, e->at, "a global resource cannot be assigned to, as it is by way of '%s'",
               e->variable->full_name);
    return copied(l, lower_place(l, e->operands.at[0]));
}

static struct place lower_any_call(struct lowering *l, Expr e)
{
    return (is_instruction(e->function) ? lower_instruction : lower_call)(l, e);
}

struct place lower_place(struct lowering *l, Expr e)
{
    static struct place (*const rules[EXPR_KIND_COUNT])(struct lowering *, Expr) = {
        [E_CONSTANT] = lower_nothing,   [E_STRING] = lower_nothing,
        [E_VARIABLE] = lower_variable,  [E_MEMBER] = lower_member,
        [E_LANES] = lower_lanes,        [E_INDEX] = lower_index,
        [E_ELEMENT] = lower_element,    [E_CONTENTS] = lower_contents,
        [E_CONVERT] = lower_conversion, [E_LIST] = lower_list,
        [E_FLAT_CAST] = lower_list,     [E_UNARY] = lower_unary,
        [E_BINARY] = lower_binary,      [E_SHORT_CIRCUIT] = lower_short_circuit,
        [E_CHOICE] = lower_choice,      [E_SELECT] = lower_select,
        [E_SEQUENCE] = lower_sequence,  [E_ASSIGN] = lower_assigned,
        [E_UPDATE] = lower_assigned,    [E_CALL] = lower_any_call,
        [E_LOAN] = lower_loan,          [E_REQUIRE] = lower_requirements,
        [E_CONSTRUCT] = lower_call,     [E_INTRINSIC] = lower_intrinsic};
    if (e->value && has_lanes(e->type))
        return value_place(e->type, constant_value(l, e->type, e->value));
    if (e->value && e->kind != E_VARIABLE && e->kind != E_MEMBER && e->kind != E_INDEX)
        return constant_place(l, e->type, constant_for(l, e->type, e->value));
    locate(l, e->at);
    return rules[e->kind](l, e);
}
