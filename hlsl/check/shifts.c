/* Constant shifts by a count out of range. A shift uses the low bits of its count, except where DXC
 * evaluates the expression as a constant: there a negative count shifts the other way, and one that
 * is too large is the largest that fits. */
#include "hlsl/check/checker.h"

bool is_shift(unsigned operator)
{
    return operator == TOKEN_SHIFT_LEFT || operator == TOKEN_SHIFT_RIGHT;
}

static bool is_scalar_shift(Expr e)
{
    return e->kind == E_BINARY && is_shift(e->operator) && e->type->kind == TYPE_SCALAR;
}

static Number clamped_shift(Expr e, Number shifted, Number count)
{
    enum scalar scalar = e->type->scalar;
    bool is_reversed = scalar_is(scalar, SIGNED) && (int64_t)count.bits < 0;
    bool goes_left = (e->operator == TOKEN_SHIFT_LEFT) != is_reversed;
    uint64_t distance = is_reversed ? -count.bits : count.bits;
    return apply_operator(goes_left ? TOKEN_SHIFT_LEFT : TOKEN_SHIFT_RIGHT, scalar, shifted,
                          (Number){MIN(distance, scalar_rows[scalar].bits - 1U)});
}

static const Number *clamped_value(struct checker *c, Expr e)
{
    if (!e->has_stray_shift)
        return e->value;
    if (e->kind == E_CHOICE) {
        Expr chosen = e->operands.at[clamped_value(c, e->operands.at[0])->bits ? 1 : 2];
        return chosen->value ? clamped_value(c, chosen) : e->value;
    }
    const Number **operands = NEW(c->arena, const Number *, e->operands.count);
    for (size_t i = 0; i < e->operands.count; i++)
        if (!(operands[i] = clamped_value(c, e->operands.at[i])))
            return e->value;
    c->steps += e->operands.count;
    if (!is_scalar_shift(e)) {
        const Number *value = fold_with(c, e, operands);
        return value ? value : e->value;
    }
    Number *result = NEW(c->arena, Number, 1);
    *result = clamped_shift(e, *operands[0], *operands[1]);
    return result;
}

void note_stray_shifts(struct checker *c, struct expr *e)
{
    /* DXC evaluates neither of these as a constant. */
    if (!e->value || e->kind == E_INTRINSIC ||
        (e->kind == E_BINARY && e->type->kind != TYPE_SCALAR && e->type->kind != TYPE_ENUM))
        return;
    EACH (operand, e->operands)
        e->has_stray_shift |= (*operand)->has_stray_shift;
    /* For SPIR-V it evaluates every cast and constructor of a constant. */
    if (c->s->is_for_vulkan && has_lanes(e->type) && (e->kind == E_CONVERT || e->kind == E_LIST)) {
        e->value = clamped_value(c, e);
        e->has_stray_shift = false;
    }
    if (!is_scalar_shift(e))
        return;
    Number clamped = clamped_shift(e, *e->operands.at[0]->value, *e->operands.at[1]->value);
    if (clamped.bits == e->value->bits)
        return;
    e->has_stray_shift = true;
    if (!c->frame.is_in_instance)
        caution(
            c->s, WARN_SHIFT_COUNT, e->at,
            "the count of this shift is out of range, so its result depends on where it stands");
}

Expr with_clamped_shifts(struct checker *c, Expr e)
{
    if (!e->has_stray_shift)
        return e;
    struct expr *copy = NEW(c->arena, struct expr, 1);
    *copy = *e;
    copy->value = clamped_value(c, e);
    copy->has_stray_shift = false;
    return copy;
}
