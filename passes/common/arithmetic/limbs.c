#include "common/arithmetic/limbs.h"

struct limbs new_limbs(struct pass *p, unsigned bits)
{
    unsigned count = ROUND_UP(bits, 32) / 32;
    struct limbs limbs = {bits, count, NEW(p->arena, Value, count)};
    for (unsigned i = 0; i < count; i++)
        limbs.at[i] = u32(p, 0);
    return limbs;
}

struct limbs split_into_limbs(struct pass *p, Value value)
{
    struct limbs limbs = new_limbs(p, integer_width(LLVMTypeOf(value)));
    for (unsigned i = 0; i < limbs.count; i++)
        limbs.at[i] = resize(p, with_constant(p, LLVMLShr, value, 32LL * i), p->i32);
    return limbs;
}

Value join_limbs(struct pass *p, struct limbs limbs)
{
    if (limbs.bits == 1)
        return compare_to(p, LLVMIntNE, limbs.at[0], 0);
    Type type = integer_type(p->i32, limbs.bits);
    Value value = resize(p, limbs.at[0], type);
    for (unsigned i = 1; i < limbs.count; i++)
        value = bit_or(p, value, with_constant(p, LLVMShl, resize(p, limbs.at[i], type), 32LL * i));
    return value;
}

static struct limbs masked(struct pass *p, struct limbs limbs)
{
    Value *last = &limbs.at[limbs.count - 1];
    bool is_a_bit = opcode_of(*last) == LLVMZExt && LLVMTypeOf(operand(*last, 0)) == p->i1;
    if (limbs.bits % 32 && !is_a_bit)
        *last = bit_and(p, *last, u32(p, (1U << limbs.bits % 32) - 1));
    return limbs;
}

struct limbs resize_limbs(struct pass *p, struct limbs from, unsigned bits, bool is_signed)
{
    struct limbs to = new_limbs(p, bits);
    for (unsigned i = 0; i < MIN(from.count, to.count); i++)
        to.at[i] = from.at[i];
    if (bits < from.bits)
        return masked(p, to);
    if (!is_signed || bits == from.bits)
        return to;
    Value *top = &to.at[from.count - 1];
    Value spare = u32(p, 32 * from.count - from.bits);
    *top = ashr(p, shl(p, *top, spare), spare);
    for (unsigned i = from.count; i < to.count; i++)
        to.at[i] = ashr(p, *top, u32(p, 31));
    return masked(p, to);
}

static struct limbs filled(struct pass *p, struct limbs limbs, bool is_signed)
{
    return resize_limbs(p, limbs, 32 * limbs.count, is_signed);
}

Value widened(struct pass *p, struct limbs limbs, bool is_signed)
{
    return join_limbs(p, filled(p, limbs, is_signed));
}

/* Adds or subtracts a word at one limb, and carries through those above. */
static void accumulate(struct pass *p, LLVMOpcode opcode, struct limbs sum, unsigned at, Value word)
{
    for (; at < sum.count && !LLVMIsNull(word); at++) {
        Value before = sum.at[at];
        sum.at[at] = binary(p, opcode, before, word);
        if (at + 1 == sum.count || (opcode == LLVMAdd && LLVMIsNull(before)))
            return;
        word = resize(p, compare(p, LLVMIntULT, opcode == LLVMAdd ? sum.at[at] : before, word),
                      p->i32);
    }
}

static Value high_product(struct pass *p, Value a, Value b)
{
    Value low_bits = u32(p, 0xFFFF);
    Value half = u32(p, 16);
    Value a0 = bit_and(p, a, low_bits);
    Value b0 = bit_and(p, b, low_bits);
    Value a1 = lshr(p, a, half);
    Value b1 = lshr(p, b, half);
    Value first = add(p, mul(p, a1, b0), lshr(p, mul(p, a0, b0), half));
    Value second = add(p, mul(p, a0, b1), bit_and(p, first, low_bits));
    return add(p, add(p, mul(p, a1, b1), lshr(p, first, half)), lshr(p, second, half));
}

static struct limbs multiply(struct pass *p, struct limbs a, struct limbs b)
{
    struct limbs product = new_limbs(p, a.bits);
    for (unsigned i = 0; i < a.count; i++) {
        for (unsigned j = 0; i + j < a.count; j++) {
            if (LLVMIsNull(a.at[i]) || LLVMIsNull(b.at[j]))
                continue;
            accumulate(p, LLVMAdd, product, i + j, mul(p, a.at[i], b.at[j]));
            if (i + j + 1 < a.count)
                accumulate(p, LLVMAdd, product, i + j + 1, high_product(p, a.at[i], b.at[j]));
        }
    }
    return product;
}

/* Whole limbs move first, then bits. `fill` is what comes in from beyond the ends. */
static struct limbs shift(struct pass *p, LLVMOpcode opcode, struct limbs a, Value amount)
{
    int toward = opcode == LLVMShl ? -1 : 1;
    struct limbs from = filled(p, a, opcode == LLVMAShr);
    struct limbs to = new_limbs(p, a.bits);
    Value fill = opcode == LLVMAShr ? ashr(p, from.at[a.count - 1], u32(p, 31)) : u32(p, 0);
    Value words = lshr(p, amount, u32(p, 5));
    Value bits = bit_and(p, amount, u32(p, 31));
    Value *moved = NEW(p->arena, Value, a.count);
    for (unsigned i = 0; i < a.count; i++) {
        for (unsigned step = 0; step < a.count; step++) {
            unsigned source = i + (unsigned)toward * step;
            to.at[step] = source < a.count ? from.at[source] : fill;
        }
        moved[i] = pick(p, words, to.at, a.count);
    }
    LLVMOpcode back = opcode == LLVMShl ? LLVMLShr : LLVMShl;
    for (unsigned i = 0; i < a.count; i++) {
        unsigned next = i + (unsigned)toward;
        bool is_inner = next < a.count;
        to.at[i] = binary(p, is_inner && opcode == LLVMAShr ? LLVMLShr : opcode, moved[i], bits);
        if (is_inner && !LLVMIsNull(bits) && !LLVMIsNull(moved[next]))
            to.at[i] = bit_or(
                p, to.at[i],
                binary(p, back, with_constant(p, back, moved[next], 1), sub(p, u32(p, 31), bits)));
    }
    return to;
}

static struct limbs divide(struct pass *p, LLVMOpcode opcode, struct limbs a, struct limbs b)
{
    bool is_signed = opcode == LLVMSDiv || opcode == LLVMSRem;
    Value result = binary(p, opcode, widened(p, a, is_signed), widened(p, b, is_signed));
    return resize_limbs(p, split_into_limbs(p, result), a.bits, false);
}

struct limbs combine_limbs(struct pass *p, LLVMOpcode opcode, struct limbs a, struct limbs b)
{
    if (opcode == LLVMMul)
        return masked(p, multiply(p, a, b));
    if (opcode >= LLVMShl && opcode <= LLVMAShr)
        return masked(p, shift(p, opcode, a, b.at[0]));
    if (opcode >= LLVMUDiv && opcode <= LLVMSRem)
        return divide(p, opcode, a, b);
    struct limbs result = resize_limbs(p, a, a.bits, false);
    bool carries = opcode == LLVMAdd || opcode == LLVMSub;
    for (unsigned i = 0; i < a.count; i++) {
        if (carries)
            accumulate(p, opcode, result, i, b.at[i]);
        else
            result.at[i] = binary(p, opcode, a.at[i], b.at[i]);
    }
    return carries ? masked(p, result) : result;
}

Value compare_limbs(struct pass *p, LLVMIntPredicate predicate, struct limbs a, struct limbs b)
{
    bool is_signed = predicate >= LLVMIntSGT;
    LLVMIntPredicate lower = is_signed ? predicate - (LLVMIntSGT - LLVMIntUGT) : predicate;
    a = filled(p, a, is_signed);
    b = filled(p, b, is_signed);
    Value result = NULL;
    for (unsigned i = 0; i < a.count; i++) {
        Value here = compare(p, i + 1 == a.count ? predicate : lower, a.at[i], b.at[i]);
        result = i ? choose(p, compare(p, LLVMIntEQ, a.at[i], b.at[i]), result, here) : here;
    }
    return result;
}
