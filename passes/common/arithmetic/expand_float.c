/* Floating-point functions that work lane by lane. */
#include "common/arithmetic/expand_intrinsics.h"

#include "common/arithmetic/float_parts.h"
#include "common/reserved.h"

#include <math.h>

typedef const struct expansion_site *Site;

Value times(struct pass *p, Value value, double factor)
{
    return float_mul(p, value, real(LLVMTypeOf(value), factor));
}

Value is(struct pass *p, Value value, LLVMRealPredicate predicate, double constant)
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

static Value factor_of(Site s)
{
    return real(s->type, constants[s->variant]);
}

static Value exponential(struct pass *p, Site s)
{
    return apply(p, "llvm.exp2", LIST(float_mul(p, factor_of(s), s->a)));
}

static Value logarithm(struct pass *p, Site s)
{
    return float_mul(p, factor_of(s), apply(p, "llvm.log2", LIST(s->a)));
}

/* HLSL's, which is for a positive base. */
static Value power(struct pass *p, Site s)
{
    return apply(p, "llvm.exp2", LIST(float_mul(p, apply(p, "llvm.log2", LIST(s->a)), s->b)));
}

static Value approximation(struct pass *p, const char *name, Value a, Value b)
{
    Value call = call_reserved(p, name, LLVMTypeOf(a), LIST(a, b));
    describe_reserved(call);
    return call;
}

Value magnitude(struct pass *p, Value value)
{
    return apply(p, "llvm.fabs", LIST(value));
}

static Value has_sign(struct pass *p, Value value)
{
    return compare_to(p, LLVMIntSLT, as_integer(p, value), 0);
}

static Value is_whole(struct pass *p, Value value)
{
    return float_compare(p, LLVMRealOEQ, apply(p, "llvm.trunc", LIST(value)), value);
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
    if (!result)
        return one;
    return exponent < 0 ? float_div(p, one, result) : result;
}

/* A power that takes no logarithm; else null. */
static Value simple_power(struct pass *p, Site s)
{
    enum { MAX_FACTORS = 16 };
    if (!LLVMIsAConstant(s->b))
        return NULL;
    for (int exponent = -1; exponent <= MAX_FACTORS; exponent++)
        if (s->b == real(s->type, exponent))
            return constant_power(p, s->a, exponent);
    if (s->b != real(s->type, 0.5))
        return NULL;
    Value root = magnitude(p, apply(p, "llvm.sqrt", LIST(s->a)));
    return choose(p, is(p, s->a, LLVMRealOEQ, -INFINITY), real(s->type, INFINITY), root);
}

/* Squares the base once for each of so many bits of the exponent's size. */
static Value repeated_product(struct pass *p, Value base, Value exponent, unsigned bits)
{
    Value one = real(LLVMTypeOf(base), 1);
    Value is_inverse = compare_to(p, LLVMIntSLT, exponent, 0);
    Value count = negated_if(p, is_inverse, exponent);
    Value result = one;
    for (unsigned bit = 0; bit < bits; bit++) {
        Value factor = with_constant(p, LLVMAnd, with_constant(p, LLVMLShr, count, bit), 1);
        base = bit ? float_mul(p, base, base) : base;
        result = choose(p, compare_to(p, LLVMIntNE, factor, 0), float_mul(p, result, base), result);
    }
    return choose(p, is_inverse, float_div(p, one, result), result);
}

/* For a base without a sign. C's programs count on small whole powers of doubles being exact. */
static Value positive_power(struct pass *p, Value base, Value exponent)
{
    enum { SMALL_BITS = 6 };
    Type type = LLVMTypeOf(base);
    Value general = approximation(p, "pow", base, exponent);
    if (scalar_of(type) != p->f64)
        return general;
    Value is_small = is(p, magnitude(p, exponent), LLVMRealOLT, 1 << SMALL_BITS);
    Value count = convert(p, LLVMFPToSI, choose(p, is_small, exponent, real(type, 0)),
                          with_lanes_of(type, p->i32));
    Value is_count = float_compare(p, LLVMRealOEQ, convert(p, LLVMSIToFP, count, type), exponent);
    return choose(p, is_count, repeated_product(p, base, count, SMALL_BITS), general);
}

/* C's. Vulkan does not say what its own gives for a base of 0, so that too is done here. */
static Value exact_power(struct pass *p, Site s)
{
    Value simple = simple_power(p, s);
    if (simple)
        return simple;
    Value base = magnitude(p, s->a);
    Value one = real(s->type, 1);
    Value at_zero = choose(p, is(p, s->b, LLVMRealOLT, 0), real(s->type, INFINITY),
                           choose(p, is(p, s->b, LLVMRealOGT, 0), real(s->type, 0), s->b));
    Value size = positive_power(p, base, s->b);
    size = choose(p, is(p, base, LLVMRealOEQ, 0), at_zero, size);
    size = choose(p, is(p, base, LLVMRealOEQ, 1), one, size);
    Value is_integer = is_whole(p, s->b);
    Value is_odd =
        bit_and(p, is_integer, LLVMBuildNot(p->builder, is_whole(p, times(p, s->b, 0.5)), ""));
    Value result = choose(p, is_odd, apply(p, "llvm.copysign", LIST(size, s->a)), size);
    Value is_negative = bit_and(p, is(p, s->a, LLVMRealOLT, 0), is(p, base, LLVMRealOLT, INFINITY));
    Value has_no_value = bit_or(p, float_compare(p, LLVMRealUNO, s->a, s->b),
                                bit_and(p, is_negative, LLVMBuildNot(p->builder, is_integer, "")));
    result = choose(p, has_no_value, real(s->type, NAN), result);
    return choose(p, bit_or(p, is(p, s->b, LLVMRealOEQ, 0), is(p, s->a, LLVMRealOEQ, 1)), one,
                  result);
}

/* A float could not tell whether a large exponent is odd. */
static Value integer_power(struct pass *p, Site s)
{
    if (is_constant_int(s->b))
        return constant_power(p, s->a, (int32_t)LLVMConstIntGetSExtValue(s->b));
    if (scalar_of(s->type) == p->f64)
        return repeated_product(p, s->a, s->b, integer_width(LLVMTypeOf(s->b)));
    Value exponent = splat(p, s->type, convert(p, LLVMSIToFP, s->b, scalar_of(s->type)));
    Value size = apply(p, "llvm.pow", LIST(apply(p, "llvm.fabs", LIST(s->a)), exponent));
    return choose(p, resize(p, s->b, p->i1), apply(p, "llvm.copysign", LIST(size, s->a)), size);
}

/* The exponent is changed in the bits, since a driver may merge a chain of factors into one that
 * overflows. One product then takes the result beyond the normal numbers. */
static Value load_exponent(struct pass *p, Site s)
{
    unsigned fraction = format_of(s->a).fraction;
    int64_t bias = format_of(s->a).bias;
    int64_t infinite = 2 * bias + 1;
    Type words = with_lanes_of(s->type, p->i32);
    Type wide =
        with_lanes_of(s->type, integer_type(s->type, MAX(integer_width(LLVMTypeOf(s->b)), 32)));
    Value step = resize(
        p, clamp_signed(p, resize_signed(p, s->b, wide), -2 * infinite, 2 * infinite), words);

    Value is_tiny = is(p, magnitude(p, s->a), LLVMRealOLT, ldexp(1, 1 - (int)bias));
    Value scaled = choose(p, is_tiny, times(p, s->a, ldexp(1, (int)fraction)), s->a);
    Value bits = as_integer(p, scaled);
    step = choose(p, is_tiny, with_constant(p, LLVMSub, step, fraction), step);
    Value old = resize(p, with_constant(p, LLVMLShr, bits, fraction), words);
    old = with_constant(p, LLVMAnd, old, infinite);

    Value wanted = add(p, old, step);
    Value normal = clamp_signed(p, wanted, 1, infinite - 1);
    Value rest = clamp_signed(p, sub(p, wanted, normal), -2 - (int64_t)fraction, 1);
    Value change = resize(p, sub(p, normal, old), LLVMTypeOf(bits));
    Value factor = resize(p, with_constant(p, LLVMAdd, rest, bias), LLVMTypeOf(bits));
    Value result =
        float_mul(p, bitcast(p, add(p, bits, with_constant(p, LLVMShl, change, fraction)), s->type),
                  bitcast(p, with_constant(p, LLVMShl, factor, fraction), s->type));
    Value is_special =
        bit_or(p, compare_to(p, LLVMIntEQ, old, 0), compare_to(p, LLVMIntEQ, old, infinite));
    return choose(p, is_special, scaled, result);
}

/* HLSL's, as DXC computes it. */
static Value arc_tangent(struct pass *p, Site s)
{
    Value angle = apply(p, "llvm.atan", LIST(float_div(p, s->a, s->b)));
    Value is_below = is(p, s->a, LLVMRealOLT, 0);
    Value half_turn = choose(p, is_below, real(s->type, -M_PI), real(s->type, M_PI));
    angle = choose(p, is(p, s->b, LLVMRealOLT, 0), float_add(p, angle, half_turn), angle);
    return choose(p, is(p, s->b, LLVMRealOEQ, 0), times(p, half_turn, 0.5), angle);
}

/* C's, in which zeros and infinities have a direction too. */
static Value exact_arc_tangent(struct pass *p, Site s)
{
    Value rise = magnitude(p, s->a);
    Value run = magnitude(p, s->b);
    Value angle = apply(p, "llvm.atan", LIST(float_div(p, rise, run)));
    angle = choose(p, is(p, run, LLVMRealOEQ, 0), real(s->type, M_PI_2), angle);
    angle = choose(p, float_compare(p, LLVMRealOEQ, rise, run), real(s->type, M_PI_4), angle);
    angle = choose(p, is(p, rise, LLVMRealOEQ, 0), real(s->type, 0), angle);
    angle = choose(p, has_sign(p, s->b), float_sub(p, real(s->type, M_PI), angle), angle);
    return choose(p, float_compare(p, LLVMRealUNO, s->a, s->b), real(s->type, NAN),
                  apply(p, "llvm.copysign", LIST(angle, s->a)));
}

static Value sign_bit(struct pass *p, Type integers)
{
    return with_constant(p, LLVMShl, integer(integers, 1), integer_width(integers) - 1);
}

static Value copy_sign(struct pass *p, Site s)
{
    Value bits = as_integer(p, s->a);
    Value mask = sign_bit(p, LLVMTypeOf(bits));
    Value size = bit_and(p, bits, with_constant(p, LLVMSub, mask, 1));
    return bitcast(p, bit_or(p, size, bit_and(p, as_integer(p, s->b), mask)), s->type);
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

static Value round_to_integer(struct pass *p, Site s)
{
    Value whole = apply(p, s->variant ? "llvm.round" : "llvm.roundeven", LIST(s->a));
    return convert(p, LLVMFPToSI, whole, s->type);
}

/* Unlike in `maxnum` and `minnum`, -0 is less than 0. */
static Value extreme_number(struct pass *p, Site s)
{
    Value extreme = apply(p, s->variant ? "llvm.maxnum" : "llvm.minnum", LIST(s->a, s->b));
    Value of_equals = choose(p, has_sign(p, s->variant ? s->a : s->b), s->b, s->a);
    return choose(p, float_compare(p, LLVMRealOEQ, s->a, s->b), of_equals, extreme);
}

static Value extreme_or_nan(struct pass *p, Site s)
{
    return choose(p, float_compare(p, LLVMRealUNO, s->a, s->b), real(s->type, NAN),
                  extreme_number(p, s));
}

static Value clamp(struct pass *p, Site s)
{
    if (!s->b && !targets_dxil(p))
        return apply(p, "nclamp", LIST(s->a, real(s->type, 0), real(s->type, 1)));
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

static Value is_less(struct pass *p, Value a, Value b)
{
    return is_float(LLVMTypeOf(a)) ? float_compare(p, LLVMRealOLT, a, b)
                                   : compare(p, LLVMIntSLT, a, b);
}

static Value sign(struct pass *p, Site s)
{
    Value zero = LLVMConstNull(LLVMTypeOf(s->a));
    Value above = is_less(p, zero, s->a);
    Value below = is_less(p, s->a, zero);
    above = resize(p, above, s->type);
    return sub(p, above, resize(p, below, s->type));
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
    {"pow", power, 0},
    {"llvm.pow", exact_power, 0},
    {"llvm.powi", integer_power, 0},
    {"llvm.ldexp", load_exponent, 0},
    {"atan2", arc_tangent, 0},
    {"llvm.atan2", exact_arc_tangent, 0},
    {"llvm.copysign", copy_sign, 0},
    {"llvm.rint", round_to_even, 0},
    {"llvm.nearbyint", round_to_even, 0},
    {"llvm.round", round_away, 0},
    {"llvm.lround", round_to_integer, true},
    {"llvm.llround", round_to_integer, true},
    {"llvm.lrint", round_to_integer, false},
    {"llvm.llrint", round_to_integer, false},
    {"llvm.maximumnum", extreme_number, true},
    {"llvm.minimumnum", extreme_number, false},
    {"llvm.maximum", extreme_or_nan, true},
    {"llvm.minimum", extreme_or_nan, false},
    {"llvm.sincos", sine_and_cosine, 0},
    {"llvm.modf", fraction_and_whole, 0},
    {"llvm.fptosi.sat", saturating_conversion, LLVMFPToSI},
    {"llvm.fptoui.sat", saturating_conversion, LLVMFPToUI},
    {"llvm.canonicalize", unchanged, 0},
    {"degrees", scale, DEGREES},
    {"radians", scale, RADIANS},
    {"nclamp", clamp, 0},
    {"saturate", clamp, 0},
    {"lerp", interpolate, 0},
    {"step", step, 0},
    {"sign", sign, 0},
};

Value fold_beyond_domain(struct pass *p, Value call)
{
    static const struct {
        const char *name;
        double (*compute)(double);
    } functions[] = {{"llvm.log2", log2}, {"llvm.asin", asin}, {"llvm.acos", acos}};
    __typeof__(&*functions) row = ROW_FOR(p, functions, call);
    if (!row || !LLVMIsAConstantFP(operand(call, 0)))
        return NULL;
    double result = row->compute(LLVMConstRealGetDouble(operand(call, 0), &(LLVMBool){0}));
    return real(LLVMTypeOf(call), isnan(result) ? NAN : result);
}

const struct expansion *float_expansion(struct pass *p, Value call)
{
    return ROW_FOR(p, expansions, call);
}
