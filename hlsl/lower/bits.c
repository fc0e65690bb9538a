/* Intrinsics that look at bits, or at numbers that are packed into words. */
#include "hlsl/lower/intrinsics.h"

static Type words_like(struct site *s, Value model)
{
    return with_lanes_of(LLVMTypeOf(model), s->p->i32);
}

Value lower_reinterpret(struct site *s)
{
    return bitcast(s->p, s->a[0], s->type);
}

/* Each double is a pair of words, so that no integer has 64 bits. */
Value lower_split_double(struct site *s)
{
    Value halves[2][MAX_LANES];
    Type words = words_like(s, s->a[0]);
    Type pair = LLVMStructTypeInContext(s->p->context, (Type[]){s->p->i32, s->p->i32}, 2, false);
    for (unsigned i = 0; i < lane_count(words); i++) {
        Value own = lane(s->p, s->a[0], i);
        Value both = s->l->s->is_for_vulkan ? bitcast(s->p, own, LLVMVectorType(s->p->i32, 2))
                                            : operate_with(s->l, "splitdouble", pair, &own, 1);
        for (unsigned half = 0; half < 2; half++)
            halves[half][i] = (s->l->s->is_for_vulkan ? lane : member)(s->p, both, half);
    }
    give(s, 1, from_lanes(s->p, words, halves[0]));
    give(s, 2, from_lanes(s->p, words, halves[1]));
    return NULL;
}

Value lower_join_double(struct site *s)
{
    Value lanes[MAX_LANES];
    for (unsigned i = 0; i < lane_count(s->type); i++) {
        Value halves[] = {lane(s->p, s->a[0], i), lane(s->p, s->a[1], i)};
        lanes[i] = s->l->s->is_for_vulkan ? bitcast(s->p, joined(s->l, halves, 2), s->p->f64)
                                          : operate_with(s->l, "asdouble", s->p->f64, halves, 2);
    }
    return from_lanes(s->p, s->type, lanes);
}

Value lower_from_half(struct site *s)
{
    Value lanes[MAX_LANES];
    if (!s->l->s->is_for_vulkan)
        return operate_with(s->l, "legacyf16tof32", s->type, s->a, 1);
    for (unsigned i = 0; i < lane_count(s->type); i++)
        lanes[i] = lane(s->p,
                        operate_with(s->l, "unpackhalf2x16", LLVMVectorType(s->p->f32, 2),
                                     LIST(lane(s->p, s->a[0], i))),
                        0);
    return from_lanes(s->p, s->type, lanes);
}

Value lower_color_to_bytes(struct site *s)
{
    Value color = shuffled(s->l, s->a[0], (const uint8_t[]){2, 1, 0, 3}, 4);
    return convert(s->p, LLVMFPToSI, float_mul(s->p, color, number_like(color, 255.001953)),
                   s->type);
}

Value lower_count_bits(struct site *s)
{
    return resize(s->p, APPLY(s, "llvm.ctpop", s->a[0]), s->type);
}

/* DXIL counts from the top bit, and HLSL from the bottom one. */
Value lower_highest_bit(struct site *s)
{
    unsigned last = scalar_rows[s->scalar].bits - 1;
    if (LLVMIsAConstant(s->a[0])) {
        Value sign = scalar_is(s->scalar, SIGNED) ? with_constant(s->p, LLVMAShr, s->a[0], last)
                                                  : number_like(s->a[0], 0);
        Value zeros = APPLY(s, "llvm.ctlz", bit_xor(s->p, s->a[0], sign), LLVMConstNull(s->p->i1));
        return sub(s->p, integer(s->type, last), resize(s->p, zeros, s->type));
    }
    Value found = operate_with(
        s->l, scalar_is(s->scalar, SIGNED) ? "firstbitshigh" : "firstbituhigh", s->type, s->a, 1);
    if (s->l->s->is_for_vulkan)
        return found;
    Value is_none = compare_to(s->p, LLVMIntEQ, found, -1);
    return choose(s->p, is_none, found, sub(s->p, integer(s->type, last), found));
}

Value lower_add_pairs(struct site *s)
{
    Value lanes[4];
    Value sum = add(s->p, s->a[0], s->a[1]);
    if (lane_count(s->type) % 2) {
        cannot(s->l, s->call->at, "AddUint64 needs vectors of two or four lanes");
        return sum;
    }
    for (unsigned i = 0; i < lane_count(s->type); i += 2) {
        lanes[i] = lane(s->p, sum, i);
        Value carry =
            resize(s->p, compare(s->p, LLVMIntULT, lanes[i], lane(s->p, s->a[0], i)), s->p->i32);
        lanes[i + 1] = add(s->p, lane(s->p, sum, i + 1), carry);
    }
    return from_lanes(s->p, s->type, lanes);
}

static Value byte_shifts(struct site *s, int first, int step)
{
    Value lanes[4];
    for (int i = 0; i < 4; i++)
        lanes[i] = u32(s->p, (uint32_t)(first + i * step));
    return LLVMConstVector(lanes, 4);
}

/* Compares four bytes with each of the first four windows of eight. Zero bytes do not count. */
Value lower_masked_differences(struct site *s)
{
    struct pass *p = s->p;
    Value sums = s->a[2];
    Value low = lshr(p, spread(s, lane(p, s->a[1], 0), sums), byte_shifts(s, 0, 8));
    Value high = with_constant(
        p, LLVMShl, shl(p, spread(s, lane(p, s->a[1], 1), sums), byte_shifts(s, 24, -8)), 8);
    Value windows = bit_or(p, low, high);
    for (int shift = 0; shift < 32; shift += 8) {
        Value wanted = spread(
            s, with_constant(p, LLVMAnd, with_constant(p, LLVMLShr, s->a[0], shift), 255), sums);
        Value found = with_constant(p, LLVMAnd, with_constant(p, LLVMLShr, windows, shift), 255);
        Value difference = APPLY(s, "llvm.abs", sub(p, found, wanted), LLVMConstNull(p->i1));
        sums = add(p, sums, choose(p, compare_to(p, LLVMIntEQ, wanted, 0), wanted, difference));
    }
    return sums;
}

Value lower_packed_dot(struct site *s)
{
    return APPLY(s, s->word, s->a[2], s->a[0], s->a[1]);
}

Value lower_unpack_bytes(struct site *s)
{
    Value shifts = byte_shifts(s, 24, -8);
    Value on_top = shl(s->p, spread(s, s->a[0], shifts), shifts);
    return resize(s->p,
                  with_constant(s->p,
                                scalar_is(s->call->type->scalar, SIGNED) ? LLVMAShr : LLVMLShr,
                                on_top, 24),
                  s->type);
}

Value lower_pack_bytes(struct site *s)
{
    Value v = resize_signed(s->p, s->a[0], words_like(s, s->a[0]));
    int least = *s->word == 's' ? -128 : 0;
    if (*s->word)
        v = APPLY(s, "llvm.smin", APPLY(s, "llvm.smax", v, number_like(v, least)),
                  number_like(v, least + 255));
    v = shl(s->p, with_constant(s->p, LLVMAnd, v, 255), byte_shifts(s, 0, 8));
    Value word = lane(s->p, v, 0);
    for (unsigned i = 1; i < 4; i++)
        word = bit_or(s->p, word, lane(s->p, v, i));
    return word;
}
