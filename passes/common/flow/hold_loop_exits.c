/* In `if (c) { wave(); if (c) break; }` an optimizer learns that the call never reaches the loop's
 * header, which puts it after the loop, among the threads of all iterations. So each way out of a
 * loop that follows such a conditional call gets a branch back that is never taken.
 * Needs to come before any optimizer, since it cannot bring a call back. */
#include "common/flow/wave_loops.h"

static bool is_conditional(const struct loops *loops, Block block, Block header)
{
    return !dominates(&loops->info_of, block, map_get(&loops->last, header));
}

/* The blocks that a conditional wave operation reaches within one iteration. */
static struct map after_conditional_waves(struct pass *p, const struct loops *loops,
                                          const struct map *waves, Block header)
{
    struct map reached = {0};
    VEC(Block) work = {0};
    EACH (info, loops->blocks)
        if (is_in_loop(&loops->info_of, info->block, header) &&
            is_conditional(loops, info->block, header) && calls_any(waves, info->block))
            PUSH(p->arena, work, info->block);
    while (work.count) {
        Block block = work.at[--work.count];
        if (block == header || !is_in_loop(&loops->info_of, block, header) ||
            !map_add(p->arena, &reached, block))
            continue;
        Value end = LLVMGetBasicBlockTerminator(block);
        for (unsigned i = 0; i < LLVMGetNumSuccessors(end); i++)
            PUSH(p->arena, work, LLVMGetSuccessor(end, i));
    }
    return reached;
}

static bool is_held(const struct loops *loops, Value end, Block header)
{
    if (!condition_of(end) || !is_shader_call(condition_of(end), "never"))
        return false;
    const struct block_info *target = map_get(&loops->info_of, LLVMGetSuccessor(end, 0));
    return target && target->loop == header;
}

struct hold {
    Block from, to, target;
};

typedef VEC(struct hold) Holds;

static bool is_first_edge_to(Value end, unsigned successor)
{
    for (unsigned i = 0; i < successor; i++)
        if (LLVMGetSuccessor(end, i) == LLVMGetSuccessor(end, successor))
            return false;
    return true;
}

/* Those of one edge are in a row, from the innermost loop outwards. */
static void find_holds(struct pass *p, const struct loops *loops, const struct map *after_waves,
                       const struct block_info *info, Holds *holds)
{
    Value end = LLVMGetBasicBlockTerminator(info->block);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(end); i++) {
        Block to = LLVMGetSuccessor(end, i);
        for (Block loop = info->loop; loop && !is_in_loop(&loops->info_of, to, loop);
             loop = outer_loop(&loops->info_of, loop)) {
            if (!map_get(map_get(after_waves, loop), info->block) ||
                !is_conditional(loops, info->block, loop) || is_held(loops, end, loop) ||
                !is_first_edge_to(end, i))
                continue;
            PUSH(p->arena, *holds, (struct hold){info->block, to, way_back(p, loops, loop)});
        }
    }
}

static void hold_in_function(struct pass *p, const struct map *waves, Value function)
{
    struct loops loops = describe_loops(p, function);
    struct map after_waves = {0}; /* From a header to what `after_conditional_waves` gives. */
    Holds holds = {0};
    EACH (info, loops.blocks) {
        if (info->loop == info->block) {
            struct map *reached = NEW(p->arena, struct map, 1);
            *reached = after_conditional_waves(p, &loops, waves, info->block);
            map_put(p->arena, &after_waves, info->block, reached);
        }
        find_holds(p, &loops, &after_waves, info, &holds);
    }
    Value exit = NULL;
    EACH (hold, holds) {
        if (!exit || hold[-1].from != hold->from || hold[-1].to != hold->to)
            exit = LLVMGetBasicBlockTerminator(ir_merge_edges(hold->to, &hold->from, 1));
        branch_back(p, exit, hold->target, map_get(&loops.nodes, hold->target));
    }
}

void hold_loop_exits(struct pass *p)
{
    struct map waves = wave_functions(p);
    EACH_FUNCTION (function, p->module)
        if (map_get(&waves, function) && !LLVMIsDeclaration(function))
            hold_in_function(p, &waves, function);
}
