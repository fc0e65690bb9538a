/* Intrinsics that work lane by lane. Where the targets have different formulas in DXC, so they have
 * here. */
#include "hlsl/lower/intrinsics.h"

#include <math.h>

static Value less(struct site *s, Value a, Value b)
{
    return apply_binary(s->l, '<', s->scalar, a, b);
}

Value lower_scale_angle(struct site *s)
{
    return float_mul(s->p, s->a[0], real(s->type, *s->word == 'd' ? 180 / M_PI : M_PI / 180));
}

Value lower_saturate(struct site *s)
{
    if (!LLVMIsAConstant(s->a[0]))
        return lower_by_operation(s);
    return APPLY(s, "llvm.minnum", APPLY(s, "llvm.maxnum", s->a[0], real(s->type, 0)),
                 real(s->type, 1));
}

Value lower_reciprocal(struct site *s)
{
    return float_div(s->p, real(s->type, 1), s->a[0]);
}

/* Null unless the exponent is a small whole constant, by the measure of DXC and FXC. */
static Value multiplied_out(struct site *s, Value base, Value exponent)
{
    Value first = LLVMIsAConstant(exponent) ? lane(s->p, exponent, 0) : NULL;
    if (!first || !LLVMIsAConstantFP(first) || spread(s, first, exponent) != exponent)
        return NULL;
    double power = LLVMConstRealGetDouble(first, &(LLVMBool){0});
    if (power != trunc(power) || fabs(power) > INT32_MAX ||
        (power != 2 && s->l->s->version > HLSL_2016))
        return NULL;
    unsigned bits = (unsigned)fabs(power);
    int products = bits ? 30 - __builtin_clz(bits) + __builtin_popcount(bits) : 0;
    if (products > (int)lane_count(LLVMTypeOf(base)) * (power < 0 ? 1 : 2) + 1)
        return NULL;
    Value result = NULL;
    for (Value square = base; bits;
         bits >>= 1, square = bits ? float_mul(s->p, square, square) : square)
        if (bits & 1)
            result = result ? float_mul(s->p, result, square) : square;
    result = result ? result : number_like(base, 1);
    return power < 0 ? float_div(s->p, number_like(base, 1), result) : result;
}

Value raise_to(struct site *s, Value base, Value exponent)
{
    Value product = s->l->s->is_for_vulkan && s->l->s->version <= HLSL_2016
                        ? NULL
                        : multiplied_out(s, base, exponent);
    return product ? product : APPLY(s, "pow", base, exponent);
}

Value lower_power(struct site *s)
{
    return raise_to(s, s->a[0], s->a[1]);
}

Value lower_float_remainder(struct site *s)
{
    if (s->l->s->is_for_vulkan)
        return binary(s->p, LLVMFRem, s->a[0], s->a[1]);
    Value quotient = float_div(s->p, s->a[0], s->a[1]);
    Value fraction = APPLY(s, "frac", APPLY(s, "llvm.fabs", quotient));
    Value is_positive =
        float_compare(s->p, LLVMRealOGE, quotient, apply_prefix(s->l, '-', quotient));
    return float_mul(s->p, choose(s->p, is_positive, fraction, apply_prefix(s->l, '-', fraction)),
                     s->a[1]);
}

Value lower_load_exponent(struct site *s)
{
    return float_mul(s->p, s->a[0], APPLY(s, "llvm.exp2", s->a[1]));
}

Value lower_step_at(struct site *s)
{
    return choose(s->p, less(s, s->a[1], s->a[0]), real(s->type, 0), real(s->type, 1));
}

Value lower_interpolate(struct site *s)
{
    if (s->l->s->is_for_vulkan)
        return APPLY(s, "lerp", s->a[0], s->a[1], s->a[2]);
    return float_add(s->p, s->a[0], float_mul(s->p, s->a[2], float_sub(s->p, s->a[1], s->a[0])));
}

Value lower_smooth_step(struct site *s)
{
    struct pass *p = s->p;
    if (s->l->s->is_for_vulkan)
        return APPLY(s, "smoothstep", s->a[0], s->a[1], s->a[2]);
    Value range = float_sub(p, s->a[1], s->a[0]);
    Value t = APPLY(s, "saturate", float_div(p, float_sub(p, s->a[2], s->a[0]), range));
    return float_mul(
        p, t, float_mul(p, t, float_sub(p, real(s->type, 3), float_mul(p, t, real(s->type, 2)))));
}

/* The fraction lies in [0.5, 1). DXC's DXIL drops its sign. */
Value lower_split_exponent(struct site *s)
{
    struct pass *p = s->p;
    Value bits = as_integer(p, s->a[0]);
    Value is_zero = float_compare(p, LLVMRealOEQ, s->a[0], real(s->type, 0));
    Value exponent = with_constant(
        p, LLVMSub, with_constant(p, LLVMAnd, with_constant(p, LLVMLShr, bits, 23), 255), 126);
    Value fraction = with_constant(
        p, LLVMOr, with_constant(p, LLVMAnd, bits, s->l->s->is_for_vulkan ? 0x807FFFFF : 0x7FFFFF),
        0x3F000000);
    give(s, 1, choose(p, is_zero, real(s->type, 0), convert(p, LLVMSIToFP, exponent, s->type)));
    return choose(p, is_zero, real(s->type, 0), bitcast(p, fraction, s->type));
}

Value lower_split_whole(struct site *s)
{
    Value whole = APPLY(s, "llvm.trunc", s->a[0]);
    give(s, 1, whole);
    return float_sub(s->p, s->a[0], whole);
}

Value lower_sine_and_cosine(struct site *s)
{
    give(s, 1, APPLY(s, "llvm.sin", s->a[0]));
    give(s, 2, APPLY(s, "llvm.cos", s->a[0]));
    return NULL;
}

Value lower_classify(struct site *s)
{
    enum { NORMAL = 0x108, FINITE = 0x1F8 };
    return operate_with(s->l, "llvm.is.fpclass", s->type,
                        LIST(s->a[0], u32(s->p, *s->word == 'n' ? NORMAL : FINITE)));
}

Value lower_magnitude(struct site *s)
{
    if (scalar_is(s->scalar, REAL))
        return APPLY(s, "llvm.fabs", s->a[0]);
    return scalar_is(s->scalar, SIGNED) ? APPLY(s, "llvm.abs", s->a[0], LLVMConstNull(s->p->i1))
                                        : s->a[0];
}

Value lower_sign_of(struct site *s)
{
    Value zero = number_like(s->a[0], 0);
    Value is_positive = resize(s->p, less(s, zero, s->a[0]), s->type);
    return sub(s->p, is_positive, resize(s->p, less(s, s->a[0], zero), s->type));
}

Value lower_clamp_between(struct site *s)
{
    if (!scalar_is(s->scalar, REAL))
        return scalar_is(s->scalar, SIGNED)
                   ? APPLY(s, "llvm.smin", APPLY(s, "llvm.smax", s->a[0], s->a[1]), s->a[2])
                   : APPLY(s, "llvm.umin", APPLY(s, "llvm.umax", s->a[0], s->a[1]), s->a[2]);
    return APPLY(s, "llvm.minnum", APPLY(s, "llvm.maxnum", s->a[0], s->a[1]), s->a[2]);
}

Value lower_multiply_add(struct site *s)
{
    if (!scalar_is(s->scalar, REAL))
        return add(s->p, mul(s->p, s->a[0], s->a[1]), s->a[2]);
    return APPLY(s, "llvm.fmuladd", s->a[0], s->a[1], s->a[2]);
}

Value lower_logic(struct site *s)
{
    if (s->count == 3)
        return choose(s->p, s->a[0], s->a[1], s->a[2]);
    return (*s->word == 'a' ? bit_and : bit_or)(s->p, s->a[0], s->a[1]);
}

Value lower_reduce_truth(struct site *s)
{
    unsigned count = lane_count(LLVMTypeOf(s->a[0]));
    if (s->l->s->is_for_vulkan && count > 1 && count <= 4)
        return lower_by_operation(s);
    Value result = lane(s->p, s->a[0], 0);
    for (unsigned i = 1; i < count; i++)
        result =
            (same_text(s->word, "all") ? bit_and : bit_or)(s->p, result, lane(s->p, s->a[0], i));
    return result;
}

Value lower_derivative(struct site *s)
{
    return APPLY(s, nth_word(s, s->l->s->is_for_vulkan), s->a[0]);
}

Value lower_filter_width(struct site *s)
{
    if (s->l->s->is_for_vulkan)
        return APPLY(s, "fwidth", s->a[0]);
    Value across = APPLY(s, "llvm.fabs", APPLY(s, "ddx.coarse", s->a[0]));
    return float_add(s->p, across, APPLY(s, "llvm.fabs", APPLY(s, "ddy.coarse", s->a[0])));
}

Value lower_clip(struct site *s)
{
    struct lowering *l = s->l;
    s->a[0] = less(s, s->a[0], number_like(s->a[0], 0));
    s->word = "any";
    s->type = s->p->i1;
    Value discards = lower_reduce_truth(s);
    if (!l->s->is_for_vulkan)
        return operate_with(l, "discard", s->p->void_type, &discards, 1);
    Block body = new_block(l);
    Block end = new_block(l);
    branch(l, discards, body, end);
    enter_block(l, body);
    operate_with(l, "discard", s->p->void_type, NULL, 0);
    fall_into(l, end);
    return NULL;
}
