/* Merges what lowering has repeated, such as addresses, and folds its conversions there and back.
 * Needs memory flattened. Leaves each access on a `getelementptr` instruction, as it was. */
#include "common/base/address.h"
#include "common/optimizer/guarded.h"
#include "dxil/passes.h"
#include "dxil/program/dx_ops.h"

/* The address of a constant element has been folded into an offset, or into its variable. */
static void restore_element(struct pass *p, struct map *restored, Value access)
{
    Value pointer = accessed_pointer(access);
    Type array =
        pointer && !LLVMIsAGetElementPtrInst(pointer) ? variable_type(root_of(pointer)) : NULL;
    if (!array || !is_array(array) || member_type(array, 0) != accessed_type(access))
        return;
    if (!map_get(restored, pointer)) {
        struct address address = address_of(p, pointer);
        if (address.terms.count)
            return;
        Value after = LLVMIsAAllocaInst(address.root);
        while (after && LLVMIsAAllocaInst(after))
            after = LLVMGetNextInstruction(after);
        after ? build_before(p, after) : build_at_start(p, function_of(access));
        Value index = distance_in(p, &address, (uint32_t)size_of(p->module, accessed_type(access)));
        map_put(p->arena, restored, pointer, element_pointer(p, array, address.root, index));
    }
    LLVMSetOperand(access, LLVMIsAStoreInst(access) != NULL, map_get(restored, pointer));
}

/* LLVM cannot fold these, and a constant of 64 bits would make the shader need such integers. */
static Value fold_bit_scan(struct pass *p, Value call)
{
    enum dx_opcode opcode = opcode_called(call);
    if (opcode < OP_FIRST_BIT_LOW || opcode > OP_FIRST_BIT_SIGNED_HIGH ||
        !is_constant_int(operand(call, 1)) || integer_width(LLVMTypeOf(operand(call, 1))) != 64)
        return NULL;
    uint64_t bits = constant_bits(operand(call, 1));
    if (opcode == OP_FIRST_BIT_SIGNED_HIGH && bits >> 63)
        bits = ~bits;
    if (!bits)
        return u32(p, UINT32_MAX);
    return u32(p, opcode == OP_FIRST_BIT_LOW ? __builtin_ctzll(bits) : __builtin_clzll(bits));
}

void clean_up(struct pass *p)
{
    rewrite_calls(p, "dx.op.unaryBits", fold_bit_scan);
    if (may_optimize(p))
        run_guarded(p, "function(early-cse)");
    EACH_FUNCTION (function, p->module) {
        struct map restored = {0};
        EACH_IN_FUNCTION (instruction, function)
            restore_element(p, &restored, instruction);
    }
    lower_constant_exprs(p);
}
