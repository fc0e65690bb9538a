/* Keeps a wave operation on the way to a `break` inside its loop, by a branch back that is never
 * taken (see common/convergence.c). Clang gives DXIL no convergence tokens, but it lays a loop's
 * blocks out before its last back edge, so this needs no optimization done. It also comes before
 * inlining, which joins the block before a `break` to the one after the loop. */
#include "common/convergence.h"
#include "dxil/passes.h"

/* The wave operations, and the functions that reach one. */
static struct map wave_functions(struct pass *p)
{
    struct map found = {0};
    Values work = {0};
    EACH_FUNCTION (function, p->module)
        if (after_prefix(name_of(function), "llvm.dx.wave.") ||
            after_prefix(name_of(function), "llvm.dx.quad."))
            PUSH(p->arena, work, function);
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

static Value first_call_to_any(const struct map *waves, Block block)
{
    EACH_IN_BLOCK (call, block)
        if (LLVMIsACallInst(call) && map_get(waves, LLVMGetCalledValue(call)))
            return call;
    return NULL;
}

struct stray {
    Value call;
    Block header;
};

/* From each loop's header to the last of its blocks in the layout. */
static struct map last_blocks(struct pass *p, Value function, const struct map *facts_of)
{
    struct map last = {0};
    EACH_BLOCK (block, function) {
        const struct block_facts *facts = map_get(facts_of, block);
        for (Block loop = facts ? facts->loop : NULL; loop; loop = outer_loop(facts_of, loop))
            map_put(p->arena, &last, loop, block);
    }
    return last;
}

static void keep_in_function(struct pass *p, const struct map *waves, Value function)
{
    struct map facts_of = facts_by_block(p->arena, describe_blocks(p->arena, function));
    struct map last = last_blocks(p, function, &facts_of);
    VEC(Block) open = {0};
    VEC(struct stray) strays = {0};
    EACH_BLOCK (block, function) {
        Value call =
            open.count && map_get(&facts_of, block) ? first_call_to_any(waves, block) : NULL;
        for (size_t i = open.count; call && i--;)
            if (!is_in_loop(&facts_of, block, open.at[i]) &&
                dominates(&facts_of, open.at[i], block))
                PUSH(p->arena, strays, (struct stray){call, open.at[i]});
        if (map_get(&last, block))
            PUSH(p->arena, open, block);
        while (open.count && map_get(&last, open.at[open.count - 1]) == block)
            open.count--;
    }
    EACH (stray, strays)
        branch_back(p, stray->call, stray->header, opaque_false(p, stray->call));
}

void keep_waves_in_loops(struct pass *p)
{
    struct map waves = wave_functions(p);
    EACH_FUNCTION (function, p->module)
        if (map_get(&waves, function))
            keep_in_function(p, &waves, function);
}
