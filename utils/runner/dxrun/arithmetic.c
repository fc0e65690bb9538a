/* LLVM's arithmetic, comparisons and selections, with the results that Direct3D gives them. */
#include "operations.h"

#include <math.h>

static bool fits_signed(int64_t value, unsigned width)
{
    return sign_extend(value, width) == value;
}

#define OVERFLOWS(how, a, b, result)                                                               \
    ((how) == FOLD_ADD        ? __builtin_add_overflow(a, b, result)                               \
     : (how) == FOLD_SUBTRACT ? __builtin_sub_overflow(a, b, result)                               \
                              : __builtin_mul_overflow(a, b, result))

static bool breaks_wrap_flags(const Step *step, enum fold how)
{
    unsigned width = step->at->type.width;
    if (step->at->no_signed_wrap) {
        int64_t a = signed_argument(step, 0), b = signed_argument(step, 1), result;
        if (OVERFLOWS(how, a, b, &result) || !fits_signed(result, width))
            return true;
    }
    uint64_t a = argument(step, 0).bits, b = argument(step, 1).bits, result;
    return step->at->no_unsigned_wrap && (OVERFLOWS(how, a, b, &result) || result > ones(width));
}

static void combine(const Step *step)
{
    Datum result = fold(variant_of(step), step->at->type, argument(step, 0), argument(step, 1));
    give(step, breaks_wrap_flags(step, variant_of(step)) ? unknown() : result);
}

enum division { QUOTIENT, REMAINDER };

static void divide_unsigned(const Step *step)
{
    Datum a = argument(step, 0), b = argument(step, 1);
    if (!b.bits)
        give(step, known_unless(b.undefined, UINT64_MAX));
    else if (step->at->is_exact && a.bits % b.bits)
        give(step, unknown());
    else
        give_bits(step, variant_of(step) == QUOTIENT ? a.bits / b.bits : a.bits % b.bits);
}

static void divide_signed(const Step *step)
{
    int64_t a = signed_argument(step, 0), b = signed_argument(step, 1);
    bool overflows = b == -1 && a == (int64_t)~(ones(step->at->type.width) >> 1);
    if (!b || overflows || (step->at->is_exact && a % b))
        give(step, unknown());
    else
        give_bits(step, variant_of(step) == QUOTIENT ? a / b : a % b);
}

static uint64_t shifted(unsigned opcode, uint64_t bits, unsigned count, unsigned width)
{
    if (opcode == LLVMAShr)
        return (uint64_t)(sign_extend(bits, width) >> count) & ones(width);
    return opcode == LLVMShl ? bits << count & ones(width) : bits >> count;
}

static void shift(const Step *step)
{
    const Instruction *at = step->at;
    unsigned width = at->type.width, code = at->operation->code;
    Datum value = argument(step, 0), by = argument(step, 1);
    unsigned count = by.bits % width;
    Datum result = {shifted(code, value.bits, count, width),
                    shifted(code, value.undefined, count, width)};
    /* Each flag promises that the opposite shift restores the value. */
    bool is_broken =
        (at->no_unsigned_wrap && shifted(LLVMLShr, result.bits, count, width) != value.bits) ||
        (at->no_signed_wrap && shifted(LLVMAShr, result.bits, count, width) != value.bits) ||
        (at->is_exact && shifted(LLVMShl, result.bits, count, width) != value.bits);
    give(step, is_broken || by.undefined % width ? unknown() : result);
}

static void subtract_floats(const Step *step)
{
    give_float(step, float_argument(step, 0) - float_argument(step, 1));
}

static void divide_floats(const Step *step)
{
    double a = float_argument(step, 0), b = float_argument(step, 1);
    give_float(step, variant_of(step) == QUOTIENT ? a / b : fmod(a, b));
}

/* The bits of LLVM's predicates for floats. */
enum relation { EQUAL = 1, GREATER = 2, LESS = 4, UNORDERED = 8, SIGNED = 16 };

static void compare_floats(const Step *step)
{
    double a = float_argument(step, 0), b = float_argument(step, 1);
    enum relation found = a == b ? EQUAL : UNORDERED;
    if (a > b || a < b)
        found = a > b ? GREATER : LESS;
    give_bits(step, (step->at->detail & found) != 0);
}

static void compare_integers(const Step *step)
{
    static const unsigned accepted[] = {
        [LLVMIntEQ] = EQUAL,
        [LLVMIntNE] = LESS | GREATER,
        [LLVMIntUGT] = GREATER,
        [LLVMIntUGE] = GREATER | EQUAL,
        [LLVMIntULT] = LESS,
        [LLVMIntULE] = LESS | EQUAL,
        [LLVMIntSGT] = SIGNED | GREATER,
        [LLVMIntSGE] = SIGNED | GREATER | EQUAL,
        [LLVMIntSLT] = SIGNED | LESS,
        [LLVMIntSLE] = SIGNED | LESS | EQUAL,
    };
    unsigned wanted = accepted[step->at->detail], width = operand(step, 0)->type.width;
    Datum a = argument(step, 0), b = argument(step, 1);
    uint64_t bias = wanted & SIGNED ? ones(width) ^ ones(width) >> 1 : 0;
    uint64_t a_low = (a.bits ^ bias) & ~a.undefined, a_high = a_low | a.undefined;
    uint64_t b_low = (b.bits ^ bias) & ~b.undefined, b_high = b_low | b.undefined;
    /* The result is defined if every value of the undefined bits gives the same one. */
    unsigned possible = (a_low < b_high ? LESS : 0) | (a_high > b_low ? GREATER : 0) |
                        ((a.bits ^ b.bits) & ~(a.undefined | b.undefined) ? 0 : EQUAL);
    give(step, known_unless(possible & wanted && possible & ~wanted, (possible & wanted) != 0));
}

static void select_value(const Step *step)
{
    Datum condition = argument(step, 0);
    for (unsigned i = 0; i < step->at->field_count; i++) {
        Datum a = argument_field(step, 1, i), b = argument_field(step, 2, i);
        Datum either = {a.bits, a.undefined | b.undefined | (a.bits ^ b.bits)};
        Datum chosen = condition.bits ? a : b;
        step->thread->registers[step->at->result + i] = condition.undefined ? either : chosen;
    }
}

static void extract_field(const Step *step)
{
    give(step, argument_field(step, 0, step->at->detail));
}

static void insert_field(const Step *step)
{
    for (unsigned i = 0; i < step->at->field_count; i++)
        step->thread->registers[step->at->result + i] =
            i == step->at->detail ? argument(step, 1) : argument_field(step, 0, i);
}

const Operation arithmetic_instructions[] = {
    VARIANT(LLVMAdd, combine, FOLD_ADD),
    VARIANT(LLVMSub, combine, FOLD_SUBTRACT),
    VARIANT(LLVMMul, combine, FOLD_MULTIPLY),
    VARIANT(LLVMAnd, combine, FOLD_AND),
    VARIANT(LLVMOr, combine, FOLD_OR),
    VARIANT(LLVMXor, combine, FOLD_XOR),
    VARIANT(LLVMUDiv, divide_unsigned, QUOTIENT),
    VARIANT(LLVMURem, divide_unsigned, REMAINDER),
    VARIANT(LLVMSDiv, divide_signed, QUOTIENT),
    VARIANT(LLVMSRem, divide_signed, REMAINDER),
    ROW(LLVMShl, shift),
    ROW(LLVMLShr, shift),
    ROW(LLVMAShr, shift),
    VARIANT(LLVMFAdd, combine, FOLD_ADD),
    ROW(LLVMFSub, subtract_floats),
    VARIANT(LLVMFMul, combine, FOLD_MULTIPLY),
    VARIANT(LLVMFDiv, divide_floats, QUOTIENT),
    VARIANT(LLVMFRem, divide_floats, REMAINDER),
    ROW(LLVMICmp, compare_integers),
    ROW(LLVMFCmp, compare_floats),
    ROW(LLVMSelect, select_value),
    ROW(LLVMExtractValue, extract_field),
    ROW(LLVMInsertValue, insert_field),
    {0},
};
