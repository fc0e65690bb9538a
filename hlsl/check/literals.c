/* The types of literals. Before HLSL 202x one without a suffix has 64 bits and no rank: constants
 * are computed so, and take the type of what they meet. */
#include "hlsl/base/literals.h"
#include "hlsl/check/checker.h"

static enum scalar real_scalar(struct checker *c, char width)
{
    if (width == 'h' && c->s->options->has_16_bit_types)
        return S_FLOAT16;
    if (width == 'h' && c->s->version >= HLSL_202X)
        return S_HALF;
    if (width)
        return width == 'l' ? S_DOUBLE : S_FLOAT;
    return c->s->version >= HLSL_202X ? S_FLOAT : S_LITERAL_FLOAT;
}

static enum scalar integer_scalar(struct checker *c, struct literal l)
{
    if (!l.width && !l.is_unsigned && c->s->version < HLSL_202X)
        return S_LITERAL_INT;
    bool may_be_unsigned = l.is_unsigned || !l.is_decimal;
    if (l.width != 'L' && !l.is_unsigned && l.bits <= INT32_MAX)
        return S_INT;
    if (l.width != 'L' && may_be_unsigned && l.bits <= UINT32_MAX)
        return S_UINT;
    return l.is_unsigned || l.bits > INT64_MAX ? S_UINT64 : S_INT64;
}

Expr check_literal(struct checker *c, Node node)
{
    struct literal l;
    if (!read_literal(c->s, node->at, &l))
        return c->error;
    enum scalar scalar = l.is_real ? real_scalar(c, l.width) : integer_scalar(c, l);
    Number number =
        l.is_real ? convert_number((Number){.real = l.real}, S_DOUBLE, scalar) : (Number){l.bits};
    return constant_expr(c, scalar_type(c->types, scalar), node->at, number);
}

static bool fits_in(Expr e, int64_t least, int64_t most)
{
    for (unsigned i = 0; e->value && i < lanes_of(e->type); i++)
        if ((int64_t)e->value[i].bits < least || (int64_t)e->value[i].bits > most)
            return false;
    for (size_t i = 0; !e->value && i < e->operands.count; i++) {
        Expr operand = e->operands.at[i];
        if (is_numeric(operand->type) && operand->type->scalar == S_LITERAL_INT &&
            !fits_in(operand, least, most))
            return false;
    }
    return true;
}

enum scalar default_scalar(Expr e)
{
    if (e->type->scalar != S_LITERAL_INT)
        return e->type->scalar == S_LITERAL_FLOAT ? S_FLOAT : e->type->scalar;
    if (fits_in(e, INT32_MIN, INT32_MAX))
        return S_INT;
    return fits_in(e, 0, UINT32_MAX) ? S_UINT : S_INT64;
}

Expr settled(struct checker *c, Expr e)
{
    return is_literal(e->type) ? settled_as(c, e, default_scalar(e)) : e;
}

/* Whether converting the operands gives the same as converting the result. */
static bool commutes_with_conversion(Expr e, enum scalar to)
{
    if (e->kind == E_CHOICE || e->kind == E_SELECT || e->kind == E_SEQUENCE || e->kind == E_LANES)
        return true;
    if (e->type->scalar == S_LITERAL_FLOAT)
        return scalar_is(to, REAL) &&
               (to != S_DOUBLE || e->kind != E_INTRINSIC ||
                e->intrinsic->scalars != SHORT_FLOATS) &&
               e->operator != '%';
    bool wraps = e->kind == E_UNARY || (e->kind == E_BINARY && strchr("+-*&|^", e->operator));
    return scalar_is(to, INTEGRAL) && (wraps || (to == S_INT64 && e->kind != E_INTRINSIC));
}

/* One that is no constant, such as `c ? 1 : 2`, is computed without 64 bits where it can be. */
Expr settled_as(struct checker *c, Expr e, enum scalar to)
{
    TypeRef wanted = with_scalar(c->types, e->type, to);
    if (e->value || !is_literal(e->type) || scalar_is(to, LITERAL))
        return e->type == wanted ? e
                                 : folded(c, new_expr(c, E_CONVERT, wanted, e->at, OPERANDS(e)));
    enum scalar working = commutes_with_conversion(e, to) ? to : default_scalar(e);
    struct expr *copy = new_expr(c, e->kind, wanted, e->at, e->operands.at, e->operands.count);
    Exprs operands = copy->operands;
    *copy = *e;
    copy->operands = operands;
    copy->type = with_scalar(c->types, e->type, working);
    EACH (operand, operands) {
        bool is_alike = is_literal((*operand)->type) && (*operand)->type->scalar == e->type->scalar;
        *operand = is_alike ? settled_as(c, *operand, working) : settled(c, *operand);
    }
    return settled_as(c, copy, to);
}
