/* Computes the value of an expression from those of its operands, as each node is made. */
#include "hlsl/check/checker.h"

#include <math.h>

/* In DXC a constant of minimum precision has 16 bits, on either target. */
static unsigned constant_width(enum scalar real)
{
    return scalar_is(real, MINIMUM) ? 16 : scalar_rows[real].bits;
}

static double rounded(double value, unsigned bits)
{
    enum { HALF_DIGITS = 11, LEAST_HALF_EXPONENT = -24, LARGEST_HALF = 65504 };
    int exponent;
    if (bits > 16 || !isfinite(value))
        return bits == 32 ? (float)value : value;
    frexp(value, &exponent);
    exponent = MAX(exponent - HALF_DIGITS, LEAST_HALF_EXPONENT);
    value = ldexp(nearbyint(ldexp(value, -exponent)), exponent);
    return fabs(value) > LARGEST_HALF ? value * INFINITY : value;
}

static Number wrapped(uint64_t bits, enum scalar scalar)
{
    unsigned unused = 64 - scalar_rows[scalar].bits;
    bits <<= unused;
    return (Number){scalar_is(scalar, SIGNED) ? (uint64_t)((int64_t)bits >> unused)
                                              : bits >> unused};
}

/* As in Direct3D, the nearest that the integer can hold. */
static Number saturated_integer(double value, enum scalar to)
{
    bool is_signed = scalar_is(to, SIGNED);
    int magnitude_bits = (int)scalar_rows[to].bits - is_signed;
    uint64_t most = UINT64_MAX >> (64 - magnitude_bits);
    if (isnan(value) || value >= ldexp(1, magnitude_bits))
        return (Number){isnan(value) ? 0 : most};
    if (value <= (is_signed ? -ldexp(1, magnitude_bits) : 0))
        return (Number){is_signed ? ~most : 0};
    return (Number){is_signed ? (uint64_t)(int64_t)value : (uint64_t)value};
}

Number convert_number(Number n, enum scalar from, enum scalar to)
{
    bool is_real = scalar_is(from, REAL);
    if (to == S_BOOL)
        return (Number){is_real ? n.real != 0 : n.bits != 0};
    if (!scalar_is(to, REAL))
        return is_real ? saturated_integer(n.real, to) : wrapped(n.bits, to);
    /* A `long double` holds any integer exactly, so that it is rounded only once. */
    long double exact =
        scalar_is(from, SIGNED) ? (long double)(int64_t)n.bits : (long double)n.bits;
    if (!is_real)
        n.real = constant_width(to) == 32 ? (float)exact : (double)exact;
    return (Number){.real = rounded(n.real, constant_width(to))};
}

static bool compares(unsigned operator, int order, bool is_unordered)
{
    if (is_unordered || operator == TOKEN_UNEQUAL)
        return operator == TOKEN_UNEQUAL && (order || is_unordered);
    if (!order)
        return operator != '<' && operator != '>';
    return order < 0 ? operator == '<' || operator == TOKEN_AT_MOST
                     : operator == '>' || operator == TOKEN_AT_LEAST;
}

static double apply_to_reals(unsigned operator, double a, double b)
{
    if (operator == '+' || operator == '-')
        return operator == '+' ? a + b : a - b;
    if (operator == '%')
        return fmod(a, b);
    return operator == '*' ? a * b : a / b;
}

static uint64_t divide(unsigned operator, bool is_signed, uint64_t a, uint64_t b)
{
    if (!b)
        return UINT64_MAX;
    uint64_t quotient = a / b;
    if (is_signed)
        quotient = b == UINT64_MAX ? -a : (uint64_t)((int64_t)a / (int64_t)b);
    return operator == '/' ? quotient : a - quotient * b;
}

Number apply_operator(unsigned operator, enum scalar scalar, Number x, Number y)
{
    bool is_real = scalar_is(scalar, REAL);
    bool is_signed = scalar_is(scalar, SIGNED);
    uint64_t a = x.bits;
    uint64_t b = y.bits;
    unsigned shift = b & (scalar_rows[scalar].bits - 1);
    int precedence = binary_precedence(operator);
    int order = is_signed ? ORDER((int64_t)a, (int64_t)b) : ORDER(a, b);
    if (precedence == binary_precedence('<') || precedence == binary_precedence(TOKEN_EQUAL))
        return (Number){compares(operator, is_real ? ORDER(x.real, y.real) : order,
                                 is_real && isunordered(x.real, y.real))};
    if (is_real)
        return (Number){
            .real = rounded(apply_to_reals(operator, x.real, y.real), constant_width(scalar))};
    // clang-format off
    switch (operator) {
    case '+': return wrapped(a + b, scalar);
    case '-': return wrapped(a - b, scalar);
    case '*': return wrapped(a * b, scalar);
    case '&': case TOKEN_AND: return (Number){a & b};
    case '|': case TOKEN_OR: return (Number){a | b};
    case '^': return (Number){a ^ b};
    case TOKEN_SHIFT_LEFT: return wrapped(a << shift, scalar);
    case TOKEN_SHIFT_RIGHT: return (Number){is_signed ? (uint64_t)((int64_t)a >> shift) : a >> shift};
    default: return wrapped(divide(operator, is_signed, a, b), scalar);
    }
    // clang-format on
}

static Number apply_unary(unsigned operator, enum scalar scalar, Number x)
{
    if (operator == '!' || operator == '+')
        return (Number){operator == '!' ? !x.bits : x.bits};
    return scalar_is(scalar, REAL) ? (Number){.real = -x.real}
                                   : wrapped(~x.bits + (operator == '-'), scalar);
}

/* Only those of integers and literals, which an array's length or a literal's precision needs. */
static bool apply_intrinsic(Expr e, const Number *x, Number *out)
{
    enum scalar scalar = e->type->scalar;
    const char *name = e->intrinsic->name;
    if (scalar_is(scalar, REAL) && scalar != S_LITERAL_FLOAT)
        return false;
    if (e->intrinsic->fold)
        out->real = e->intrinsic->fold(x[0].real);
    else if (same_text(name, "min") || same_text(name, "max"))
        *out = x[apply_operator(name[1] == 'i' ? '>' : '<', scalar, x[0], x[1]).bits];
    else if (same_text(name, "abs"))
        *out = apply_operator('<', scalar, x[0], (Number){0}).bits ? apply_unary('-', scalar, x[0])
                                                                   : x[0];
    else
        return false;
    return true;
}

static bool fold_lane(Expr e, const Number *const *operands, unsigned i, Number *out)
{
    Number x[3] = {0};
    enum scalar scalar = e->operands.at[0]->type->scalar;
    for (size_t k = 0; e->kind != E_LANES && k < MIN(e->operands.count, 3); k++)
        x[k] = operands[k][MIN(i, lanes_of(e->operands.at[k]->type) - 1)];
    // clang-format off
    switch (e->kind) {
    case E_LANES: *out = operands[0][e->lanes[i]]; return true;
    case E_CONVERT: *out = convert_number(x[0], scalar, e->type->scalar); return true;
    case E_UNARY: *out = apply_unary(e->operator, scalar, x[0]); return true;
    case E_BINARY: case E_SHORT_CIRCUIT: *out = apply_operator(e->operator, scalar, x[0], x[1]); return true;
    case E_CHOICE: case E_SELECT: *out = x[x[0].bits ? 1 : 2]; return true;
    case E_SEQUENCE: *out = x[1]; return true;
    case E_INTRINSIC: return apply_intrinsic(e, x, out);
    default: return false;
    }
    // clang-format on
}

static const Number *fold_leaves(struct checker *c, Expr e, const Number *const *operands)
{
    uint64_t count = e->type->leaves;
    bool is_splat = e->kind == E_FLAT_CAST && e->operands.at[0]->type->leaves == 1;
    if (count > (is_splat ? MAX_LANES * MAX_LANES : MAX_FOLDED_LEAVES) ||
        e->type->holds_bit_fields || e->type->holds_objects)
        return NULL;
    c->steps += count / 4;
    Number *leaves = NEW(c->arena, Number, count + 1);
    for (uint64_t i = 0, source = 0, at = 0; i < count; i++, at += !is_splat) {
        for (; at == e->operands.at[source]->type->leaves; at = 0)
            source++;
        leaves[i] =
            convert_number(operands[source][at], leaf_at(e->operands.at[source]->type, at)->scalar,
                           leaf_at(e->type, i)->scalar);
    }
    return leaves;
}

const Number *fold_with(struct checker *c, Expr e, const Number *const *operands)
{
    if (e->kind == E_MEMBER)
        return operands[0] + e->member->first_leaf;
    if (e->kind == E_INDEX) {
        uint64_t index = operands[1]->bits;
        return index < e->operands.at[0]->type->leaves / MAX(e->type->leaves, 1)
                   ? operands[0] + index * e->type->leaves
                   : NULL;
    }
    if (e->kind == E_LIST || e->kind == E_FLAT_CAST)
        return fold_leaves(c, e, operands);
    if (!has_lanes(e->type) || !e->operands.count)
        return NULL;
    EACH (operand, e->operands)
        if (!has_lanes((*operand)->type))
            return NULL;
    Number *lanes = NEW(c->arena, Number, lanes_of(e->type));
    for (unsigned i = 0; i < lanes_of(e->type); i++)
        if (!fold_lane(e, operands, i, &lanes[i]))
            return NULL;
    return lanes;
}

Expr folded(struct checker *c, struct expr *e)
{
    /* What is not evaluated need not be constant. */
    Expr first = e->operands.count ? e->operands.at[0] : NULL;
    if (e->kind == E_SHORT_CIRCUIT && first->value &&
        first->value->bits == (e->operator == TOKEN_OR))
        e->value = first->value;
    if (e->kind == E_CHOICE && first->value)
        e->value = e->operands.at[first->value->bits ? 1 : 2]->value;
    EACH (operand, e->operands)
        if (!(*operand)->value)
            return e;
    const Number **values = NEW(c->arena, const Number *, e->operands.count);
    for (size_t i = 0; i < e->operands.count; i++)
        values[i] = e->operands.at[i]->value;
    e->value = e->value ? e->value : fold_with(c, e, values);
    note_stray_shifts(c, e);
    return e;
}
