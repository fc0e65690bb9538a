/* Integer arithmetic: extremes, saturation, overflow. */
#include "common/arithmetic/expand_intrinsics.h"

typedef const struct expansion_site *Site;

static Value is_negative(struct pass *p, Value value)
{
    return compare_to(p, LLVMIntSLT, value, 0);
}

static Value signed_maximum(struct pass *p, Type type)
{
    return with_constant(p, LLVMLShr, integer(type, -1), 1);
}

/* The signed limit on the side of `value`'s sign. */
static Value limit_beside(struct pass *p, Value value)
{
    Type type = LLVMTypeOf(value);
    return bit_xor(p, with_constant(p, LLVMAShr, value, integer_width(type) - 1),
                   signed_maximum(p, type));
}

static Value extreme(struct pass *p, Site s)
{
    return choose(p, compare(p, s->variant, s->a, s->b), s->a, s->b);
}

static Value absolute(struct pass *p, Site s)
{
    return apply(p, "llvm.smax", LIST(s->a, sub(p, integer(s->type, 0), s->a)));
}

static Value clamp(struct pass *p, Site s)
{
    Value raised = apply(p, s->variant ? "llvm.smax" : "llvm.umax", LIST(s->a, s->b));
    return apply(p, s->variant ? "llvm.smin" : "llvm.umin", LIST(raised, s->c));
}

static Value multiply_add(struct pass *p, Site s)
{
    return add(p, mul(p, s->a, s->b), s->c);
}

static Value three_way(struct pass *p, Site s)
{
    return sub(p, resize(p, compare(p, s->variant, s->a, s->b), s->type),
               resize(p, compare(p, s->variant, s->b, s->a), s->type));
}

/* Not `i64`, which the module would then keep, and so ask the device for. */
static Type product_type(Value factor)
{
    Type type = LLVMTypeOf(factor);
    unsigned bits = 2 * integer_width(type);
    return with_lanes_of(type, integer_type(type, bits == 64 ? 65 : bits));
}

static Value unsigned_overflow(struct pass *p, Site s, Value result)
{
    if (s->variant != LLVMMul)
        return compare(p, LLVMIntULT, s->variant == LLVMAdd ? result : s->a, s->b);
    Type wide = product_type(result);
    Value product = mul(p, resize(p, s->a, wide), resize(p, s->b, wide));
    return compare(p, LLVMIntNE, product, resize(p, result, wide));
}

static Value signed_overflow(struct pass *p, Site s, Value result)
{
    if (s->variant != LLVMMul) {
        Value other = bit_xor(p, s->variant == LLVMAdd ? result : s->a, s->b);
        return is_negative(p, bit_and(p, bit_xor(p, result, s->a), other));
    }
    Type wide = product_type(result);
    Value product = mul(p, resize_signed(p, s->a, wide), resize_signed(p, s->b, wide));
    return compare(p, LLVMIntNE, product, resize_signed(p, result, wide));
}

static Value with_unsigned_overflow(struct pass *p, Site s)
{
    Value result = binary(p, s->variant, s->a, s->b);
    return from_members(p, s->type, LIST(result, unsigned_overflow(p, s, result)));
}

static Value with_signed_overflow(struct pass *p, Site s)
{
    Value result = binary(p, s->variant, s->a, s->b);
    return from_members(p, s->type, LIST(result, signed_overflow(p, s, result)));
}

static Value unsigned_saturating(struct pass *p, Site s)
{
    Value result = binary(p, s->variant, s->a, s->b);
    Value overflows = s->variant == LLVMShl ? compare(p, LLVMIntNE, lshr(p, result, s->b), s->a)
                                            : unsigned_overflow(p, s, result);
    return choose(p, overflows, integer(s->type, -1), result);
}

static Value difference_or_zero(struct pass *p, Site s)
{
    Value is_less = compare(p, LLVMIntULT, s->a, s->b);
    return choose(p, is_less, integer(s->type, 0), sub(p, s->a, s->b));
}

static Value signed_saturating(struct pass *p, Site s)
{
    Value result = binary(p, s->variant, s->a, s->b);
    Value overflows = s->variant == LLVMShl ? compare(p, LLVMIntNE, ashr(p, result, s->b), s->a)
                                            : signed_overflow(p, s, result);
    return choose(p, overflows, limit_beside(p, s->a), result);
}

static Value bytes_of(struct pass *p, Site s, Value packed)
{
    Type type = LLVMVectorType(p->i32, 4);
    Value shifts = LLVMConstVector((Value[]){u32(p, 24), u32(p, 16), u32(p, 8), u32(p, 0)}, 4);
    return with_constant(p, s->variant, shl(p, splat(p, type, packed), shifts), 24);
}

static Value packed_dot(struct pass *p, Site s)
{
    Value first = bytes_of(p, s, s->b);
    Value products = mul(p, first, bytes_of(p, s, s->c));
    Value sum = s->a;
    for (unsigned i = 0; i < 4; i++)
        sum = add(p, sum, lane(p, products, i));
    return sum;
}

static const struct expansion expansions[] = {
    {"llvm.smax", extreme, LLVMIntSGT},
    {"llvm.smin", extreme, LLVMIntSLT},
    {"llvm.umax", extreme, LLVMIntUGT},
    {"llvm.umin", extreme, LLVMIntULT},
    {"llvm.abs", absolute, 0},
    {"llvm.scmp", three_way, LLVMIntSGT},
    {"llvm.ucmp", three_way, LLVMIntUGT},
    {"llvm.uadd.with.overflow", with_unsigned_overflow, LLVMAdd},
    {"llvm.usub.with.overflow", with_unsigned_overflow, LLVMSub},
    {"llvm.umul.with.overflow", with_unsigned_overflow, LLVMMul},
    {"llvm.sadd.with.overflow", with_signed_overflow, LLVMAdd},
    {"llvm.ssub.with.overflow", with_signed_overflow, LLVMSub},
    {"llvm.smul.with.overflow", with_signed_overflow, LLVMMul},
    {"llvm.uadd.sat", unsigned_saturating, LLVMAdd},
    {"llvm.usub.sat", difference_or_zero, 0},
    {"llvm.ushl.sat", unsigned_saturating, LLVMShl},
    {"llvm.sadd.sat", signed_saturating, LLVMAdd},
    {"llvm.ssub.sat", signed_saturating, LLVMSub},
    {"llvm.sshl.sat", signed_saturating, LLVMShl},
    {"sclamp", clamp, true},
    {"uclamp", clamp, false},
    {"imad", multiply_add, 0},
    {"umad", multiply_add, 0},
    {"dot4add.i8packed", packed_dot, LLVMAShr},
    {"dot4add.u8packed", packed_dot, LLVMLShr},
};

const struct expansion *integer_expansion(struct pass *p, Value call)
{
    return ROW_FOR(p, expansions, call);
}
