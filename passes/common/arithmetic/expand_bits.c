/* Bit manipulation. Counting and reversing are done on 32-bit words, which both targets have. */
#include "common/arithmetic/expand_intrinsics.h"

typedef const struct expansion_site *Site;

static unsigned word_count(Value value)
{
    return ROUND_UP(integer_width(LLVMTypeOf(value)), 32) / 32;
}

static Value word(struct pass *p, Value value, unsigned index)
{
    return resize(p, with_constant(p, LLVMLShr, value, 32LL * index),
                  with_lanes_of(LLVMTypeOf(value), p->i32));
}

/* The width less one, less the amount. */
static Value rest_of_width(struct pass *p, Site s, Value amount)
{
    unsigned last = integer_width(s->type) - 1;
    if (last & (last + 1))
        return sub(p, integer(s->type, last), amount);
    return with_constant(p, LLVMAnd, with_constant(p, LLVMXor, s->c, -1), last);
}

/* How far a half moves whose bits only fill up the result. That takes two steps in general, since
 * a shift by the whole width is poison. */
struct filling {
    unsigned first;
    Value then;
};

static struct filling filling_of(struct pass *p, Site s, Value amount)
{
    unsigned bits = integer_width(s->type);
    if (is_constant_int(amount) && !LLVMIsNull(amount))
        return (struct filling){0, sub(p, integer(s->type, bits), amount)};
    bool is_rotation = s->a == s->b && !(bits & (bits - 1));
    if (!is_rotation)
        return (struct filling){1, rest_of_width(p, s, amount)};
    return (struct filling){0,
                            with_constant(p, LLVMAnd, sub(p, integer(s->type, 0), s->c), bits - 1)};
}

static Value funnel_shift(struct pass *p, Site s)
{
    unsigned bits = integer_width(s->type);
    bool is_left = s->variant == LLVMShl;
    if (bits == 1)
        return is_left ? s->a : s->b;
    Value amount = bits & (bits - 1) ? with_constant(p, LLVMURem, s->c, bits)
                                     : with_constant(p, LLVMAnd, s->c, bits - 1);
    struct filling far = filling_of(p, s, amount);
    Value high = is_left ? shl(p, s->a, amount)
                         : shl(p, with_constant(p, LLVMShl, s->a, far.first), far.then);
    Value low = is_left ? lshr(p, with_constant(p, LLVMLShr, s->b, far.first), far.then)
                        : lshr(p, s->b, amount);
    return bit_or(p, high, low);
}

static Value carryless_product(struct pass *p, Site s)
{
    Value product = integer(s->type, 0);
    for (unsigned i = 0; i < integer_width(s->type); i++) {
        Value bit = with_constant(p, LLVMAnd, with_constant(p, LLVMLShr, s->b, i), 1);
        Value mask = sub(p, integer(s->type, 0), bit);
        product = bit_xor(p, product, bit_and(p, mask, with_constant(p, LLVMShl, s->a, i)));
    }
    return product;
}

static Value swap_bytes(struct pass *p, Site s)
{
    unsigned bits = integer_width(s->type);
    Value result = integer(s->type, 0);
    for (unsigned at = 0; at < bits; at += 8) {
        Value byte = with_constant(p, LLVMAnd, with_constant(p, LLVMLShr, s->a, at), 0xFF);
        result = bit_or(p, result, with_constant(p, LLVMShl, byte, bits - 8 - at));
    }
    return result;
}

static Value reverse_bits(struct pass *p, Site s)
{
    Value result = integer(s->type, 0);
    for (unsigned i = 0; i < word_count(s->a); i++) {
        Value reversed = apply(p, "llvm.bitreverse", LIST(word(p, s->a, i)));
        int64_t shift = integer_width(s->type) - 32LL * (i + 1);
        reversed = resize(p, with_constant(p, LLVMLShr, reversed, MAX(-shift, 0)), s->type);
        result = bit_or(p, result, with_constant(p, LLVMShl, reversed, MAX(shift, 0)));
    }
    return result;
}

static Value count_ones(struct pass *p, Site s)
{
    Value count = integer(with_lanes_of(s->type, p->i32), 0);
    for (unsigned i = 0; i < word_count(s->a); i++)
        count = add(p, count, apply(p, "llvm.ctpop", LIST(word(p, s->a, i))));
    return resize(p, count, s->type);
}

/* The position of the lowest or highest bit that is set, or `none`. */
static Value find_bit(struct pass *p, Value value, bool highest, int64_t none)
{
    Value found = integer(with_lanes_of(LLVMTypeOf(value), p->i32), none);
    for (unsigned step = 0; step < word_count(value); step++) {
        unsigned i = highest ? step : word_count(value) - 1 - step;
        Value bits = word(p, value, i);
        Value position = apply(p, highest ? "firstbituhigh" : "firstbitlow", LIST(bits));
        /* DXIL counts from the top. */
        if (highest && targets_dxil(p))
            position = sub(p, integer(LLVMTypeOf(bits), 31), position);
        found = choose(p, compare_to(p, LLVMIntEQ, bits, 0), found,
                       with_constant(p, LLVMAdd, position, 32LL * i));
    }
    return found;
}

static Value trailing_zeros(struct pass *p, Site s)
{
    return resize(p, find_bit(p, s->a, false, integer_width(s->type)), s->type);
}

static Value leading_zeros(struct pass *p, Site s)
{
    Value highest = find_bit(p, s->a, true, -1);
    Value top = integer(LLVMTypeOf(highest), integer_width(s->type) - 1);
    return resize(p, sub(p, top, highest), s->type);
}

enum { LOWEST, HIGHEST, HIGHEST_UNLIKE_SIGN };

/* These are SPIR-V's, which count from the bottom; DXIL has its own at every width. */
static Value first_bit(struct pass *p, Site s)
{
    Value value = s->a;
    if (s->variant == HIGHEST_UNLIKE_SIGN)
        value = bit_xor(p, value,
                        with_constant(p, LLVMAShr, value, integer_width(LLVMTypeOf(value)) - 1));
    return find_bit(p, value, s->variant != LOWEST, -1);
}

static const struct expansion expansions[] = {
    {"llvm.fshl", funnel_shift, LLVMShl},  {"llvm.fshr", funnel_shift, LLVMLShr},
    {"llvm.bswap", swap_bytes, 0},         {"llvm.bitreverse", reverse_bits, 0},
    {"llvm.ctpop", count_ones, 0},         {"llvm.cttz", trailing_zeros, 0},
    {"llvm.ctlz", leading_zeros, 0},       {"firstbitlow", first_bit, LOWEST},
    {"firstbituhigh", first_bit, HIGHEST}, {"firstbitshigh", first_bit, HIGHEST_UNLIKE_SIGN},
    {"llvm.clmul", carryless_product, 0},
};

const struct expansion *bit_expansion(struct pass *p, Value call)
{
    return ROW_FOR(p, expansions, call);
}
