#include "common/optimizer/unrolling.h"

#include "common/base/address.h"
#include "common/flow/flow_hints.h"
#include "model/texture_call.h"

static bool leaves_at_a_constant(const struct map *info_of, const struct block_info *info)
{
    Value branch = LLVMGetBasicBlockTerminator(info->block);
    if (!info->loop || !LLVMIsABranchInst(branch) || !LLVMIsConditional(branch) ||
        (is_in_loop(info_of, LLVMGetSuccessor(branch, 0), info->loop) &&
         is_in_loop(info_of, LLVMGetSuccessor(branch, 1), info->loop)))
        return false;
    Value test = LLVMIsACmpInst(LLVMGetCondition(branch));
    return !test || LLVMIsAConstant(operand(test, 0)) || LLVMIsAConstant(operand(test, 1));
}

bool may_unroll(struct pass *p, Value function)
{
    BlockInfos blocks = describe_blocks(p->arena, function);
    struct map info_of = info_by_block(p->arena, blocks);
    EACH (info, blocks)
        if (leaves_at_a_constant(&info_of, info))
            return true;
    return false;
}

bool asks_to_unroll(struct pass *p)
{
    EACH_FUNCTION (function, p->module)
        EACH_BLOCK (block, function)
            if (loop_hint_of(p, LLVMGetBasicBlockTerminator(block)) == UNROLL_LOOP)
                return true;
    return false;
}

static bool needs_a_constant(Value instruction)
{
    struct texture_call t;
    return read_texture_call(instruction, &t) && t.operation->action == SAMPLE && t.offset &&
           !LLVMIsAConstant(t.offset);
}

bool samples_at_a_varying_offset(struct pass *p)
{
    EACH_INSTRUCTION (instruction, p->module)
        if (needs_a_constant(instruction))
            return true;
    return false;
}

static bool has_varying_index(struct pass *p, Value instruction)
{
    if (LLVMIsAExtractElementInst(instruction) || LLVMIsAInsertElementInst(instruction))
        return !LLVMIsAConstant(operand(instruction, operand_count(instruction) - 1));
    Value gep = LLVMIsAGetElementPtrInst(instruction);
    return gep && LLVMIsAAllocaInst(root_of(gep)) && address_of(p, gep).terms.count;
}

/* The loop's properties as LLVM is to see them, or hidden inside one that it does not know. */
static Value with_visibility(struct pass *p, Value node, bool is_visible)
{
    Values properties = metadata_operands(p->arena, node);
    Values first = metadata_operands(p->arena, properties.at[1]);
    bool is_hidden =
        first.count == 2 && same_text(metadata_text(p->arena, first.at[0]), UNROLL_LATER);
    if (is_hidden)
        return is_visible ? first.at[1] : node;
    if (is_visible)
        return node;
    return self_referring_node(p, LIST(node_of(p, LIST(string_node(p, UNROLL_LATER), node))));
}

void leave_unrolling_to_driver(struct pass *p, Value function)
{
    BlockInfos blocks = describe_blocks(p->arena, function);
    struct map info_of = info_by_block(p->arena, blocks);
    struct map gaining = {0};
    bool all_gain = false;
    EACH (info, blocks) {
        EACH_IN_BLOCK (instruction, info->block) {
            all_gain |= needs_a_constant(instruction);
            if (info->loop && has_varying_index(p, instruction))
                map_add(p->arena, &gaining, info->loop);
        }
    }
    struct map nodes = {0}; /* All the branches back to one header share a node. */
    EACH (info, blocks) {
        Value end = LLVMGetBasicBlockTerminator(info->block);
        Block header = repeated_header(&info_of, info->block);
        if (!header || loop_hint_of(p, end) != UNROLL_LOOP)
            continue;
        if (!map_get(&nodes, header))
            map_put(p->arena, &nodes, header,
                    with_visibility(p, attached_metadata(end, LOOP_METADATA),
                                    all_gain || map_get(&gaining, header)));
        attach_metadata(end, LOOP_METADATA, map_get(&nodes, header));
    }
}
