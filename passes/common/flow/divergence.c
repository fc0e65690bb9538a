#include "common/flow/divergence.h"

#include "common/base/address.h"
#include "model/operations.h"

struct sweep {
    struct pass *pass;
    struct map divergent;
    bool changed;
};

/* Blocks are numbered in reverse post-order. */
struct function_order {
    BlockInfos blocks;
    struct map info_of;
    size_t *forks_before; /* How many earlier blocks end in a divergent branch. */
};

static bool is_source(Value value)
{
    if (LLVMIsAAtomicRMWInst(value) || LLVMIsAAtomicCmpXchgInst(value) || LLVMIsAArgument(value))
        return true;
    if (LLVMIsAGlobalVariable(value))
        return !is_in_block(value) &&
               (LLVMIsDeclaration(value) || LLVMIsExternallyInitialized(value));
    const struct operation *operation = operation_of(value);
    if (operation)
        return operation->varies;
    return LLVMIsACallInst(value) && !after_prefix(callee_name(value), "llvm.");
}

static size_t position(const struct function_order *order, Block block)
{
    const struct block_info *info = map_get(&order->info_of, block);
    return info ? (size_t)(info - order->blocks.at) : 0;
}

/* Any branch that decides between a phi's edges lies between its dominator and its last edge. */
static bool joins_divergent_paths(const struct function_order *order, Value phi)
{
    size_t last = 0;
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++)
        last = MAX(last, position(order, LLVMGetIncomingBlock(phi, i)));
    Block dominator = order->blocks.at[position(order, LLVMGetInstructionParent(phi))].dominator;
    return order->forks_before[last + 1] > order->forks_before[position(order, dominator)];
}

static bool diverges(struct sweep *s, const struct function_order *order, Value instruction)
{
    for (unsigned i = 0; i < operand_count(instruction); i++) {
        Value input = operand(instruction, i);
        if (map_get(&s->divergent, input) || (!LLVMIsAInstruction(input) && is_source(input)))
            return true;
    }
    if (LLVMIsAStoreInst(instruction) || LLVMIsAMemIntrinsic(instruction))
        return order->forks_before[order->blocks.count] > 0 &&
               position(order, LLVMGetInstructionParent(instruction)) > 0;
    return LLVMIsAPHINode(instruction) ? joins_divergent_paths(order, instruction)
                                       : is_source(instruction);
}

static void mark(struct sweep *s, Value instruction)
{
    s->changed |= map_add(s->pass->arena, &s->divergent, instruction);
    if (LLVMIsALoadInst(instruction))
        return;
    Value written =
        LLVMIsAMemIntrinsic(instruction) ? operand(instruction, 0) : accessed_pointer(instruction);
    if (written && is_variable(root_of(written)))
        map_add(s->pass->arena, &s->divergent, root_of(written));
}

static void sweep_function(struct sweep *s, Value function)
{
    struct arena *arena = s->pass->arena;
    struct function_order order = {.blocks = describe_blocks(arena, function)};
    order.forks_before = NEW(arena, size_t, order.blocks.count + 1);
    for (size_t i = 0; i < order.blocks.count; i++) {
        Value terminator = LLVMGetBasicBlockTerminator(order.blocks.at[i].block);
        map_put(arena, &order.info_of, order.blocks.at[i].block, &order.blocks.at[i]);
        order.forks_before[i + 1] = order.forks_before[i] + !!map_get(&s->divergent, terminator);
    }
    EACH (info, order.blocks)
        EACH_IN_BLOCK (instruction, info->block)
            if (!map_get(&s->divergent, instruction) && diverges(s, &order, instruction))
                mark(s, instruction);
}

struct map divergent_values(struct pass *p)
{
    /* Each sweep follows divergence across one more branch. Past this many, all counts as such. */
    enum { MAX_SWEEPS = 12 };
    struct sweep s = {p, .changed = true};
    for (unsigned i = 0; s.changed && i < MAX_SWEEPS; i++) {
        s.changed = false;
        EACH_FUNCTION (function, p->module)
            sweep_function(&s, function);
    }
    if (s.changed)
        EACH_INSTRUCTION (instruction, p->module)
            map_add(p->arena, &s.divergent, instruction);
    return s.divergent;
}
