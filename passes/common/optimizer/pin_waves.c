/* Keeps each operation that involves other threads among the threads that the source gives it.
 * Derivatives become convergent, and what leads to one is pinned in its own block. None of
 * these operations is merged across a discard, and no lane's index across a call of another
 * shader. In a loop with a wave operation, what resources
 * give is pinned, and so are the conditions for leaving: if the optimizer learnt that the loop ends
 * after a block, as in `if (c) wave(); if (c) break;`, the block would come to lie outside.
 * Needs `*-define-results`. Leaves guards; see guards.h. */
#include "common/optimizer/pin_waves.h"
#include "common/base/address.h"
#include "common/optimizer/guards.h"
#include "common/optimizer/pin_inputs.h"
#include "model/operations.h"
#include "model/ray_calls.h"

static bool is_constant_step(Value value)
{
    return LLVMIsABinaryOperator(value) && LLVMIsAConstant(operand(value, 1));
}

/* A value that is the same in all threads of an iteration: it starts and steps by constants. */
static bool is_counter(Block header, Value value)
{
    value = is_constant_step(value) ? operand(value, 0) : value;
    if (!LLVMIsAPHINode(value) || LLVMGetInstructionParent(value) != header ||
        LLVMCountIncoming(value) != 2)
        return false;
    unsigned start = LLVMIsAConstant(operand(value, 1)) != NULL;
    Value next = operand(value, !start);
    return LLVMIsAConstant(operand(value, start)) && is_constant_step(next) &&
           operand(next, 0) == value;
}

static bool tests_counter(Block header, Value test)
{
    for (unsigned i = 0; LLVMIsACmpInst(test) && i < 2; i++)
        if (is_counter(header, operand(test, i)) && LLVMIsAConstant(operand(test, !i)))
            return true;
    return false;
}

/* All threads pass the test of a counter together. It stays in sight, for the unroller. */
static void pin_exit(struct pass *p, const struct map *info_of, Block block, Block header)
{
    Value end = LLVMGetBasicBlockTerminator(block);
    Value test = condition_of(end);
    bool leaves = false;
    for (unsigned i = 0; i < LLVMGetNumSuccessors(end); i++)
        leaves |= !is_in_loop(info_of, LLVMGetSuccessor(end, i), header);
    if (!test || !leaves || tests_counter(header, test))
        return;
    build_before(p, end);
    LLVMSetOperand(end, 0, pinned(p, test));
}

static Value pin_resource_read(struct pass *p, Value read)
{
    bool is_read = LLVMIsALoadInst(read) ? is_resource_pointer(root_of(operand(read, 0)))
                                         : after_prefix(shader_intrinsic(read), "resource.") &&
                                               !is_shader_call(read, "resource.nonuniformindex");
    if (!is_read || !scalar_bits(LLVMTypeOf(read)) || !LLVMGetFirstUse(read))
        return NULL;
    build_before(p, read);
    return pinned(p, copy_instruction(p, read));
}

static struct map loops_with_waves(struct pass *p, BlockInfos blocks, const struct map *info_of)
{
    struct map loops = {0};
    EACH (info, blocks)
        EACH_IN_BLOCK (call, info->block)
            if (info->loop && is_wave_operation(call))
                for (Block loop = info->loop; loop; loop = outer_loop(info_of, loop))
                    map_add(p->arena, &loops, loop);
    return loops;
}

static void pin_loops(struct pass *p, Value function)
{
    BlockInfos blocks = describe_blocks(p->arena, function);
    struct map info_of = info_by_block(p->arena, blocks);
    struct map loops = loops_with_waves(p, blocks, &info_of);
    EACH (info, blocks) {
        bool is_inside = false;
        for (Block loop = info->loop; loop; loop = outer_loop(&info_of, loop)) {
            if (map_get(&loops, loop))
                pin_exit(p, &info_of, info->block, loop);
            is_inside |= map_get(&loops, loop) != NULL;
        }
        EACH_IN_BLOCK (instruction, info->block) {
            Value pin = is_inside ? pin_resource_read(p, instruction) : NULL;
            if (pin)
                replace_instruction(instruction, pin);
        }
        /* Two nested loops must not become one. */
        if (map_get(&loops, info->block))
            anchor_block(p, info->block);
    }
}

/* Under `if (first == own)`, an optimizer would put the index that varies in the place of the one
 * that a wave operation has made uniform. */
static Value hide_equality(struct pass *p, Value test)
{
    bool is_equality = LLVMIsAICmpInst(test) && LLVMGetICmpPredicate(test) <= LLVMIntNE &&
                       integer_width(LLVMTypeOf(operand(test, 0)));
    if (is_equality && !LLVMIsAConstant(operand(test, 0)) && !LLVMIsAConstant(operand(test, 1)))
        for (unsigned i = 0; i < 2; i++)
            LLVMSetOperand(test, i, hidden(p, operand(test, i)));
    return NULL;
}

void pin_waves(struct pass *p)
{
    struct pinner pinner = {0};
    bool has_waves = false;
    Values calls = calls_to(p->arena, p->module, "");
    EACH (call, calls) {
        has_waves |= is_wave_operation(*call);
        if (takes_derivatives(*call) || is_quad_operation(*call))
            pin_inputs(p, &pinner, make_convergent(*call));
    }
    bool discards = calls_to(p->arena, p->module, "discard").count ||
                    calls_to(p->arena, p->module, "dx.op.discard").count;
    bool has_rays = LLVMGetNamedMetadataNumOperands(p->module, RAY_DATA_METADATA);
    EACH (call, calls)
        if (((discards && call_has_attribute(*call, "convergent") && !is_guard(*call)) ||
             (has_rays && asks_for_place_in_wave(*call))) &&
            ir_memory_use(LLVMGetCalledValue(*call)) != WRITES_MEMORY)
            order_with_discards(*call);
    if (!has_waves)
        return;
    EACH_FUNCTION (function, p->module)
        pin_loops(p, function);
    rewrite_instructions(p, hide_equality);
}
