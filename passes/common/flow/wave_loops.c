#include "common/flow/wave_loops.h"

#include "common/flow/flow_hints.h"
#include "common/reserved.h"
#include "model/operations.h"

struct map wave_functions(struct pass *p)
{
    struct map found = {0};
    Values work = {0};
    Values calls = calls_to(p->arena, p->module, "");
    EACH (call, calls)
        if (is_wave_operation(*call))
            PUSH(p->arena, work, LLVMGetCalledValue(*call));
    while (work.count) {
        Value function = work.at[--work.count];
        if (!map_add(p->arena, &found, function))
            continue;
        EACH_USE (use, function)
            if (LLVMIsACallInst(LLVMGetUser(use)))
                PUSH(p->arena, work, function_of(LLVMGetUser(use)));
    }
    return found;
}

bool calls_any(const struct map *functions, Block block)
{
    EACH_IN_BLOCK (call, block)
        if (LLVMIsACallInst(call) && map_get(functions, LLVMGetCalledValue(call)))
            return true;
    return false;
}

struct loops describe_loops(struct pass *p, Value function)
{
    struct loops loops = {.blocks = describe_blocks(p->arena, function)};
    loops.info_of = info_by_block(p->arena, loops.blocks);
    loops.nodes = loop_nodes(p, loops.blocks, &loops.info_of);
    EACH_BLOCK (block, function) {
        const struct block_info *info = map_get(&loops.info_of, block);
        for (Block loop = info ? info->loop : NULL; loop; loop = outer_loop(&loops.info_of, loop))
            map_put(p->arena, &loops.last, loop, block);
    }
    return loops;
}

static bool needs_only_variables(Block block)
{
    EACH_IN_BLOCK (instruction, block)
        for (unsigned i = 0; i < operand_count(instruction); i++) {
            Value input = LLVMIsAInstruction(operand(instruction, i));
            if (LLVMIsAPHINode(instruction) ||
                (input && !LLVMIsAAllocaInst(input) && LLVMGetInstructionParent(input) != block))
                return false;
        }
    return true;
}

Block way_back(struct pass *p, const struct loops *loops, Block header)
{
    Block last = map_get(&loops->last, header);
    const struct block_info *info = map_get(&loops->info_of, last);
    bool is_step = info->loop == header && needs_only_variables(last) &&
                   loop_hint_of(p, LLVMGetBasicBlockTerminator(last)) == UNROLL_LOOP;
    return is_step ? last : header;
}

void branch_back(struct pass *p, Value before, Block target, Value loop_node)
{
    Block head = LLVMGetInstructionParent(before);
    build_before(p, before);
    Block tail = ir_split_block(before);
    build_at_end(p, head);
    Value never = call_reserved(p, "never", p->i1, NULL, 0);
    describe_reserved(never);
    attach_metadata(LLVMBuildCondBr(p->builder, never, target, tail), LOOP_METADATA, loop_node);
    for (Value phi = LLVMGetFirstInstruction(target); LLVMIsAPHINode(phi);
         phi = LLVMGetNextInstruction(phi))
        add_incoming(phi, phi, head); /* With `undef`, the optimizer could end the loop instead. */
}
