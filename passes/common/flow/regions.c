#include "common/flow/regions.h"

#include "common/flow/flow_hints.h"
#include "model/operations.h"

/* What is known of a block, or of the loop that it heads, before the tree is built. */
struct survey {
    unsigned dominated, latches, exits;
    Block latch;
    bool is_latch, is_convergent, keeps_together;
};

struct finder {
    struct pass *pass;
    struct regions *regions;
    BlockInfos blocks;
    struct map info_of;
    struct survey *surveys;
    bool for_jumps;
};

static const struct block_info *info_of(const struct finder *f, Block block)
{
    return map_get(&f->info_of, block);
}

static struct survey *survey_of(const struct finder *f, Block block)
{
    return &f->surveys[info_of(f, block) - f->blocks.at];
}

static void survey_edge(const struct finder *f, const struct block_info *from, Block to)
{
    if (is_in_loop(&f->info_of, from->block, to)) {
        survey_of(f, from->block)->is_latch = true;
        survey_of(f, to)->latches++;
        survey_of(f, to)->latch = from->block;
    }
    if (from->loop && !is_in_loop(&f->info_of, to, from->loop))
        survey_of(f, from->loop)->exits++;
}

static void survey_block(const struct finder *f, const struct block_info *info)
{
    Value end = LLVMGetBasicBlockTerminator(info->block);
    bool keeps_together = false;
    EACH_IN_BLOCK (call, info->block) {
        const struct operation *operation = operation_of(call);
        enum convergence convergence = operation ? operation->convergence : CONVERGENCE_NONE;
        keeps_together |= convergence && convergence != CONVERGENCE_DERIVATIVES;
        survey_of(f, info->block)->is_convergent |= convergence != CONVERGENCE_NONE;
    }
    f->regions->keeps_together |= keeps_together;
    for (Block loop = info->loop; keeps_together && loop; loop = outer_loop(&f->info_of, loop))
        survey_of(f, loop)->keeps_together = true;
    if (info->dominator)
        survey_of(f, info->dominator)->dominated++;
    for (unsigned i = 0; i < LLVMGetNumSuccessors(end); i++)
        survey_edge(f, info, LLVMGetSuccessor(end, i));
}

static struct node *new_node(struct pass *p, Block block, size_t number)
{
    struct node *node = NEW(p->arena, struct node, 1);
    *node = (struct node){block, .label = u32(p, (uint32_t)number)};
    for (Value phi = LLVMGetFirstInstruction(block); LLVMIsAPHINode(phi);
         phi = LLVMGetNextInstruction(phi))
        PUSH(p->arena, node->phis, phi);
    return node;
}

static unsigned count_entries(const struct finder *f, const struct block_info *info)
{
    struct map seen = {0};
    EACH_USE (use, LLVMBasicBlockAsValue(info->block)) {
        Block from = LLVMGetInstructionParent(LLVMGetUser(use));
        if (info_of(f, from) < info)
            map_add(f->pass->arena, &seen, from);
    }
    return (unsigned)seen.count;
}

/* The node that holds `block`, among those directly inside the loop with header `level`. */
static struct node *node_within(const struct finder *f, Block block, Block level)
{
    const struct block_info *info = info_of(f, block);
    struct node *node = map_get(&f->regions->node_of, block);
    if (info->loop == level)
        return node->body ? node->body : node;
    while (info->outer_loop != level)
        info = info_of(f, info->outer_loop);
    return map_get(&f->regions->node_of, info->loop);
}

/* What the source does before a `break` or a `return` is outside the loop to LLVM. Left inside, it
 * needs no test of which way out was taken. */
static bool stays_before_break(const struct finder *f, const struct block_info *info,
                               const struct node *node)
{
    const struct survey *own = survey_of(f, info->block);
    Block loop = info_of(f, info->dominator)->loop;
    if (!loop || is_in_loop(&f->info_of, info->block, loop) || node->body || node->entries > 1 ||
        own->dominated || own->is_latch || own->is_convergent)
        return false;
    bool returns = !LLVMGetNumSuccessors(LLVMGetBasicBlockTerminator(info->block));
    return survey_of(f, loop)->exits > 1 && !survey_of(f, loop)->keeps_together &&
           !survey_of(f, info->dominator)->is_latch && !(returns && info->dominator == loop);
}

static bool is_continue_target(const struct finder *f, const struct block_info *info)
{
    const struct survey *loop = info->loop ? survey_of(f, info->loop) : NULL;
    Value end = LLVMGetBasicBlockTerminator(info->block);
    return loop && loop->latches == 1 && loop->latch == info->block && info->block != info->loop &&
           !loop->keeps_together && LLVMIsABranchInst(end) &&
           !survey_of(f, info->block)->is_convergent;
}

static struct node *parent_of(const struct finder *f, const struct block_info *info,
                              const struct node *node)
{
    if (f->for_jumps && stays_before_break(f, info, node))
        return node_within(f, info->dominator, info_of(f, info->dominator)->loop);
    return node_within(f, info->dominator, node->body ? info->outer_loop : info->loop);
}

static void attach(const struct finder *f, const struct block_info *info, struct node *node)
{
    if (f->for_jumps && is_continue_target(f, info)) {
        struct node *loop = map_get(&f->regions->node_of, info->loop);
        loop->latch = node;
        node->depth = loop->body->depth;
    } else if (info->dominator) {
        node->parent = parent_of(f, info, node);
        node->depth = node->parent->depth + 1;
        PUSH(f->pass->arena, node->parent->children, node);
    }
    if (node->body)
        node->body->depth = node->depth + 1;
}

static bool is_bare_return(const struct block_info *info)
{
    Value first = LLVMGetFirstInstruction(info->block);
    return info->dominator && LLVMIsAReturnInst(first) && !operand_count(first);
}

static void add_block(const struct finder *f, const struct block_info *info,
                      const struct map *hints)
{
    struct pass *p = f->pass;
    if (f->for_jumps && is_bare_return(info)) {
        map_put(p->arena, &f->regions->node_of, info->block, &f->regions->end);
        PUSH(p->arena, f->regions->bare_returns, info->block);
        return;
    }
    struct node *node = new_node(p, info->block, info - f->blocks.at + 1);
    node->entries = count_entries(f, info);
    if (info->loop == info->block) {
        node->body = new_node(p, info->block, 0);
        node->hints = map_get(hints, info->block);
        node->keeps_together = survey_of(f, info->block)->keeps_together;
    }
    map_put(p->arena, &f->regions->node_of, info->block, node);
    EACH (phi, node->phis)
        PUSH(p->arena, f->regions->phis, *phi);
    attach(f, info, node);
}

struct regions *find_regions(struct pass *p, Value function, bool for_jumps)
{
    struct finder f = {p, NEW(p->arena, struct regions, 1), describe_blocks(p->arena, function),
                       .for_jumps = for_jumps};
    f.info_of = info_by_block(p->arena, f.blocks);
    f.surveys = NEW(p->arena, struct survey, f.blocks.count);
    f.regions->end.label = u32(p, 0);
    struct map hints = loop_nodes(p, f.blocks, &f.info_of);
    for (size_t i = 0; for_jumps && i < f.blocks.count; i++)
        survey_block(&f, &f.blocks.at[i]);
    EACH (info, f.blocks)
        add_block(&f, info, &hints);
    return f.regions;
}

bool follows_parent(const struct node *node)
{
    return node->entries > 1 || node->parent->body;
}
