/* Floating-point functions whose result is fixed to the last bit, for the types that a target
 * lacks them for. */
#include "common/arithmetic/expand_intrinsics.h"
#include "common/arithmetic/float_parts.h"

#include <math.h>

typedef const struct expansion_site *Site;

static Value is_zero(struct pass *p, struct float_parts parts)
{
    return compare_to(p, LLVMIntEQ, parts.significand, 0);
}

static Value is_special(struct pass *p, struct float_parts parts)
{
    return bit_or(p, is_zero(p, parts), bit_or(p, parts.is_infinite, parts.is_nan));
}

static struct float_parts exact_product(struct pass *p, struct float_parts a, struct float_parts b,
                                        unsigned width)
{
    struct float_parts product = {.is_negative = bit_xor(p, a.is_negative, b.is_negative)};
    Value left = resize_lanes(p, a.significand, width);
    product.significand = mul(p, left, resize_lanes(p, b.significand, width));
    product.exponent = add(p, a.exponent, b.exponent);
    product.is_infinite = bit_or(p, a.is_infinite, b.is_infinite);
    product.is_nan = bit_or(p, bit_or(p, a.is_nan, b.is_nan),
                            bit_and(p, product.is_infinite, is_zero(p, product)));
    return product;
}

/* Moves a significand of `used` bits up, but for one bit for a carry and one for a sign. A zero
 * gets an exponent below all others. */
static struct float_parts raised(struct pass *p, struct float_parts term, unsigned used,
                                 unsigned width)
{
    unsigned room = width - 2 - used;
    term.exponent = choose(p, is_zero(p, term), integer(LLVMTypeOf(term.exponent), INT16_MIN),
                           with_constant(p, LLVMSub, term.exponent, room));
    term.significand = with_constant(p, LLVMShl, resize_lanes(p, term.significand, width), room);
    return term;
}

static Value aligned(struct pass *p, struct float_parts term, Value exponent)
{
    Value size = shift_right_sticky(p, term.significand, sub(p, exponent, term.exponent));
    return negated_if(p, term.is_negative, size);
}

/* A term loses bits only if it is so much the smaller that nothing cancels. */
static struct float_parts sticky_sum(struct pass *p, struct float_parts a, struct float_parts b)
{
    struct float_parts sum = {.exponent = apply(p, "llvm.smax", LIST(a.exponent, b.exponent))};
    Value first = aligned(p, a, sum.exponent);
    Value total = add(p, first, aligned(p, b, sum.exponent));
    Value is_below = compare_to(p, LLVMIntSLT, total, 0);
    sum.significand = negated_if(p, is_below, total);
    sum.is_negative = bit_or(p, is_below, bit_and(p, a.is_negative, b.is_negative));
    sum.is_negative = choose(p, a.is_infinite, a.is_negative, sum.is_negative);
    sum.is_negative = choose(p, b.is_infinite, b.is_negative, sum.is_negative);
    sum.is_infinite = bit_or(p, a.is_infinite, b.is_infinite);
    Value are_opposite = bit_xor(p, a.is_negative, b.is_negative);
    Value has_no_value = bit_and(p, bit_and(p, a.is_infinite, b.is_infinite), are_opposite);
    sum.is_nan = bit_or(p, bit_or(p, a.is_nan, b.is_nan), has_no_value);
    return sum;
}

static Value fused_multiply_add(struct pass *p, Site s)
{
    if (LLVMGetFastMathFlags(s->call) & LLVMFastMathAllowReassoc)
        return with_fast_math_of(apply(p, "llvm.fmuladd", LIST(s->a, s->b, s->c)), s->call);
    struct float_format f = format_of(s->a);
    struct float_parts a = parts_of_float(p, s->a);
    struct float_parts product = exact_product(p, a, parts_of_float(p, s->b), 2 * f.bits);
    product = raised(p, product, 2 * (f.fraction + 1), 2 * f.bits);
    struct float_parts c = raised(p, parts_of_float(p, s->c), f.fraction + 1, 2 * f.bits);
    return float_from_parts(p, s->type, sticky_sum(p, product, c));
}

/* The float with the significand's digits and that exponent. */
static Value with_exponent(struct pass *p, Type type, Value significand, Value exponent)
{
    struct float_format f = format_with_bits(scalar_bits(type));
    Value field = resize(p, with_constant(p, LLVMAdd, exponent, f.bias), LLVMTypeOf(significand));
    Value bits = with_constant(p, LLVMAnd, significand, f.fraction_mask);
    bits = bit_or(p, bits, with_constant(p, LLVMShl, field, f.fraction));
    return bitcast(p, resize_lanes(p, bits, f.bits), type);
}

static Value fraction_and_exponent(struct pass *p, Site s)
{
    struct float_parts x = parts_of_float(p, s->a);
    Type words = LLVMTypeOf(x.exponent);
    Value stays = is_special(p, x);
    Value size = with_exponent(p, LLVMTypeOf(s->a), x.significand, integer(words, -1));
    Value fraction = choose(p, stays, s->a, apply(p, "llvm.copysign", LIST(size, s->a)));
    Value exponent = choose(p, stays, integer(words, 0),
                            with_constant(p, LLVMAdd, x.exponent, format_of(s->a).fraction + 1));
    return from_members(p, s->type,
                        LIST(fraction, resize_signed(p, exponent, member_type(s->type, 1))));
}

/* Of a double from 1 to 4, to within one unit of the last place. A float's reciprocal root has 21
 * bits, and each of Newton's two steps doubles them. */
static Value estimate_root(struct pass *p, Value x)
{
    Type type = LLVMTypeOf(x);
    Value single = convert(p, LLVMFPTrunc, x, with_lanes_of(type, p->f32));
    Value inverse = convert(p, LLVMFPExt, apply(p, "rsqrt", LIST(single)), type);
    Value half = float_mul(p, inverse, real(type, 0.5));
    Value root = float_mul(p, x, inverse);
    root = float_mul(p, root, float_sub(p, real(type, 1.5), float_mul(p, root, half)));
    Value missing = float_sub(p, x, float_mul(p, root, root));
    root = float_add(p, root, float_mul(p, missing, half));
    return apply(p, "llvm.maxnum", LIST(root, real(type, 1)));
}

/* An integer q is the nearest to the root of n if -q < n - q * q <= q. That difference is small,
 * so the low 64 bits of each side tell it. */
static Value correct_root(struct pass *p, Value estimate, Value low_of_square)
{
    struct float_format f = format_of(estimate);
    Value bits = as_integer(p, estimate);
    Type type = LLVMTypeOf(bits);
    Value root = with_constant(p, LLVMSub, bits, (f.bias - 1) << f.fraction);
    Value rest = sub(p, low_of_square, mul(p, root, root));
    bits = add(p, bits, resize(p, compare(p, LLVMIntSGT, rest, root), type));
    return sub(p, bits, resize(p, compare_to(p, LLVMIntSLE, add(p, rest, root), 0), type));
}

static Value square_root(struct pass *p, Site s)
{
    struct float_format f = format_of(s->a);
    struct float_parts x = parts_of_float(p, s->a);
    Type type = LLVMTypeOf(x.significand);
    Value exponent = with_constant(p, LLVMAdd, x.exponent, f.fraction);
    Value odd = with_constant(p, LLVMAnd, exponent, 1);
    Value square = with_constant(p, LLVMShl, x.significand, f.fraction);
    square = shl(p, square, resize(p, odd, type));
    Value estimate = estimate_root(p, with_exponent(p, s->type, x.significand, odd));
    Value bits = correct_root(p, estimate, square);
    Value scale = resize(p, with_constant(p, LLVMAShr, exponent, 1), type);
    Value root = bitcast(p, add(p, bits, with_constant(p, LLVMShl, scale, f.fraction)), s->type);
    root = choose(p, is_special(p, x), s->a, root);
    Value has_no_value = bit_and(p, x.is_negative, compare_to(p, LLVMIntNE, x.significand, 0));
    return choose(p, has_no_value, real(s->type, NAN), root);
}

static Value round_to_zero(struct pass *p, Site s)
{
    struct float_format f = format_of(s->a);
    Value bits = as_integer(p, s->a);
    Type type = LLVMTypeOf(bits);
    Value field = resize_lanes(p, with_constant(p, LLVMLShr, bits, f.fraction), 32);
    field = with_constant(p, LLVMAnd, field, 2 * f.bias + 1);
    Value whole_bits = clamp_signed(p, with_constant(p, LLVMSub, field, f.bias), 0, f.fraction);
    Value kept = ashr(p, integer(type, ~f.fraction_mask), resize(p, whole_bits, type));
    kept = choose(p, compare_to(p, LLVMIntULT, field, f.bias),
                  integer(type, ~(f.infinity | f.fraction_mask)), kept);
    return bitcast(p, bit_and(p, bits, kept), s->type);
}

static Value round_toward(struct pass *p, Site s)
{
    Value whole = apply(p, "llvm.trunc", LIST(s->a));
    Value is_short = float_compare(p, s->variant > 0 ? LLVMRealOLT : LLVMRealOGT, whole, s->a);
    return choose(p, is_short, float_add(p, whole, real(s->type, s->variant)), whole);
}

/* Where a tie has gone away from zero to an odd number, the even one is the next toward zero. */
static Value round_to_even(struct pass *p, Site s)
{
    Value away = apply(p, "llvm.round", LIST(s->a));
    Value distance = apply(p, "llvm.fabs", LIST(float_sub(p, away, s->a)));
    Value half = apply(p, "llvm.trunc", LIST(float_mul(p, away, real(s->type, 0.5))));
    return choose(p, float_compare(p, LLVMRealOEQ, distance, real(s->type, 0.5)),
                  float_add(p, half, half), away);
}

/* These need no type of 16 bits, and `legacyf32tof16` rounds toward zero. */
static Value to_half_bits(struct pass *p, Site s)
{
    return bits_from_parts(p, format_with_bits(16), parts_of_float(p, s->a));
}

static Value from_half_bits(struct pass *p, Site s)
{
    return float_from_parts(p, s->type, parts_of_bits(p, s->a));
}

static const struct expansion expansions[] = {
    {"llvm.fma", fused_multiply_add, 0},
    {"llvm.frexp", fraction_and_exponent, 0},
    {"llvm.sqrt", square_root, 0},
    {"llvm.trunc", round_to_zero, 0},
    {"llvm.floor", round_toward, -1},
    {"llvm.ceil", round_toward, 1},
    {"llvm.roundeven", round_to_even, 0},
    {"llvm.convert.to.fp16", to_half_bits, 0},
    {"llvm.convert.from.fp16", from_half_bits, 0},
};

const struct expansion *exact_expansion(struct pass *p, Value call)
{
    return ROW_FOR(p, expansions, call);
}

static Value from_wide_integer(struct pass *p, Value value, Type type, bool is_signed)
{
    Value is_negative =
        is_signed ? compare_to(p, LLVMIntSLT, value, 0) : integer(with_lanes_of(type, p->i1), 0);
    Value size = is_signed ? negated_if(p, is_negative, value) : value;
    return float_from_parts(
        p, type,
        (struct float_parts){is_negative, size,
                             .exponent = integer(with_lanes_of(type, p->i32), 0)});
}

static Value to_wide_integer(struct pass *p, Value value, Type type)
{
    struct float_parts x = parts_of_float(p, value);
    Value up = clamp_signed(p, x.exponent, 0, integer_width(type) - 1);
    Value down = clamp_signed(p, sub(p, up, x.exponent), 0, format_of(value).fraction + 1);
    Value size = lshr(p, x.significand, resize(p, down, LLVMTypeOf(x.significand)));
    size = resize(p, size, type);
    return negated_if(p, x.is_negative, shl(p, size, resize(p, up, type)));
}

Value expand_wide_conversion(struct pass *p, Value cast)
{
    LLVMOpcode opcode = opcode_of(cast);
    if (opcode < LLVMFPToUI || opcode > LLVMSIToFP)
        return NULL;
    Value from = operand(cast, 0);
    Type type = LLVMTypeOf(cast);
    if (integer_width(LLVMTypeOf(from)) > 64 && is_float(type))
        return from_wide_integer(p, from, type, opcode == LLVMSIToFP);
    return integer_width(type) > 64 && is_float(LLVMTypeOf(from)) ? to_wide_integer(p, from, type)
                                                                  : NULL;
}
