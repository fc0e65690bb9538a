/* Unary, binary and conditional operators, and assignments. */
#include "hlsl/check/checker.h"

static const char *sign_of(struct checker *c, Token at)
{
    return arena_copy_text(c->arena, at->text, at->length);
}

static Expr overloaded(struct checker *c, Token at, const Expr *operands, size_t count)
{
    bool has_record = operands[0]->type->record || operands[count - 1]->type->record;
    return has_record ? call_operator(c, sign_of(c, at), at, operands, count) : NULL;
}

/* An enum computes as its integer, and a struct as the number that it converts to. */
static Expr as_number(struct checker *c, Expr e)
{
    const struct record *record = e->type->record;
    if (e->type->kind == TYPE_ENUM && !record->is_scoped)
        return scalars_converted(c, e, scalar_type(c->types, e->type->scalar));
    TypeRef result =
        record && record->conversions.count == 1 ? record->conversions.at[0]->result.type : NULL;
    return result && is_numeric(result) && converts(c, e->type, result)
               ? quietly_converted(c, e, result)
               : e;
}

/* Beside another operand, an enum takes the scalar that the two have in common. */
static Expr as_number_beside(struct checker *c, Expr e, TypeRef other)
{
    if (e->type->kind != TYPE_ENUM || e->type->record->is_scoped || !is_numeric(other))
        return as_number(c, e);
    return scalars_converted(c, e, scalar_type(c->types, combine_types(e->type, other)));
}

static void as_numbers(struct checker *c, Expr *a, Expr *b)
{
    TypeRef first = (*a)->type;
    *a = as_number_beside(c, *a, (*b)->type);
    *b = as_number_beside(c, *b, first);
}

static Expr operation(struct checker *c, enum expr_kind kind, unsigned operator, TypeRef type,
                      Token at, const Expr *operands, size_t count)
{
    struct expr *e = new_expr(c, kind, type, at, operands, count);
    e->operator = (uint8_t)operator;
    bool has_condition = kind == E_CHOICE || kind == E_SELECT || kind == E_SHORT_CIRCUIT;
    if (has_condition && !c->s->is_for_vulkan)
        e->operands.at[0] = with_clamped_shifts(c, operands[0]);
    return folded(c, e);
}

static Expr update(struct checker *c, unsigned operator, Expr place, Expr value, Token at,
                   bool gives_old_value)
{
    struct expr *e = new_expr(c, E_UPDATE, place->type, at, OPERANDS(place, value));
    e->operator = (uint8_t)operator;
    e->has_effects = true;
    e->gives_old_value = gives_old_value;
    e->is_place = !gives_old_value;
    return e;
}

static Expr step(struct checker *c, Expr place, Token at, bool gives_old_value)
{
    if (!is_numeric(place->type) || place->type->scalar == S_BOOL)
        return refuse(c, at, "'%s' cannot be applied to '%s'", sign_of(c, at),
                      SPELLED(c, place->type));
    if (!check_writable(c, place, at))
        return c->error;
    Expr one = constant_expr(c, scalar_type(c->types, S_LITERAL_INT), at, (Number){1});
    return update(c, *at->text, place, quietly_converted(c, one, place->type), at, gives_old_value);
}

Expr check_postfix(struct checker *c, Node node)
{
    Expr e = check_expr(c, node->operands.at[0]);
    if (is_broken(e))
        return e;
    Expr call = overloaded(
        c, node->at,
        OPERANDS(e, constant_expr(c, scalar_type(c->types, S_INT), node->at, (Number){0})));
    return call ? call : step(c, e, node->at, true);
}

Expr check_prefix(struct checker *c, Node node)
{
    Expr e = check_expr(c, node->operands.at[0]);
    unsigned operator = node->at->kind;
    Expr call = is_broken(e) ? e : overloaded(c, node->at, OPERANDS(e));
    if (call)
        return call;
    if (operator == TOKEN_INCREMENT || operator == TOKEN_DECREMENT)
        return step(c, e, node->at, false);
    TypeRef given = e->type;
    e = as_number(c, e);
    if (!is_numeric(e->type) || (operator == '~' && scalar_is(e->type->scalar, REAL)))
        return refuse(c, node->at, "'%c' cannot be applied to '%s'", operator, SPELLED(c, e->type));
    if (operator == '!' || e->type->scalar == S_BOOL)
        e = scalars_converted(c, e,
                              with_scalar(c->types, e->type, operator == '!' ? S_BOOL : S_INT));
    e = operation(c, E_UNARY, operator, e->type, node->at, OPERANDS(e));
    return given->kind == TYPE_ENUM && operator != '!' ? cast_to(c, e, given, node->at) : e;
}

/* The larger shape if the other can be spread to it, else the one that the other can be cut to. */
static TypeRef common_shape(TypeRef a, TypeRef b)
{
    uint8_t lanes[MAX_LANES];
    TypeRef larger = lanes_of(a) >= lanes_of(b) ? a : b;
    TypeRef smaller = lanes_of(a) >= lanes_of(b) ? b : a;
    if (conversion_lanes(smaller, larger, lanes))
        return larger;
    return conversion_lanes(larger, smaller, lanes) ? smaller : NULL;
}

static bool is_logical(unsigned operator)
{
    return operator == TOKEN_AND || operator == TOKEN_OR;
}

static bool is_comparison(unsigned operator)
{
    int precedence = binary_precedence(operator);
    return precedence == binary_precedence('<') || precedence == binary_precedence(TOKEN_EQUAL);
}

static enum scalar working_scalar(struct checker *c, unsigned operator, Expr left, Expr right,
                                  Token at)
{
    enum scalar a = left->type->scalar;
    enum scalar b = right->type->scalar;
    if (is_logical(operator))
        return S_BOOL;
    if (is_shift(operator) && a == S_LITERAL_INT && b != S_LITERAL_INT) {
        caution(c->s, WARN_AMBIGUOUS_SHIFT, at,
                "the literal takes its type from the count of the shift; give it a suffix");
        return b == S_UINT ? S_UINT : S_INT;
    }
    enum scalar scalar = is_shift(operator) ? a : combine_scalars(a, b);
    if (is_comparison(operator) && scalar_is(scalar, LITERAL) && !(left->value && right->value))
        return combine_scalars(default_scalar(left), default_scalar(right));
    bool stays_bool =
        is_comparison(operator) || (at->kind == TOKEN_ASSIGN_WITH && strchr("&|^", operator));
    return scalar == S_BOOL && !stays_bool ? S_INT : scalar;
}

static const char *operand_problem(struct checker *c, unsigned operator, TypeRef left,
                                   TypeRef right)
{
    if (!is_numeric(left) || !is_numeric(right))
        return "it needs numbers";
    bool has_real = scalar_is(left->scalar, REAL) || scalar_is(right->scalar, REAL);
    if (has_real && (is_shift(operator) || strchr("&|^", operator)))
        return "it needs integers";
    if (operator == '%' && (left->scalar == S_DOUBLE || right->scalar == S_DOUBLE))
        return "doubles have no remainder";
    if (is_logical(operator) && c->s->version >= HLSL_2021 &&
        (lanes_of(left) > 1 || lanes_of(right) > 1))
        return "it needs scalars from HLSL 2021 on; call 'and' or 'or'";
    return common_shape(left, right) ? NULL : "their shapes do not fit";
}

static bool check_operands(struct checker *c, unsigned operator, Expr left, Expr right, Token at)
{
    const char *problem = operand_problem(c, operator, left->type, right->type);
    if (problem)
        complain(c->s, at, "'%s' cannot be applied to '%s' and '%s': %s", sign_of(c, at),
                 SPELLED(c, left->type), SPELLED(c, right->type), problem);
    else if (strchr("/%", operator) && right->value && !right->value->bits &&
             right->type->kind == TYPE_SCALAR &&
             !scalar_is(combine_scalars(left->type->scalar, right->type->scalar), REAL) &&
             right->kind == E_CONSTANT && !c->frame.is_in_instance)
        caution(c->s, WARN_DIVISION_BY_ZERO, at, "this divides an integer by zero");
    return !problem;
}

/* Only the loss of lanes is worth a warning here. */
static Expr operand_as(struct checker *c, Expr e, TypeRef type)
{
    return (lanes_of(type) < lanes_of(e->type) ? converted : quietly_converted)(c, e, type);
}

static Expr arithmetic(struct checker *c, Expr left, Expr right, Token at)
{
    unsigned operator = at->kind;
    if (is_comparison(operator) && left->type->kind == TYPE_ENUM && left->type == right->type)
        return operation(c, E_BINARY, operator, scalar_type(c->types, S_BOOL), at,
                         OPERANDS(left, right));
    if (pointee_of(left->type) || pointee_of(right->type))
        return refuse(c, at, "a vk::BufferPointer has no arithmetic; cast it to 'uint64_t'");
    /* As in DXC, two of one enum give that enum. */
    if (left->type->kind == TYPE_ENUM && left->type == right->type && !is_logical(operator)) {
        TypeRef number = scalar_type(c->types, left->type->scalar);
        Expr result = arithmetic(c, scalars_converted(c, left, number),
                                 scalars_converted(c, right, number), at);
        return cast_to(c, result, left->type, at);
    }
    if (!is_shift(operator) && !is_logical(operator))
        as_numbers(c, &left, &right);
    left = as_number(c, left);
    right = as_number(c, right);
    if (!check_operands(c, operator, left, right, at))
        return c->error;
    TypeRef shape = common_shape(left->type, right->type);
    TypeRef working = with_scalar(c->types, shape, working_scalar(c, operator, left, right, at));
    working = working->scalar == shape->scalar ? working : derived_type(c, working);
    bool is_lazy = is_logical(operator) && c->s->version >= HLSL_2021;
    return operation(c, is_lazy ? E_SHORT_CIRCUIT : E_BINARY, operator,
                     is_comparison(operator) ? with_scalar(c->types, working, S_BOOL) : working, at,
                     OPERANDS(operand_as(c, left, working), operand_as(c, right, working)));
}

static Expr compound_assignment(struct checker *c, Expr place, Expr value, Token at)
{
    unsigned operator = at->operator;
    value = is_shift(operator) ? as_number(c, value) : as_number_beside(c, value, place->type);
    TypeRef shape = has_lanes(place->type) ? with_scalar(c->types, place->type, place->type->scalar)
                                           : place->type;
    Expr left = new_expr(c, E_VARIABLE, shape, at, NULL, 0);
    if (!check_operands(c, operator, left, value, at) || !check_writable(c, place, at))
        return c->error;
    value = operand_as(c, value,
                       with_scalar(c->types, shape, working_scalar(c, operator, left, value, at)));
    return is_broken(value) ? value : update(c, operator, place, value, at, false);
}

Expr assignment(struct checker *c, Expr place, Expr value, Token at)
{
    if (is_broken(value))
        return value;
    struct expr *e = new_expr(c, E_ASSIGN, place->type, at, OPERANDS(place, value));
    e->is_place = place->kind != E_FLAT_CAST;
    e->has_effects = true;
    return e;
}

static Expr sequence(struct checker *c, Expr first, Expr second, Token at)
{
    struct expr *e = new_expr(c, E_SEQUENCE, second->type, at, OPERANDS(settled(c, first), second));
    e->is_place = second->is_place;
    e->is_read_only = second->is_read_only;
    return folded(c, e);
}

/* Whether it casts a struct or an array to its first leaves, and converts none of them. */
static bool is_first_part(Expr e)
{
    TypeRef whole = e->kind == E_FLAT_CAST ? e->operands.at[0]->type : NULL;
    bool is_part = whole && is_composite(whole) && !whole->holds_objects &&
                   !whole->holds_bit_fields && !e->type->holds_bit_fields &&
                   e->type->leaves <= MAX_FOLDED_LEAVES;
    for (uint64_t i = 0; is_part && i < e->type->leaves; i++)
        is_part = leaf_at(whole, i)->scalar == leaf_at(e->type, i)->scalar;
    return is_part;
}

Expr check_binary(struct checker *c, Node node)
{
    Token at = node->at;
    Expr left = check_expr(c, node->operands.at[0]);
    bool has_list = at->kind == '=' && node->operands.at[1]->kind == NODE_LIST;
    Expr right = has_list ? check_initializer(c, node->operands.at[1], left->type)
                          : check_expr(c, node->operands.at[1]);
    Expr call =
        is_broken(left) || is_broken(right) ? c->error : overloaded(c, at, OPERANDS(left, right));
    if (call)
        return call;
    if (at->kind == ',')
        return sequence(c, left, right, at);
    if (at->kind == TOKEN_ASSIGN_WITH)
        return compound_assignment(c, left, right, at);
    if (at->kind != '=')
        return arithmetic(c, left, right, at);
    if (left->type->kind == TYPE_ARRAY && !left->type->length)
        return refuse(c, at, "an array without a length cannot be assigned to");
    Expr written = is_first_part(left) ? left->operands.at[0] : left;
    return check_writable(c, written, at) ? assignment(c, left, converted(c, right, left->type), at)
                                          : c->error;
}

static TypeRef chosen_type(struct checker *c, TypeRef condition, TypeRef a, TypeRef b, bool is_cxx)
{
    TypeRef shape = common_shape(a, b);
    if (shape && lanes_of(shape) == 1)
        shape = lanes_of(condition) > 1 ? condition : scalar_type(c->types, S_BOOL);
    if (!shape || (lanes_of(condition) > 1 &&
                   (condition->rows != shape->rows || condition->columns != shape->columns)))
        return NULL;
    enum scalar scalar = (is_cxx ? combine_as_in_cxx : combine_scalars)(a->scalar, b->scalar);
    return derived_type(c, shape->rows == 1 ? lanes_type(c->types, scalar, shape->columns)
                                            : with_scalar(c->types, shape, scalar));
}

Expr check_choice(struct checker *c, Node node)
{
    Expr condition = as_number(c, check_expr(c, node->operands.at[0]));
    Expr a = check_expr(c, node->operands.at[1]);
    Expr b = check_expr(c, node->operands.at[2]);
    bool is_lazy = c->s->version >= HLSL_2021;
    if (is_broken(condition) || is_broken(a) || is_broken(b))
        return c->error;
    if (!is_numeric(condition->type) || (is_lazy && lanes_of(condition->type) > 1))
        return refuse(c, node->at, "the condition of '?:' cannot be '%s'%s",
                      SPELLED(c, condition->type),
                      is_numeric(condition->type) ? " from HLSL 2021 on; call 'select'" : "");
    if (a->type == b->type && !is_numeric(a->type) && lanes_of(condition->type) == 1)
        return operation(
            c, E_CHOICE, 0, a->type, node->at,
            OPERANDS(quietly_converted(c, condition, scalar_type(c->types, S_BOOL)), a, b));
    bool is_cxx =
        c->s->version >= HLSL_202X && a->type->kind == TYPE_SCALAR && b->type->kind == TYPE_SCALAR;
    as_numbers(c, &a, &b);
    TypeRef type = is_numeric(a->type) && is_numeric(b->type)
                       ? chosen_type(c, condition->type, a->type, b->type, is_cxx)
                       : NULL;
    if (!type)
        return refuse(c, node->at, "'?:' cannot choose between '%s' and '%s' by '%s'",
                      SPELLED(c, a->type), SPELLED(c, b->type), SPELLED(c, condition->type));
    TypeRef truth = lanes_of(condition->type) > 1 ? with_scalar(c->types, type, S_BOOL)
                                                  : scalar_type(c->types, S_BOOL);
    return operation(c, is_lazy ? E_CHOICE : E_SELECT, 0, type, node->at,
                     OPERANDS(quietly_converted(c, condition, truth), operand_as(c, a, type),
                              operand_as(c, b, type)));
}
