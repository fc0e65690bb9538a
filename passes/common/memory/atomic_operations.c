#include "common/memory/atomic_operations.h"

static Value exchange(struct pass *p, Value old, Value value)
{
    (void)p, (void)old;
    return value;
}

static Value nand(struct pass *p, Value old, Value value)
{
    return with_constant(p, LLVMXor, bit_and(p, old, value), -1);
}

static Value count_up(struct pass *p, Value old, Value limit)
{
    Value wraps = compare(p, LLVMIntUGE, old, limit);
    return choose(p, wraps, integer(LLVMTypeOf(old), 0), with_constant(p, LLVMAdd, old, 1));
}

/* Below 0 lies the greatest number, so one comparison finds both ends. */
static Value count_down(struct pass *p, Value old, Value limit)
{
    Value next = with_constant(p, LLVMAdd, old, -1);
    return choose(p, compare(p, LLVMIntULT, next, limit), next, limit);
}

static Value subtract_if_enough(struct pass *p, Value old, Value value)
{
    Value is_enough = compare(p, LLVMIntUGE, old, value);
    return choose(p, is_enough, sub(p, old, value), old);
}

static const struct atomic_kind {
    Value (*build)(struct pass *, Value old, Value);
    const char *intrinsic; /* In place of `build`. */
    bool is_native, is_bitwise;
} kinds[] = {
    [LLVMAtomicRMWBinOpXchg] = {.build = exchange, .is_native = true},
    [LLVMAtomicRMWBinOpAdd] = {.build = add, .is_native = true},
    [LLVMAtomicRMWBinOpSub] = {.build = sub, .is_native = true},
    [LLVMAtomicRMWBinOpAnd] = {.build = bit_and, .is_native = true, .is_bitwise = true},
    [LLVMAtomicRMWBinOpOr] = {.build = bit_or, .is_native = true, .is_bitwise = true},
    [LLVMAtomicRMWBinOpXor] = {.build = bit_xor, .is_native = true, .is_bitwise = true},
    [LLVMAtomicRMWBinOpMax] = {.intrinsic = "llvm.smax", .is_native = true},
    [LLVMAtomicRMWBinOpMin] = {.intrinsic = "llvm.smin", .is_native = true},
    [LLVMAtomicRMWBinOpUMax] = {.intrinsic = "llvm.umax", .is_native = true},
    [LLVMAtomicRMWBinOpUMin] = {.intrinsic = "llvm.umin", .is_native = true},
    [LLVMAtomicRMWBinOpNand] = {.build = nand},
    [LLVMAtomicRMWBinOpFAdd] = {.build = float_add},
    [LLVMAtomicRMWBinOpFSub] = {.build = float_sub},
    [LLVMAtomicRMWBinOpFMax] = {.intrinsic = "llvm.maxnum"},
    [LLVMAtomicRMWBinOpFMin] = {.intrinsic = "llvm.minnum"},
    [LLVMAtomicRMWBinOpFMaximum] = {.intrinsic = "llvm.maximum"},
    [LLVMAtomicRMWBinOpFMinimum] = {.intrinsic = "llvm.minimum"},
    [LLVMAtomicRMWBinOpUIncWrap] = {.build = count_up},
    [LLVMAtomicRMWBinOpUDecWrap] = {.build = count_down},
    [LLVMAtomicRMWBinOpUSubCond] = {.build = subtract_if_enough},
    [LLVMAtomicRMWBinOpUSubSat] = {.intrinsic = "llvm.usub.sat"},
};

bool is_read_modify_write(Value value)
{
    return LLVMIsAAtomicRMWInst(value) || LLVMIsAAtomicCmpXchgInst(value);
}

bool is_native_atomic(Value atomic)
{
    return LLVMIsAAtomicCmpXchgInst(atomic) || kinds[LLVMGetAtomicRMWBinOp(atomic)].is_native;
}

bool is_bitwise_atomic(Value atomic)
{
    return LLVMIsAAtomicRMWInst(atomic) && kinds[LLVMGetAtomicRMWBinOp(atomic)].is_bitwise;
}

Value value_after_atomic(struct pass *p, Value atomic, Value old)
{
    Value value = operand(atomic, 1);
    if (LLVMIsAAtomicCmpXchgInst(atomic))
        return choose(p, compare(p, LLVMIntEQ, old, value), operand(atomic, 2), old);
    const struct atomic_kind *kind = &kinds[LLVMGetAtomicRMWBinOp(atomic)];
    return kind->build ? kind->build(p, old, value)
                       : call_intrinsic(p, kind->intrinsic, LLVMTypeOf(old), LIST(old, value));
}

Value relaxed_atomic(struct pass *p, LLVMAtomicRMWBinOp kind, Value pointer, Value value)
{
    return LLVMBuildAtomicRMW(p->builder, kind, pointer, value, LLVMAtomicOrderingMonotonic, false);
}

/* A bit that stays set is never cleared, so threads that store one value see no other. */
void merge_atomically(struct pass *p, Value pointer, Value kept, Value bits)
{
    relaxed_atomic(p, LLVMAtomicRMWBinOpAnd, pointer, bit_or(p, kept, bits));
    if (!LLVMIsNull(bits))
        relaxed_atomic(p, LLVMAtomicRMWBinOpOr, pointer, bits);
}
