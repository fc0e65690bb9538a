#include "common/base/ranges.h"

enum { MAX_DEPTH = 5 };

static uint64_t bound_at_depth(Value, unsigned depth);

static uint64_t operand_bound(Value user, unsigned index, unsigned depth)
{
    return bound_at_depth(operand(user, index), depth + 1);
}

static uint64_t all_ones_up_to(uint64_t number)
{
    return number ? UINT64_MAX >> __builtin_clzll(number) : 0;
}

/* What may wrap gets a bound above all values of its type. */
static uint64_t binary_bound(LLVMOpcode opcode, uint64_t a, uint64_t b)
{
    if (opcode == LLVMAnd)
        return MIN(a, b);
    if (opcode == LLVMOr || opcode == LLVMXor)
        return MAX(a, b) > UINT32_MAX ? UINT64_MAX : MIN(a + b, all_ones_up_to(a | b));
    if (MAX(a, b) > UINT32_MAX)
        return UINT64_MAX;
    if (opcode == LLVMShl)
        return b < 32 ? a << b : UINT64_MAX;
    if (opcode == LLVMMul)
        return a * b;
    return opcode == LLVMAdd ? a + b : UINT64_MAX;
}

/* LLVM's known bits would not do: they take a divisor for not 0. */
static uint64_t instruction_bound(Value value, unsigned depth)
{
    LLVMOpcode opcode = is_call_to(value, "llvm.umin") ? LLVMAnd : opcode_of(value);
    if (opcode == LLVMZExt || opcode == LLVMTrunc)
        return operand_bound(value, 0, depth);
    if (opcode == LLVMSelect)
        return binary_bound(LLVMOr, operand_bound(value, 1, depth), operand_bound(value, 2, depth));
    if (opcode != LLVMAnd && !LLVMIsABinaryOperator(value))
        return UINT64_MAX;
    uint64_t a = operand_bound(value, 0, depth);
    uint64_t b = operand_bound(value, 1, depth);
    bool is_exact = is_constant_int(operand(value, 1)) && b && a < UINT64_MAX;
    if (opcode == LLVMURem && is_exact)
        return b - 1;
    if (opcode == LLVMUDiv && is_exact)
        return a / b;
    if (opcode == LLVMLShr)
        return is_exact && b < 64 ? a >> b : a;
    return binary_bound(opcode, a, b);
}

static uint64_t bound_at_depth(Value value, unsigned depth)
{
    if (is_constant_int(value) || LLVMIsNull(value))
        return LLVMIsNull(value) ? 0 : LLVMConstIntGetZExtValue(value);
    uint64_t largest = 0;
    if (LLVMIsAConstantDataVector(value)) {
        for (unsigned i = 0; i < lane_count(LLVMTypeOf(value)); i++)
            largest = MAX(largest, LLVMConstIntGetZExtValue(LLVMGetAggregateElement(value, i)));
        return largest;
    }
    unsigned bits = integer_width(LLVMTypeOf(value));
    largest = bits < 64 ? (UINT64_C(1) << bits) - 1 : UINT64_MAX;
    if (depth == MAX_DEPTH || !LLVMIsAInstruction(value))
        return largest;
    uint64_t bound = instruction_bound(value, depth);
    return MIN(largest, bound);
}

uint64_t greatest_value(Value value)
{
    return bound_at_depth(value, 0);
}

bool stays_within(const struct address *address, uint64_t size, uint64_t room)
{
    if (address->offset < 0)
        return false;
    uint64_t end = (uint64_t)address->offset + size;
    EACH (term, address->terms) {
        uint64_t most = greatest_value(term->index);
        /* An index is signed. */
        unsigned bits = MIN(integer_width(LLVMTypeOf(term->index)), 32);
        if (most >> (bits - 1) || (uint64_t)term->scale > UINT32_MAX || end > room)
            return false;
        end += most * (uint64_t)term->scale;
    }
    return end <= room;
}

Value at_most(struct pass *p, Value value, uint64_t limit)
{
    Type type = LLVMTypeOf(value);
    return call_intrinsic(p, "llvm.umin", type, LIST(value, integer(type, (int64_t)limit)));
}
