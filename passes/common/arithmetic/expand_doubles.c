/* The transcendental functions on doubles, which both targets have for floats only. Each brings
 * its argument near 0 and sums a Taylor series there. */
#include "common/arithmetic/expand_intrinsics.h"
#include "common/arithmetic/float_parts.h"

#include <math.h>

typedef const struct expansion_site *Site;

static Value plus(struct pass *p, Value x, double constant)
{
    return float_add(p, x, real(LLVMTypeOf(x), constant));
}

static Value over(struct pass *p, double constant, Value x)
{
    return float_div(p, real(LLVMTypeOf(x), constant), x);
}

static Value flipped_if(struct pass *p, Value condition, Value x)
{
    Value bits = as_integer(p, x);
    Value sign = with_constant(p, LLVMShl, resize(p, condition, LLVMTypeOf(bits)), 63);
    return bitcast(p, bit_xor(p, bits, sign), LLVMTypeOf(x));
}

static double factorial(unsigned n)
{
    double product = 1;
    for (; n; n--)
        product *= n;
    return product;
}

static double itself(unsigned n)
{
    return n;
}

/* The sum of x^n / divisor(first + n * step), for n from 0 up to where that passes `last`. */
struct series {
    double (*divisor)(unsigned);
    unsigned first, step, last;
};

static Value sum(struct pass *p, Value x, struct series series)
{
    Type type = LLVMTypeOf(x);
    Value total = real(type, 1 / series.divisor(series.last));
    for (unsigned n = series.last; n > series.first; n -= series.step)
        total = plus(p, float_mul(p, total, x), 1 / series.divisor(n - series.step));
    return total;
}

static Value negated_square(struct pass *p, Value x)
{
    return float_mul(p, x, times(p, x, -1));
}

/* e^x - 1, for |x| up to 0.35. */
static Value small_growth(struct pass *p, Value x)
{
    return float_mul(p, x, sum(p, x, (struct series){factorial, 1, 1, 14}));
}

enum base { BASE_2, BASE_E, BASE_10 };

static const struct {
    double logarithm; /* The natural one. */
    double high, low; /* Their sum is the logarithm of 2. Multiples of the first are exact. */
} bases[] = {
    [BASE_2] = {M_LN2, 1, 0},
    [BASE_E] = {1, 0x1.62e42feep-1, 0x1.a39ef35793c76p-33},
    [BASE_10] = {M_LN10, 0x1.34413508p-2, 0x1.f79fef311f12bp-34},
};

static Value exponential(struct pass *p, Site s)
{
    enum { BEYOND_RANGE = 1100, OFFSET = 4096 };
    __typeof__(&*bases) base = &bases[s->variant];
    Value x = apply(p, "llvm.maxnum", LIST(s->a, real(s->type, -BEYOND_RANGE)));
    x = apply(p, "llvm.minnum", LIST(x, real(s->type, BEYOND_RANGE)));
    /* A conversion rounds down only what is positive. */
    Value raised = plus(p, times(p, x, base->logarithm / M_LN2), OFFSET + 0.5);
    Value doublings = convert(p, LLVMFPToSI, raised, with_lanes_of(s->type, p->i32));
    doublings = with_constant(p, LLVMSub, doublings, OFFSET);
    Value whole = convert(p, LLVMSIToFP, doublings, s->type);
    x = float_sub(p, x, times(p, whole, base->high));
    x = float_sub(p, x, times(p, whole, base->low));
    Value near_one = plus(p, small_growth(p, times(p, x, base->logarithm)), 1);
    return choose(p, is(p, s->a, LLVMRealUNO, 0), s->a,
                  apply(p, "llvm.ldexp", LIST(near_one, doublings)));
}

/* The logarithm of m is twice the area tangent of (m - 1) / (m + 1). */
static Value logarithm(struct pass *p, Site s)
{
    __typeof__(&*bases) base = &bases[s->variant];
    Type members[] = {s->type, with_lanes_of(s->type, p->i32)};
    Value pair = call_intrinsic(p, "llvm.frexp",
                                LLVMStructTypeInContext(p->context, members, 2, false), LIST(s->a));
    Value m = member(p, pair, 0);
    Value is_small = is(p, m, LLVMRealOLT, M_SQRT1_2);
    m = choose(p, is_small, times(p, m, 2), m);
    Value doublings = sub(p, member(p, pair, 1), resize(p, is_small, members[1]));
    Value ratio = plus(p, m, -1);
    ratio = float_div(p, ratio, plus(p, m, 1));
    Value area = sum(p, float_mul(p, ratio, ratio), (struct series){itself, 1, 2, 21});
    area = times(p, float_mul(p, area, ratio), 2 / base->logarithm);
    Value whole = times(p, convert(p, LLVMSIToFP, doublings, s->type), base->high + base->low);
    Value result = choose(p, is(p, s->a, LLVMRealOEQ, INFINITY), s->a, float_add(p, whole, area));
    result = choose(p, is(p, s->a, LLVMRealOEQ, 0), real(s->type, -INFINITY), result);
    return choose(p, is(p, s->a, LLVMRealULT, 0), real(s->type, NAN), result);
}

enum { WINDOW_WORDS = 6, WINDOW_BITS = 32 * WINDOW_WORDS };

/* The bits of 2 / pi that, times 2^exponent, weigh from 2 downward. Those before give whole turns.
 */
static Value window_of_turns(struct pass *p, Value exponent)
{
    /* Two words before the point, and then its fraction. */
    static const uint32_t digits[] = {
        0,          0,          0xA2F9836E, 0x4E441529, 0xFC2757D1, 0xF534DDC0, 0xDB629599,
        0x3C439041, 0xFE5163AB, 0xDEBBC561, 0xB7246E3A, 0x424DD2E0, 0x06492EEA, 0x09D1921C,
        0xFE1DEB1C, 0xB129A73E, 0xE88235F5, 0x2EBB4484, 0xE99C7026, 0xB45F7E41, 0x3991D639,
        0x835339F4, 0x9C845F8B, 0xBDF9283B, 0x1FF897FF, 0xDE05980F, 0xEF2F118B, 0x5A0A6D1F,
        0x6D367ECF, 0x27CB09B7, 0x4F463F66, 0x9E5FEA2D, 0x7527BAC7, 0xEBE5F17B, 0x3D0739F7,
        0x8A5292EA, 0x6BFB5FB1, 0x1F8D5D08, 0x56033046};
    enum { STARTS = COUNT(digits) - WINDOW_WORDS };
    Value table[COUNT(digits)];
    for (size_t i = 0; i < COUNT(digits); i++)
        table[i] = integer(LLVMTypeOf(exponent), digits[i]);
    Value first_bit = with_constant(p, LLVMAdd, exponent, 64 - 2);
    Value first_word = with_constant(p, LLVMLShr, first_bit, 5);
    Value word = pick(p, first_word, table, STARTS);
    Value window = resize_lanes(p, integer(LLVMTypeOf(word), 0), WINDOW_BITS);
    for (unsigned i = 1; i <= WINDOW_WORDS; i++) {
        Value next = pick(p, first_word, table + i, STARTS);
        Value bits =
            resize_lanes(p, apply(p, "llvm.fshl", LIST(word, next, first_bit)), WINDOW_BITS);
        window = bit_or(p, window, with_constant(p, LLVMShl, bits, WINDOW_BITS - 32 * i));
        word = next;
    }
    return window;
}

/* An angle's size is `quarters` right angles and `rest`, which is at most half of one. */
struct reduced_angle {
    Value is_negative, quarters, rest;
};

/* In integers, so that even the greatest angle loses nothing. */
static struct reduced_angle reduce_angle(struct pass *p, Value angle)
{
    Type type = LLVMTypeOf(angle);
    struct float_parts x = parts_of_float(p, angle);
    Value window = window_of_turns(p, x.exponent);
    Value turns = mul(p, window, resize_lanes(p, x.significand, WINDOW_BITS));
    Value eighths = resize_lanes(p, with_constant(p, LLVMLShr, turns, WINDOW_BITS - 3), 32);
    Value quarters = with_constant(p, LLVMLShr, with_constant(p, LLVMAdd, eighths, 1), 1);
    Value fraction = resize_lanes(p, with_constant(p, LLVMLShr, turns, WINDOW_BITS - 2 - 128), 128);
    Value rest = times(p, convert(p, LLVMSIToFP, fraction, type), ldexp(M_PI_2, -128));
    rest = choose(p, bit_or(p, x.is_infinite, x.is_nan), real(type, NAN), rest);
    Value size = magnitude(p, angle);
    Value is_small = is(p, size, LLVMRealOLT, M_PI_4);
    quarters = choose(p, is_small, integer(LLVMTypeOf(quarters), 0), quarters);
    return (struct reduced_angle){x.is_negative, quarters, choose(p, is_small, size, rest)};
}

static Value has_bit(struct pass *p, Value value, int64_t bit)
{
    return compare_to(p, LLVMIntNE, with_constant(p, LLVMAnd, value, bit), 0);
}

enum function { SINE, COSINE, TANGENT };

static Value circular(struct pass *p, Site s)
{
    struct reduced_angle angle = reduce_angle(p, s->a);
    Value square = negated_square(p, angle.rest);
    Value sine = float_mul(p, angle.rest, sum(p, square, (struct series){factorial, 1, 2, 17}));
    Value cosine = sum(p, square, (struct series){factorial, 0, 2, 18});
    Value quarters = with_constant(p, LLVMAdd, angle.quarters, s->variant == COSINE);
    Value is_odd = has_bit(p, quarters, 1);
    Value result = choose(p, is_odd, cosine, sine);
    if (s->variant == TANGENT)
        result = float_div(p, result, choose(p, is_odd, sine, cosine));
    Value is_flipped = s->variant == TANGENT ? is_odd : has_bit(p, quarters, 2);
    if (s->variant != COSINE)
        is_flipped = bit_xor(p, is_flipped, angle.is_negative);
    return flipped_if(p, is_flipped, result);
}

/* A steep angle is measured from the other axis, and one beyond 22.5 degrees from the diagonal. */
static Value arc_tangent(struct pass *p, Site s)
{
    Value x = magnitude(p, s->a);
    Value is_steep = is(p, x, LLVMRealOGT, 1);
    x = choose(p, is_steep, over(p, 1, x), x);
    Value is_diagonal = is(p, x, LLVMRealOGT, M_SQRT2 - 1);
    Value less = plus(p, x, -1);
    x = choose(p, is_diagonal, float_div(p, less, plus(p, x, 1)), x);
    Value angle = float_mul(p, x, sum(p, negated_square(p, x), (struct series){itself, 1, 2, 39}));
    angle = choose(p, is_diagonal, plus(p, angle, M_PI_4), angle);
    angle = choose(p, is_steep, float_sub(p, real(s->type, M_PI_2), angle), angle);
    return apply(p, "llvm.copysign", LIST(angle, s->a));
}

static Value arc(struct pass *p, Site s)
{
    Value less = float_sub(p, real(s->type, 1), s->a);
    Value other = apply(p, "llvm.sqrt", LIST(float_mul(p, less, plus(p, s->a, 1))));
    return s->variant == SINE ? apply(p, "llvm.atan2", LIST(s->a, other))
                              : apply(p, "llvm.atan2", LIST(other, s->a));
}

/* The power is taken in two halves, since it overflows before the result does. */
static Value hyperbolic(struct pass *p, Site s)
{
    Value x = magnitude(p, s->a);
    Value root = apply(p, "llvm.exp", LIST(times(p, x, 0.5)));
    Value rising = float_mul(p, times(p, root, 0.5), root);
    Value falling = over(p, 0.25, rising);
    Value cosine = float_add(p, rising, falling);
    if (s->variant == COSINE)
        return cosine;
    Value near = float_mul(p, x, sum(p, float_mul(p, x, x), (struct series){factorial, 1, 2, 19}));
    Value result = choose(p, is(p, x, LLVMRealOLT, 1), near, float_sub(p, rising, falling));
    if (s->variant == TANGENT)
        result =
            choose(p, is(p, x, LLVMRealOGT, 20), real(s->type, 1), float_div(p, result, cosine));
    return apply(p, "llvm.copysign", LIST(result, s->a));
}

static const struct expansion expansions[] = {
    {"llvm.exp2", exponential, BASE_2},   {"llvm.exp", exponential, BASE_E},
    {"llvm.exp10", exponential, BASE_10}, {"llvm.log2", logarithm, BASE_2},
    {"llvm.log", logarithm, BASE_E},      {"llvm.log10", logarithm, BASE_10},
    {"llvm.sin", circular, SINE},         {"llvm.cos", circular, COSINE},
    {"llvm.tan", circular, TANGENT},      {"llvm.asin", arc, SINE},
    {"llvm.acos", arc, COSINE},           {"llvm.atan", arc_tangent, 0},
    {"llvm.sinh", hyperbolic, SINE},      {"llvm.cosh", hyperbolic, COSINE},
    {"llvm.tanh", hyperbolic, TANGENT},
};

/* Alone, the pass leaves these as upstream's does, for the next one to refuse. */
const struct expansion *double_expansion(struct pass *p, Value call)
{
    return p->is_step && scalar_of(LLVMTypeOf(call)) == p->f64 ? ROW_FOR(p, expansions, call)
                                                               : NULL;
}
