#include "common/arithmetic/float_parts.h"

#include "common/arithmetic/expand_intrinsics.h"

struct float_format format_with_bits(unsigned bits)
{
    static const unsigned fractions[] = {10, 23, 52};
    unsigned fraction = fractions[bits / 32];
    int64_t bias = (INT64_C(1) << (bits - fraction - 2)) - 1;
    return (struct float_format){bits, fraction, bias, (INT64_C(1) << fraction) - 1,
                                 (2 * bias + 1) << fraction};
}

struct float_format format_of(Value value)
{
    return format_with_bits(scalar_bits(LLVMTypeOf(value)));
}

Value resize_lanes(struct pass *p, Value value, unsigned bits)
{
    return resize(p, value, with_lanes_of(LLVMTypeOf(value), integer_type(p->i32, bits)));
}

Value negated_if(struct pass *p, Value condition, Value value)
{
    return choose(p, condition, sub(p, integer(LLVMTypeOf(value), 0), value), value);
}

Value clamp_signed(struct pass *p, Value value, int64_t least, int64_t greatest)
{
    Type type = LLVMTypeOf(value);
    Value raised = apply(p, "llvm.smax", LIST(value, integer(type, least)));
    return apply(p, "llvm.smin", LIST(raised, integer(type, greatest)));
}

Value shift_right_sticky(struct pass *p, Value value, Value count)
{
    Type type = LLVMTypeOf(value);
    count = resize(p, clamp_signed(p, count, 0, integer_width(type) - 1), type);
    Value kept = lshr(p, value, count);
    return bit_or(p, kept, resize(p, compare(p, LLVMIntNE, shl(p, kept, count), value), type));
}

/* Less than the width even for 0, so that a shift by it is defined. */
static Value leading_zeros(struct pass *p, Value value)
{
    return apply(p, "llvm.ctlz", LIST(with_constant(p, LLVMOr, value, 1), integer(p->i1, 0)));
}

struct float_parts parts_of_bits(struct pass *p, Value bits)
{
    struct float_format f = format_of(bits);
    unsigned width = MAX(f.bits, 32);
    Value whole = resize_lanes(p, bits, width);
    Value size = with_constant(p, LLVMAnd, whole, f.infinity | f.fraction_mask);
    Value field = resize_lanes(p, with_constant(p, LLVMLShr, size, f.fraction), 32);
    Value fraction = with_constant(p, LLVMAnd, size, f.fraction_mask);
    Value shift = with_constant(p, LLVMSub, leading_zeros(p, fraction), width - 1 - f.fraction);
    Value is_denormal = compare_to(p, LLVMIntEQ, field, 0);
    field = choose(p, is_denormal,
                   sub(p, integer(LLVMTypeOf(field), 1), resize_lanes(p, shift, 32)), field);
    struct float_parts parts = {.is_negative = compare(p, LLVMIntNE, whole, size)};
    parts.significand = choose(p, is_denormal, shl(p, fraction, shift),
                               with_constant(p, LLVMOr, fraction, f.fraction_mask + 1));
    parts.exponent = with_constant(p, LLVMSub, field, f.bias + f.fraction);
    parts.is_infinite = compare_to(p, LLVMIntEQ, size, f.infinity);
    parts.is_nan = compare_to(p, LLVMIntUGT, size, f.infinity);
    return parts;
}

struct float_parts parts_of_float(struct pass *p, Value value)
{
    return parts_of_bits(p, as_integer(p, value));
}

/* Drops two bits, of which the lower stands for all that followed. */
static Value round_off(struct pass *p, Value value)
{
    Value is_odd = with_constant(p, LLVMAnd, with_constant(p, LLVMLShr, value, 2), 1);
    return with_constant(p, LLVMLShr, add(p, with_constant(p, LLVMAdd, value, 1), is_odd), 2);
}

static Value rounded_size(struct pass *p, struct float_format f, struct float_parts parts)
{
    unsigned word = MAX(f.bits, 32);
    unsigned width = MAX(word, integer_width(LLVMTypeOf(parts.significand)));
    Value significand = resize_lanes(p, parts.significand, width);
    Value zeros = leading_zeros(p, significand);
    /* One less than the exponent's field, since the first bit of the significand is added to it. */
    Value wanted = sub(p, with_constant(p, LLVMAdd, parts.exponent, f.bias + width - 2),
                       resize_lanes(p, zeros, 32));
    Value field = clamp_signed(p, wanted, 0, 2 * f.bias);
    Value excess = with_constant(p, LLVMAdd, sub(p, field, wanted), width - f.fraction - 3);
    Value kept = resize_lanes(p, shift_right_sticky(p, shl(p, significand, zeros), excess), word);
    Value size = with_constant(p, LLVMShl, resize_lanes(p, field, word), f.fraction);
    size = add(p, size, round_off(p, kept));
    size = choose(p, compare_to(p, LLVMIntEQ, field, 2 * f.bias),
                  integer(LLVMTypeOf(size), f.infinity), size);
    return choose(p, compare_to(p, LLVMIntEQ, significand, 0), integer(LLVMTypeOf(size), 0), size);
}

Value bits_from_parts(struct pass *p, struct float_format f, struct float_parts parts)
{
    Value size = rounded_size(p, f, parts);
    Type type = LLVMTypeOf(size);
    if (parts.is_infinite)
        size = choose(p, parts.is_infinite, integer(type, f.infinity), size);
    if (parts.is_nan)
        size = choose(p, parts.is_nan, integer(type, f.infinity | (f.fraction_mask + 1) / 2), size);
    Value sign = with_constant(p, LLVMShl, resize(p, parts.is_negative, type), f.bits - 1);
    return resize_lanes(p, bit_or(p, size, sign), f.bits);
}

Value float_from_parts(struct pass *p, Type type, struct float_parts parts)
{
    return bitcast(p, bits_from_parts(p, format_with_bits(scalar_bits(type)), parts), type);
}
