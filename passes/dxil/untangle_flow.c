/* Gives a function nested selections and loops if its branches jump across others: many of them,
 * or any beside a switch or a wave operation. DXIL allows any reducible flow, and most is left as
 * it is. But in a tangle a driver must guess where threads meet again, and dxil-spirv, and so
 * Proton, hangs on or mistranslates some that inlining and jump threading make.
 * For both reasons, every loop also gets a single branch back, from outside its inner loops.
 * Needs reducible flow. Leaves no phi of handles or structs. */
#include "common/flow/flow_hints.h"
#include "common/flow/structure.h"
#include "dxil/passes.h"
#include "model/operations.h"

enum { MOST_TANGLES_LEFT = 4 };

struct survey {
    BlockInfos blocks;
    struct map info_of;
    struct map has_join, has_exit; /* By dominator, and by loop. */
};

static unsigned successor_count(Block block)
{
    return LLVMGetNumSuccessors(LLVMGetBasicBlockTerminator(block));
}

/* Without tangles, a branch's arms meet in one block, and a loop has one way out. */
static unsigned tangles_at(struct pass *p, struct survey *s, const struct block_info *info)
{
    unsigned edges = 0;
    unsigned tangles = 0;
    EACH_USE (use, LLVMBasicBlockAsValue(info->block)) {
        const struct block_info *from =
            LLVMIsAInstruction(LLVMGetUser(use))
                ? map_get(&s->info_of, LLVMGetInstructionParent(LLVMGetUser(use)))
                : NULL;
        if (!from || from >= info)
            continue;
        edges++;
        if (from->loop && !is_in_loop(&s->info_of, info->block, from->loop))
            tangles += !map_add(p->arena, &s->has_exit, from->loop);
    }
    if (edges < 2)
        return tangles;
    return tangles + !map_add(p->arena, &s->has_join, info->dominator) +
           (edges > successor_count(info->dominator));
}

/* Each dominator and each loop can add a level. */
static bool may_nest_too_deeply(struct pass *p, const struct survey *s)
{
    unsigned *depths = NEW(p->arena, unsigned, s->blocks.count);
    for (size_t i = 1; i < s->blocks.count; i++) {
        const struct block_info *info = &s->blocks.at[i];
        const struct block_info *above = map_get(&s->info_of, info->dominator);
        depths[i] = depths[above - s->blocks.at] + successor_count(above->block) - 1 +
                    2 * (info->loop == info->block);
        if (depths[i] >= MAX_NESTING)
            return true;
    }
    return false;
}

static bool has_switch_or_wave(Value function)
{
    EACH_IN_FUNCTION (instruction, function)
        if (LLVMIsASwitchInst(instruction) || is_wave_operation(instruction))
            return true;
    return false;
}

static bool is_tangled(struct pass *p, Value function)
{
    struct survey s = {.blocks = describe_blocks(p->arena, function)};
    s.info_of = info_by_block(p->arena, s.blocks);
    unsigned tangles = 0;
    EACH (info, s.blocks)
        tangles += tangles_at(p, &s, info);
    return tangles && (tangles > MOST_TANGLES_LEFT || has_switch_or_wave(function)) &&
           !may_nest_too_deeply(p, &s);
}

static void merge_latches(struct pass *p, const struct map *info_of, Block header, Value node)
{
    VEC(Block) latches = {0};
    struct map seen = {0};
    unsigned edges = 0;
    EACH_USE (use, LLVMBasicBlockAsValue(header)) {
        Value end = LLVMIsAInstruction(LLVMGetUser(use));
        Block from = end ? LLVMGetInstructionParent(end) : NULL;
        if (!map_get(info_of, from) || !is_in_loop(info_of, from, header))
            continue;
        edges++;
        if (map_add(p->arena, &seen, from))
            PUSH(p->arena, latches, from);
    }
    const struct block_info *last = edges ? map_get(info_of, latches.at[0]) : NULL;
    if (!last || (edges == 1 && last->loop == header))
        return;
    EACH (latch, latches)
        if (attached_metadata(LLVMGetBasicBlockTerminator(*latch), LOOP_METADATA) == node)
            attach_metadata(LLVMGetBasicBlockTerminator(*latch), LOOP_METADATA, NULL);
    Block latch = ir_merge_edges(header, latches.at, latches.count);
    attach_metadata(LLVMGetBasicBlockTerminator(latch), LOOP_METADATA, node);
}

static void merge_all_latches(struct pass *p, Value function)
{
    BlockInfos blocks = describe_blocks(p->arena, function);
    struct map info_of = info_by_block(p->arena, blocks);
    struct map nodes = loop_nodes(p, blocks, &info_of);
    EACH (info, blocks)
        if (info->loop == info->block)
            merge_latches(p, &info_of, info->block, map_get(&nodes, info->block));
}

void untangle_flow(struct pass *p)
{
    bool changed = false;
    EACH_FUNCTION (function, p->module) {
        if (!p->stopped && is_tangled(p, function)) {
            structurize_function(p, function);
            changed = true;
        } else if (!p->stopped) {
            merge_all_latches(p, function);
        }
    }
    if (changed && !p->stopped)
        split_and_stay_valid(p);
}
