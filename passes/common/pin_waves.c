/* Keeps a wave operation that only some iterations reach inside its loop. If the optimizer learns
 * that the loop ends after it, as in `if (c) wave(); if (c) break;`, it would come to lie outside,
 * among the threads of all iterations. A branch back that is never taken prevents that.
 * Needs calls inlined, and no optimization done. */
#include "common/convergence.h"

struct pin {
    Value call;
    Block header;
};

/* A value that each iteration steps, whichever way it goes. */
static bool is_counter(const struct map *facts_of, Block header, Value value)
{
    if (!LLVMIsAPHINode(value) || LLVMGetInstructionParent(value) != header)
        return false;
    for (unsigned i = 0; i < LLVMCountIncoming(value); i++) {
        Value next = LLVMGetIncomingValue(value, i);
        Block from = LLVMGetIncomingBlock(value, i);
        if (map_get(facts_of, from) && is_in_loop(facts_of, from, header) &&
            !(LLVMIsABinaryOperator(next) && operand(next, 0) == value))
            return false;
    }
    return true;
}

static bool tests_counter(const struct map *facts_of, Block header)
{
    Value branch = LLVMGetBasicBlockTerminator(header);
    Value test = LLVMIsABranchInst(branch) && LLVMIsConditional(branch)
                     ? LLVMIsACmpInst(LLVMGetCondition(branch))
                     : NULL;
    return test && (is_counter(facts_of, header, operand(test, 0)) ||
                    is_counter(facts_of, header, operand(test, 1)));
}

/* The loops with a way out other than the test of a counter. */
static struct map uncounted_loops(struct pass *p, BlockFacts blocks, const struct map *facts_of)
{
    struct map loops = {0};
    EACH (facts, blocks) {
        Value end = LLVMGetBasicBlockTerminator(facts->block);
        for (unsigned i = 0; i < LLVMGetNumSuccessors(end); i++)
            for (Block loop = facts->loop;
                 loop && !is_in_loop(facts_of, LLVMGetSuccessor(end, i), loop);
                 loop = outer_loop(facts_of, loop))
                if (facts->block != loop || !tests_counter(facts_of, loop))
                    map_add(p->arena, &loops, loop);
    }
    return loops;
}

/* Whether no optimizer could cut every way from the block back to the header. */
static bool is_pinned(const struct map *facts_of, Block block, Block header)
{
    bool dominates_latches = true;
    EACH_USE (use, LLVMBasicBlockAsValue(header)) {
        Block from = LLVMIsAInstruction(LLVMGetUser(use))
                         ? LLVMGetInstructionParent(LLVMGetUser(use))
                         : NULL;
        if (from == block)
            return true;
        if (from && map_get(facts_of, from) && is_in_loop(facts_of, from, header))
            dominates_latches &= dominates(facts_of, block, from);
    }
    return dominates_latches;
}

static Value first_wave_operation(Block block)
{
    EACH_IN_BLOCK (call, block)
        if (is_wave_operation(call))
            return call;
    return NULL;
}

static void pin_in_function(struct pass *p, Value function)
{
    BlockFacts blocks = describe_blocks(p->arena, function);
    struct map facts_of = facts_by_block(p->arena, blocks);
    struct map uncounted = uncounted_loops(p, blocks, &facts_of);
    VEC(struct pin) pins = {0};
    EACH (facts, blocks) {
        Value call = facts->loop ? first_wave_operation(facts->block) : NULL;
        for (Block loop = facts->loop; call && loop; loop = outer_loop(&facts_of, loop))
            if (map_get(&uncounted, loop) && !is_pinned(&facts_of, facts->block, loop))
                PUSH(p->arena, pins, (struct pin){call, loop});
    }
    EACH (pin, pins)
        branch_back(p, pin->call, pin->header, opaque_false(p, pin->call));
}

void pin_waves(struct pass *p)
{
    if (calls_to(p->arena, p->module, "wave.").count ||
        calls_to(p->arena, p->module, "quad.").count)
        EACH_FUNCTION (function, p->module)
            pin_in_function(p, function);
}
