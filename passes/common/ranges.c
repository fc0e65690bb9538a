#include "common/ranges.h"

enum { MAX_DEPTH = 5 };

static uint64_t bound_at_depth(struct pass *, Value, unsigned depth);

static uint64_t operand_bound(struct pass *p, Value user, unsigned index, unsigned depth)
{
    return bound_at_depth(p, operand(user, index), depth + 1);
}

/* Known bits give only powers of two. What may wrap has a bound above all values of its type. */
static uint64_t exact_bound(struct pass *p, Value value, unsigned depth)
{
    LLVMOpcode opcode = opcode_of(value);
    if (opcode == LLVMZExt)
        return operand_bound(p, value, 0, depth);
    if (opcode == LLVMSelect)
        return MAX(operand_bound(p, value, 1, depth), operand_bound(p, value, 2, depth));
    bool is_minimum = opcode == LLVMAnd || is_call_to(value, "llvm.umin");
    bool grows = opcode == LLVMAdd || opcode == LLVMOr || opcode == LLVMMul || opcode == LLVMShl;
    if (opcode == LLVMURem && is_constant_int(operand(value, 1)))
        return LLVMConstIntGetZExtValue(operand(value, 1)) - 1;
    if (!is_minimum && !grows)
        return UINT64_MAX;
    uint64_t a = operand_bound(p, value, 0, depth);
    uint64_t b = operand_bound(p, value, 1, depth);
    if (is_minimum)
        return MIN(a, b);
    if (MAX(a, b) > UINT32_MAX || (opcode == LLVMShl && b >= 32))
        return UINT64_MAX;
    if (opcode == LLVMShl)
        return a << b;
    return opcode == LLVMMul ? a * b : a + b;
}

static uint64_t bound_at_depth(struct pass *p, Value value, unsigned depth)
{
    if (is_constant_int(value))
        return LLVMConstIntGetZExtValue(value);
    if (LLVMIsAConstantDataVector(value)) {
        uint64_t largest = 0;
        for (unsigned i = 0; i < lane_count(LLVMTypeOf(value)); i++)
            largest = MAX(largest, LLVMConstIntGetZExtValue(LLVMGetAggregateElement(value, i)));
        return largest;
    }
    uint64_t known = ir_known_maximum(p->module, value);
    uint64_t exact = depth < MAX_DEPTH ? exact_bound(p, value, depth) : UINT64_MAX;
    return MIN(known, exact);
}

uint64_t greatest_value(struct pass *p, Value value)
{
    return bound_at_depth(p, value, 0);
}

bool stays_within(struct pass *p, const struct address *address, uint64_t size, uint64_t room)
{
    if (address->offset < 0)
        return false;
    uint64_t end = (uint64_t)address->offset + size;
    EACH (term, address->terms) {
        uint64_t most = greatest_value(p, term->index);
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
