/* Tests of a float's class, on its bits. */
#include "common/arithmetic/expand_intrinsics.h"
#include "common/arithmetic/float_parts.h"

/* The bits of llvm.is.fpclass's mask. Negative classes mirror the positive ones. */
enum {
    SIGNALING_NAN = 1,
    POSITIVE_ZERO = 64,
    ANY_NAN = 0x003,
    ANY_INFINITY = 0x204,
    ANY_NORMAL = 0x108,
    ANY_FINITE = 0x1F8,
    NEGATIVE_ZERO = POSITIVE_ZERO >> 1,
};

static int64_t sign_of(struct float_format f)
{
    return ~(f.infinity | f.fraction_mask);
}

static Value is_nan(struct pass *p, Value bits, struct float_format f)
{
    Value is_last =
        compare_to(p, LLVMIntEQ, with_constant(p, LLVMAnd, bits, f.infinity), f.infinity);
    Value fraction = with_constant(p, LLVMAnd, bits, f.fraction_mask);
    return bit_and(p, is_last, compare_to(p, LLVMIntNE, fraction, 0));
}

static Value is_infinite(struct pass *p, Value bits, struct float_format f)
{
    Value is_greatest = compare_to(p, LLVMIntEQ, bits, f.infinity);
    return bit_or(p, is_greatest, compare_to(p, LLVMIntEQ, bits, sign_of(f) | f.infinity));
}

static Value is_finite(struct pass *p, Value bits, struct float_format f)
{
    return compare_to(p, LLVMIntNE, with_constant(p, LLVMAnd, bits, f.infinity), f.infinity);
}

static Value is_normal(struct pass *p, Value bits, struct float_format f)
{
    Value field = with_constant(p, LLVMAnd, bits, f.infinity);
    Value is_large_enough = compare_to(p, LLVMIntNE, field, 0);
    return bit_and(p, is_large_enough, compare_to(p, LLVMIntNE, field, f.infinity));
}

static Value is_negative_zero(struct pass *p, Value bits, struct float_format f)
{
    return compare_to(p, LLVMIntEQ, bits, sign_of(f));
}

static Value is_in_classes(struct pass *p, Value bits, struct float_format f, unsigned mask)
{
    Value size = with_constant(p, LLVMAnd, bits, ~sign_of(f));
    uint64_t normal = f.fraction_mask + 1;
    uint64_t infinity = f.infinity;
    /* Where zero, subnormal, normal, infinite, signaling and quiet values start. */
    const uint64_t starts[] = {
        0, 1, normal, infinity, infinity + 1, infinity + normal / 2, infinity + normal};
    Value result = integer(with_lanes_of(LLVMTypeOf(bits), p->i1), 0);
    for (unsigned i = 0; i + 1 < COUNT(starts); i++) {
        bool positive = mask & (i < 4 ? POSITIVE_ZERO << i : SIGNALING_NAN << (i - 4));
        bool negative = i < 4 ? mask & (NEGATIVE_ZERO >> i) : positive;
        if (!positive && !negative)
            continue;
        Value tested = size;
        if (positive != negative)
            tested = positive ? bits : with_constant(p, LLVMXor, bits, sign_of(f));
        Value offset = with_constant(p, LLVMSub, tested, (int64_t)starts[i]);
        result = bit_or(p, result,
                        compare_to(p, LLVMIntULT, offset, (int64_t)(starts[i + 1] - starts[i])));
    }
    return result;
}

static Value test_class(struct pass *p, const struct expansion_site *s)
{
    static const struct {
        unsigned mask;
        Value (*test)(struct pass *, Value bits, struct float_format);
    } usual[] = {{ANY_NAN, is_nan},
                 {ANY_INFINITY, is_infinite},
                 {ANY_FINITE, is_finite},
                 {ANY_NORMAL, is_normal},
                 {NEGATIVE_ZERO, is_negative_zero}};
    unsigned mask = s->variant ? (unsigned)s->variant : constant_u32(s->b);
    Value bits = as_integer(p, s->a);
    EACH_ROW (row, usual)
        if (row->mask == mask)
            return row->test(p, bits, format_of(bits));
    return is_in_classes(p, bits, format_of(bits), mask);
}

static const struct expansion expansions[] = {
    {"llvm.is.fpclass", test_class, 0},
    {"isnan", test_class, ANY_NAN},
    {"isinf", test_class, ANY_INFINITY},
};

const struct expansion *class_expansion(struct pass *p, Value call)
{
    return ROW_FOR(p, expansions, call);
}
