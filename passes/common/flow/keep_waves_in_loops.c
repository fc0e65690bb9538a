/* In a loop with a wave operation, keeps each block on the way to a `break` or `return` inside the
 * loop, by a branch back that is never taken (see convergence.c), unless it only computes values.
 * A front end lays a loop's blocks out before its last back edge, so this needs no optimization
 * done. It also comes before inlining, which joins the block before a `break` to the one after the
 * loop. Leaves no convergence tokens. */
#include "common/base/address.h"
#include "common/flow/convergence.h"
#include "common/flow/wave_loops.h"
#include "model/source.h"

/* The last one that may involve other threads, or a resource or memory that they share. */
static Value last_shared_operation(Block block)
{
    Value last = NULL;
    EACH_IN_BLOCK (instruction, block) {
        Value pointer = accessed_pointer(instruction);
        if (pointer ? !LLVMIsAAllocaInst(root_of(pointer)) : LLVMIsACallInst(instruction) != NULL)
            last = instruction;
    }
    return last;
}

/* A loop as the source has it. */
struct written_loop {
    Block header;
    VEC(Block) strays; /* Its blocks that cannot reach the header, in order. */
    bool has_waves;
};

typedef VEC(struct written_loop) WrittenLoops;

/* Inner loops come first. */
static WrittenLoops written_loops(struct pass *p, const struct map *waves, Value function,
                                  const struct loops *loops)
{
    const struct map *info_of = &loops->info_of;
    WrittenLoops open = {0};
    WrittenLoops closed = {0};
    EACH_BLOCK (block, function) {
        if (map_get(&loops->last, block))
            PUSH(p->arena, open, (struct written_loop){.header = block});
        bool has_waves = open.count && calls_any(waves, block);
        EACH (loop, open) {
            loop->has_waves |= has_waves;
            if (map_get(info_of, block) && !is_in_loop(info_of, block, loop->header) &&
                dominates(info_of, loop->header, block))
                PUSH(p->arena, loop->strays, block);
        }
        while (open.count && map_get(&loops->last, open.at[open.count - 1].header) == block)
            PUSH(p->arena, closed, open.at[--open.count]);
    }
    return closed;
}

static bool leads_to_any(const struct map *blocks, Block block)
{
    Value end = LLVMGetBasicBlockTerminator(block);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(end); i++)
        if (map_get(blocks, LLVMGetSuccessor(end, i)))
            return true;
    return false;
}

struct edge {
    Value last;
    Block target;
};

static void keep_in_function(struct pass *p, const struct map *waves, Value function)
{
    struct loops loops = describe_loops(p, function);
    WrittenLoops written = written_loops(p, waves, function, &loops);
    VEC(struct edge) edges = {0};
    /* Each branch splits its block, so the outermost, which must come last, is built first. */
    for (size_t l = written.count; l--;) {
        const struct written_loop *loop = &written.at[l];
        struct map kept = {0};
        for (size_t i = loop->has_waves ? loop->strays.count : 0; i--;) {
            Block block = loop->strays.at[i];
            bool is_kept = leads_to_any(&kept, block);
            Value last = is_kept ? NULL : last_shared_operation(block);
            if (last)
                PUSH(p->arena, edges, (struct edge){last, way_back(p, &loops, loop->header)});
            if (is_kept || last)
                map_add(p->arena, &kept, block);
        }
    }
    EACH (edge, edges)
        branch_back(p, LLVMGetNextInstruction(edge->last), edge->target,
                    map_get(&loops.nodes, edge->target));
}

static void keep_in_module(struct pass *p)
{
    bool has_tokens = has_convergence_tokens(p);
    struct map waves = wave_functions(p);
    EACH_FUNCTION (function, p->module) {
        if (has_tokens)
            resolve_convergence_tokens(p, function);
        if (map_get(&waves, function) && !is_optimized(function))
            keep_in_function(p, &waves, function);
    }
}

/* For clang's IR. A front end that lays its own buffers out asks for itself. */
void keep_waves_in_loops(struct pass *p)
{
    if (!module_option(p->arena, p->module, FINAL_LAYOUT))
        keep_in_module(p);
}

/* Later the order of the blocks means nothing, so the option is removed. */
void read_written_loops(struct pass *p)
{
    if (!module_option(p->arena, p->module, LOOPS_AS_WRITTEN))
        return;
    keep_in_module(p);
    Words options = listed_words(p->arena, p->module, OPTIONS_METADATA);
    ir_erase_named_metadata(p->module, OPTIONS_METADATA);
    EACH (option, options)
        if (!same_text(*option, LOOPS_AS_WRITTEN))
            LLVMAddNamedMetadataOperand(p->module, OPTIONS_METADATA,
                                        node_of(p, LIST(string_node(p, *option))));
}
