/* Floating-point functions that work lane by lane. */
#include "common/expand.h"

#include <math.h>

typedef const struct expansion_site *Site;

static Value times(struct pass *p, Value value, double factor)
{
    return float_mul(p, value, real(LLVMTypeOf(value), factor));
}

static Value is(struct pass *p, Value value, LLVMRealPredicate predicate, double constant)
{
    return float_compare(p, predicate, value, real(LLVMTypeOf(value), constant));
}

enum constant { LOG2_E, LOG2_10, LN_2, LOG10_2, DEGREES, RADIANS };

static const double constants[] = {
    [LOG2_E] = M_LOG2E,         [LOG2_10] = M_LN10 / M_LN2, [LN_2] = M_LN2,
    [LOG10_2] = M_LN2 / M_LN10, [DEGREES] = 180 / M_PI,     [RADIANS] = M_PI / 180,
};

static Value scale(struct pass *p, Site s)
{
    return times(p, s->a, constants[s->variant]);
}

static Value exponential(struct pass *p, Site s)
{
    return apply(p, "llvm.exp2", LIST(scale(p, s)));
}

static Value logarithm(struct pass *p, Site s)
{
    return times(p, apply(p, "llvm.log2", LIST(s->a)), constants[s->variant]);
}

static Value power(struct pass *p, Site s)
{
    return apply(p, "llvm.exp2", LIST(float_mul(p, apply(p, "llvm.log2", LIST(s->a)), s->b)));
}

static Value constant_power(struct pass *p, Value base, int64_t exponent)
{
    Value one = real(LLVMTypeOf(base), 1);
    Value result = NULL;
    for (uint64_t bits = (uint64_t)(exponent < 0 ? -exponent : exponent); bits; bits >>= 1) {
        if (bits & 1)
            result = result ? float_mul(p, result, base) : base;
        base = bits > 1 ? float_mul(p, base, base) : base;
    }
    return !result ? one : exponent < 0 ? float_div(p, one, result) : result;
}

/* Unlike pow, it is defined for a negative base. */
static Value integer_power(struct pass *p, Site s)
{
    if (is_constant_int(s->b))
        return constant_power(p, s->a, (int32_t)LLVMConstIntGetSExtValue(s->b));
    Value exponent = splat(p, s->type, convert(p, LLVMSIToFP, s->b, scalar_of(s->type)));
    Value size = apply(p, "llvm.pow", LIST(apply(p, "llvm.fabs", LIST(s->a)), exponent));
    Value result =
        choose(p, resize(p, s->b, p->i1), apply(p, "llvm.copysign", LIST(size, s->a)), size);
    return choose(p, compare_to(p, LLVMIntEQ, s->b, 0), real(s->type, 1), result);
}

/* In two steps, as 2^n alone can overflow where the product does not. */
static Value load_exponent(struct pass *p, Site s)
{
    Value half = with_constant(p, LLVMAShr, s->b, 1);
    const Value steps[] = {half, sub(p, s->b, half)};
    Value result = s->a;
    EACH_ROW (step, steps)
        result = float_mul(p, result,
                           apply(p, "llvm.exp2", LIST(convert(p, LLVMSIToFP, *step, s->type))));
    return result;
}

static Value arc_tangent(struct pass *p, Site s)
{
    Value angle = apply(p, "llvm.atan", LIST(float_div(p, s->a, s->b)));
    Value is_below = is(p, s->a, LLVMRealOLT, 0);
    Value half_turn = choose(p, is_below, real(s->type, -M_PI), real(s->type, M_PI));
    angle = choose(p, is(p, s->b, LLVMRealOLT, 0), float_add(p, angle, half_turn), angle);
    return choose(p, is(p, s->b, LLVMRealOEQ, 0), times(p, half_turn, 0.5), angle);
}

static Value sign_bit(struct pass *p, Type integers)
{
    return with_constant(p, LLVMShl, integer(integers, 1), integer_width(integers) - 1);
}

static Value copy_sign(struct pass *p, Site s)
{
    Value size = as_integer(p, apply(p, "llvm.fabs", LIST(s->a)));
    Value sign = bit_and(p, as_integer(p, s->b), sign_bit(p, LLVMTypeOf(size)));
    return bitcast(p, bit_or(p, size, sign), s->type);
}

static Value round_to_even(struct pass *p, Site s)
{
    return apply(p, "llvm.roundeven", LIST(s->a));
}

static Value round_away(struct pass *p, Site s)
{
    Value whole = apply(p, "llvm.trunc", LIST(s->a));
    Value rest = apply(p, "llvm.fabs", LIST(float_sub(p, s->a, whole)));
    Value away = float_add(p, whole, apply(p, "llvm.copysign", LIST(real(s->type, 1), s->a)));
    return choose(p, is(p, rest, LLVMRealOGE, 0.5), away, whole);
}

static Value extreme_number(struct pass *p, Site s)
{
    return apply(p, s->variant ? "llvm.maxnum" : "llvm.minnum", LIST(s->a, s->b));
}

static Value extreme_or_nan(struct pass *p, Site s)
{
    return choose(p, float_compare(p, LLVMRealUNO, s->a, s->b), real(s->type, NAN),
                  extreme_number(p, s));
}

static Value clamp(struct pass *p, Site s)
{
    Value raised = apply(p, "llvm.maxnum", LIST(s->a, s->b ? s->b : real(s->type, 0)));
    return apply(p, "llvm.minnum", LIST(raised, s->c ? s->c : real(s->type, 1)));
}

static Value interpolate(struct pass *p, Site s)
{
    return float_add(p, s->a, float_mul(p, s->c, float_sub(p, s->b, s->a)));
}

static Value step(struct pass *p, Site s)
{
    return choose(p, float_compare(p, LLVMRealOLT, s->b, s->a), real(s->type, 0), real(s->type, 1));
}

static Value sign(struct pass *p, Site s)
{
    bool of_float = is_float(LLVMTypeOf(s->a));
    Value above = of_float ? is(p, s->a, LLVMRealOGT, 0) : compare_to(p, LLVMIntSGT, s->a, 0);
    Value below = of_float ? is(p, s->a, LLVMRealOLT, 0) : compare_to(p, LLVMIntSLT, s->a, 0);
    return sub(p, resize(p, above, s->type), resize(p, below, s->type));
}

static Value sine_and_cosine(struct pass *p, Site s)
{
    return from_members(p, s->type,
                        LIST(apply(p, "llvm.sin", LIST(s->a)), apply(p, "llvm.cos", LIST(s->a))));
}

static Value fraction_and_whole(struct pass *p, Site s)
{
    Value whole = apply(p, "llvm.trunc", LIST(s->a));
    Value fraction = choose(p, float_compare(p, LLVMRealOEQ, s->a, whole),
                            real(LLVMTypeOf(whole), 0), float_sub(p, s->a, whole));
    return from_members(p, s->type, LIST(apply(p, "llvm.copysign", LIST(fraction, s->a)), whole));
}

static Value saturating_conversion(struct pass *p, Site s)
{
    bool is_signed = s->variant == LLVMFPToSI;
    double limit = ldexp(1, (int)integer_width(s->type) - is_signed);
    Value lowest = is_signed ? sign_bit(p, s->type) : integer(s->type, 0);
    Value result = convert(p, s->variant, s->a, s->type);
    result = choose(p, is(p, s->a, LLVMRealOLE, is_signed ? -limit : 0), lowest, result);
    result =
        choose(p, is(p, s->a, LLVMRealOGE, limit), with_constant(p, LLVMXor, lowest, -1), result);
    return choose(p, float_compare(p, LLVMRealUNO, s->a, s->a), integer(s->type, 0), result);
}

/* The bits of llvm.is.fpclass's mask. Negative classes mirror the positive ones. */
enum {
    SIGNALING_NAN = 1,
    QUIET_NAN = 2,
    NEGATIVE_INFINITY = 4,
    POSITIVE_ZERO = 64,
    POSITIVE_INFINITY = 512
};

static Value in_range(struct pass *p, Value bits, Value first, Value end)
{
    return compare(p, LLVMIntULT, sub(p, bits, first), sub(p, end, first));
}

static Value test_class(struct pass *p, Site s)
{
    unsigned mask = s->variant ? (unsigned)s->variant : constant_u32(s->b);
    Value bits = as_integer(p, s->a);
    Type type = LLVMTypeOf(bits);
    Value sign = sign_bit(p, type);
    Value size = bit_and(p, bits, with_constant(p, LLVMSub, sign, 1));
    Value infinity = as_integer(p, real(LLVMTypeOf(s->a), INFINITY));
    Value least_normal = bit_and(p, infinity, sub(p, integer(type, 0), infinity));
    /* Where zero, subnormal, normal, infinite, signaling and quiet values start. */
    const Value starts[] = {integer(type, 0),
                            integer(type, 1),
                            least_normal,
                            infinity,
                            with_constant(p, LLVMAdd, infinity, 1),
                            add(p, infinity, with_constant(p, LLVMLShr, least_normal, 1)),
                            sign};
    Value result = integer(s->type, 0);
    for (unsigned i = 0; i + 1 < COUNT(starts); i++) {
        bool positive = mask & (i < 4 ? POSITIVE_ZERO << i : SIGNALING_NAN << (i - 4));
        bool negative = i < 4 ? mask & (POSITIVE_ZERO >> 1 >> i) : positive;
        Value tested = positive == negative ? size : positive ? bits : bit_xor(p, bits, sign);
        if (positive || negative)
            result = bit_or(p, result, in_range(p, tested, starts[i], starts[i + 1]));
    }
    return result;
}

static Value unchanged(struct pass *p, Site s)
{
    (void)p;
    return s->a;
}

static const struct expansion expansions[] = {
    {"llvm.exp", exponential, LOG2_E},
    {"llvm.exp10", exponential, LOG2_10},
    {"llvm.log", logarithm, LN_2},
    {"llvm.log10", logarithm, LOG10_2},
    {"llvm.pow", power, 0},
    {"llvm.powi", integer_power, 0},
    {"llvm.ldexp", load_exponent, 0},
    {"llvm.atan2", arc_tangent, 0},
    {"llvm.copysign", copy_sign, 0},
    {"llvm.rint", round_to_even, 0},
    {"llvm.nearbyint", round_to_even, 0},
    {"llvm.round", round_away, 0},
    {"llvm.maximumnum", extreme_number, true},
    {"llvm.minimumnum", extreme_number, false},
    {"llvm.maximum", extreme_or_nan, true},
    {"llvm.minimum", extreme_or_nan, false},
    {"llvm.sincos", sine_and_cosine, 0},
    {"llvm.modf", fraction_and_whole, 0},
    {"llvm.fptosi.sat", saturating_conversion, LLVMFPToSI},
    {"llvm.fptoui.sat", saturating_conversion, LLVMFPToUI},
    {"llvm.is.fpclass", test_class, 0},
    {"llvm.canonicalize", unchanged, 0},
    {"isnan", test_class, SIGNALING_NAN | QUIET_NAN},
    {"isinf", test_class, NEGATIVE_INFINITY | POSITIVE_INFINITY},
    {"degrees", scale, DEGREES},
    {"radians", scale, RADIANS},
    {"nclamp", clamp, 0},
    {"saturate", clamp, 0},
    {"lerp", interpolate, 0},
    {"step", step, 0},
    {"sign", sign, 0},
};

const struct expansion *float_expansion(struct pass *p, Value call)
{
    return ROW_FOR(p, expansions, call);
}
