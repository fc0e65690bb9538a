/* Rebuilds each function's control flow in one of the shapes of structure.h, without copying a
 * block.
 *
 * Each block is placed once, inside the region of its dominator (regions.h). A region ends with
 * pending targets (tails.h), and one that is not the only one pending is entered under
 * `if (next == target)`. In nested flow breaks, continues and returns are pending targets like any
 * other, so threads meet again at every merge. With the parameter `direct` they are branches, and
 * switches stay, except where a barrier or a wave operation needs the threads together.
 *
 * Needs reducible flow. Leaves a function that is to be nested, and is already, as it is. */
#include "common/flow/flow_hints.h"
#include "common/flow/structure.h"
#include "common/flow/tails.h"
#include "common/target.h"

static struct tail place_region(struct flow_builder *, struct node *, Values, Block from,
                                unsigned nesting);

static struct tail enter(struct flow_builder *b, struct tail side, Block start, unsigned nesting)
{
    return place_region(b, side.pending.at[0].target, side.pending.at[0].values, start, nesting);
}

/* Ends the sides' block with a selection. A side that is not entered goes straight to the merge,
 * and so does the second if no path of the first gets there. */
static struct tail branch(struct flow_builder *b, Value condition, const struct tail sides[2],
                          const bool is_entered[2], unsigned nesting)
{
    Block head = sides[0].block;
    Block merge = unplaced_block(b);
    Block starts[2] = {merge, merge};
    Tails arrivals = {0};
    for (unsigned i = 0; i < 2; i++) {
        struct tail tail = sides[i];
        if (is_entered[i] && (!i || arrivals.count)) {
            tail = enter(b, tail, starts[i] = new_block(b), nesting + 1);
            if (tail.block && !b->pass->stopped)
                jump(b, tail.block, merge);
        }
        if (tail.block)
            PUSH(b->pass->arena, arrivals, tail);
    }
    mark_selection(b, head, merge);
    LLVMBuildCondBr(b->pass->builder, condition, starts[0], starts[1]);
    return join(b, place(b, merge), arrivals.at, arrivals.count);
}

static struct tail place_guarded(struct flow_builder *b, struct tail tail, struct node *node,
                                 unsigned nesting)
{
    Value condition = is_next(b, &tail, node);
    struct tail sides[2] = {{.block = tail.block}};
    struct pending own = {node, take_pending(&tail, node)};
    PUSH(b->pass->arena, sides[0].pending, own);
    sides[1] = tail;
    return branch(b, condition, sides, (bool[]){true, false}, nesting);
}

static bool is_entered_from(const struct node *parent, const struct tail *side)
{
    const struct node *target = side->pending.at[0].target;
    return target->parent == parent && !follows_parent(target);
}

static struct tail place_fork(struct flow_builder *b, struct node *node, Value condition,
                              struct tail sides[2], unsigned nesting)
{
    const bool is_entered[] = {is_entered_from(node, &sides[0]), is_entered_from(node, &sides[1])};
    if ((is_entered[0] || is_entered[1]) &&
        !has_jump_to(b, sides[0].pending.at[0].target, nesting) &&
        !has_jump_to(b, sides[1].pending.at[0].target, nesting))
        return branch(b, condition, sides, is_entered, nesting);
    if (sides[0].next == sides[1].next)
        return sides[0];
    build_at_end(b->pass, node->block);
    PUSH(b->pass->arena, sides[0].pending, sides[1].pending.at[0]);
    sides[0].next = LLVMBuildSelect(b->pass->builder, condition, sides[0].next, sides[1].next, "");
    return sides[0];
}

/* Gives the block that the switch branches to for it. */
static Block place_case(struct flow_builder *b, struct node *node, struct tail side,
                        unsigned nesting)
{
    struct scope *scope = b->selection;
    Block start = new_block(b);
    scope->root = side.pending.at[0].target;
    side.block = start;
    side = is_entered_from(node, &side) ? enter(b, side, start, nesting)
                                        : take_jumps(b, side, nesting, false);
    if (side.block && !b->pass->stopped) {
        jump(b, side.block, scope->merge);
        PUSH(b->pass->arena, scope->breaks, side);
    }
    return start;
}

static struct tail place_switch(struct flow_builder *b, struct node *node, Value old,
                                unsigned nesting)
{
    struct scope *outer = b->selection;
    struct scope scope = {.merge = unplaced_block(b), .nodes_ahead = b->nodes_ahead};
    struct map start_of = {0};
    b->selection = &scope;
    for (unsigned i = 0; i < LLVMGetNumSuccessors(old) && !b->pass->stopped; i++) {
        Block target = LLVMGetSuccessor(old, i);
        if (!map_get(&start_of, target))
            map_put(b->pass->arena, &start_of, target,
                    place_case(b, node, leave_for(b, node->block, target), nesting + 1));
        LLVMSetSuccessor(old, i, map_get(&start_of, target));
    }
    b->selection = outer;
    LLVMInstructionRemoveFromParent(old);
    mark_selection(b, node->block, scope.merge);
    LLVMInsertIntoBuilder(b->pass->builder, old);
    return join(b, place(b, scope.merge), scope.breaks.at, scope.breaks.count);
}

/* Takes a block's branch or return away, and gives the number of its different ways out. */
static unsigned open_block(struct flow_builder *b, Block block, struct tail sides[2])
{
    Value end = LLVMGetBasicBlockTerminator(block);
    unsigned count = LLVMGetNumSuccessors(end);
    if (count == 2 && LLVMGetSuccessor(end, 0) == LLVMGetSuccessor(end, 1))
        count = 1;
    for (unsigned i = 0; i < count; i++)
        sides[i] = leave_for(b, block, LLVMGetSuccessor(end, i));
    if (!count) {
        sides[0] = (struct tail){block, .next = b->regions->end.label};
        PUSH(b->pass->arena, sides[0].pending,
             (struct pending){&b->regions->end, operands_of(b->pass->arena, end)});
    }
    LLVMInstructionEraseFromParent(end);
    return MAX(count, 1);
}

static struct tail place_block(struct flow_builder *b, struct node *node, unsigned nesting)
{
    Value end = LLVMGetBasicBlockTerminator(node->block);
    Value condition = condition_of(end);
    enum branch_hint hint = branch_hint_of(b->pass, end);
    struct tail sides[2];
    if (LLVMIsAUnreachableInst(end))
        return (struct tail){0};
    if (LLVMIsASwitchInst(end))
        return take_jumps(b, place_switch(b, node, end, nesting), nesting, false);
    struct tail tail = open_block(b, node->block, sides) == 2
                           ? place_fork(b, node, condition, sides, nesting)
                           : sides[0];
    tail = take_jumps(b, tail, nesting, hint != NO_BRANCH_HINT);
    if (LLVMGetBasicBlockTerminator(node->block))
        set_branch_hint(b->pass, LLVMGetBasicBlockTerminator(node->block), hint);
    return tail;
}

static void start_block(struct flow_builder *b, struct node *node, Values values, Block from)
{
    for (size_t i = 0; i < node->phis.count; i++)
        LLVMReplaceAllUsesWith(node->phis.at[i], values.at[i]);
    if (from)
        jump(b, from, place(b, node->block));
}

static void close_phis(Values phis, Values values, Block latch)
{
    for (size_t i = 0; i < phis.count; i++)
        add_incoming(phis.at[i], values.at[i], latch);
}

static struct tail close_nested_loop(struct flow_builder *b, struct node *loop, Block header,
                                     Values phis, struct tail tail)
{
    Block latch = new_block(b);
    jump(b, tail.block, latch);
    tail.block = latch;
    Value repeats = is_next(b, &tail, loop);
    close_phis(phis, take_pending(&tail, loop), latch);
    tail.block = new_block(b);
    attach_metadata(LLVMBuildCondBr(b->pass->builder, repeats, header, tail.block), LOOP_METADATA,
                    loop->hints);
    return tail;
}

static struct tail close_loop_with_jumps(struct flow_builder *b, struct scope *scope, Block header,
                                         Values phis)
{
    struct node *loop = scope->root;
    struct tail sides[2] = {
        join(b, place(b, scope->resume), scope->continues.at, scope->continues.count)};
    Value condition = NULL;
    unsigned count = 1;
    if (loop->latch) {
        start_block(b, loop->latch, sides[0].pending.at[0].values, scope->resume);
        condition = condition_of(LLVMGetBasicBlockTerminator(loop->latch->block));
        count = open_block(b, loop->latch->block, sides);
    }
    Block targets[2] = {scope->merge, scope->merge};
    for (unsigned i = 0; i < count; i++) {
        if (sides[i].pending.at[0].target == loop) {
            close_phis(phis, sides[i].pending.at[0].values, sides[i].block);
            targets[i] = header;
        } else {
            PUSH(b->pass->arena, scope->breaks, sides[i]);
        }
    }
    build_at_end(b->pass, sides[0].block);
    Value back = count == 1 ? LLVMBuildBr(b->pass->builder, header)
                            : LLVMBuildCondBr(b->pass->builder, condition, targets[0], targets[1]);
    attach_metadata(back, LOOP_METADATA, loop->hints);
    return join(b, place(b, scope->merge), scope->breaks.at, scope->breaks.count);
}

static struct tail place_loop_with_jumps(struct flow_builder *b, struct node *loop, Block header,
                                         Values phis, unsigned nesting)
{
    struct pass *p = b->pass;
    Value function = LLVMGetBasicBlockParent(header);
    struct scope *outer_loop = b->loop;
    struct scope *outer_selection = b->selection;
    struct scope scope = {loop, unplaced_block(b), unplaced_block(b), .nodes_ahead = b->nodes_ahead,
                          .nesting = nesting + 1};
    call_variadic_intrinsic(
        p, "llvm.spv.loop.merge",
        LIST(LLVMBlockAddress(function, scope.merge), LLVMBlockAddress(function, scope.resume)));
    b->loop = &scope;
    b->selection = NULL;
    struct tail tail = place_region(b, loop->body, phis, header, nesting + 1);
    b->loop = outer_loop;
    b->selection = outer_selection;
    if (p->stopped)
        return tail;
    if (tail.block) {
        jump(b, tail.block, scope.resume);
        PUSH(p->arena, scope.continues, tail);
    }
    return take_jumps(b, close_loop_with_jumps(b, &scope, header, phis), nesting, false);
}

static struct tail place_loop(struct flow_builder *b, struct node *loop, Values values, Block from,
                              unsigned nesting)
{
    struct pass *p = b->pass;
    Block header = new_block(b);
    Values phis = {0};
    jump(b, from, header);
    build_at_end(p, header);
    EACH (value, values) {
        PUSH(p->arena, phis, LLVMBuildPhi(p->builder, LLVMTypeOf(*value), ""));
        add_incoming(phis.at[phis.count - 1], *value, from);
    }
    if (b->has_jumps)
        return place_loop_with_jumps(b, loop, header, phis, nesting);
    struct tail tail = place_region(b, loop->body, phis, header, nesting + 1);
    return p->stopped ? tail : close_nested_loop(b, loop, header, phis, tail);
}

static struct tail place_node(struct flow_builder *b, struct node *node, Values values, Block from,
                              unsigned nesting)
{
    node->is_placed = true;
    EACH (child, node->children)
        b->nodes_ahead += follows_parent(*child);
    if (node->body)
        return place_loop(b, node, values, from, nesting);
    start_block(b, node, values, from);
    return place_block(b, node, nesting);
}

/* Places a node and all that it dominates. The last child needs no recursion if it is the only
 * target, so depth grows with nesting and not with length. */
static struct tail place_region(struct flow_builder *b, struct node *node, Values values,
                                Block from, unsigned nesting)
{
    struct tail tail = {.block = from};
    if (nesting >= MAX_NESTING)
        fail(b->pass, LLVMGetBasicBlockParent(from), "its control flow is nested more than %d deep",
             MAX_NESTING);
    while (node && !b->pass->stopped) {
        const struct node *parent = node;
        tail = place_node(b, node, values, tail.block, nesting);
        node = NULL;
        EACH (child, parent->children) {
            if ((*child)->is_placed || b->pass->stopped)
                continue;
            b->nodes_ahead -= follows_parent(*child);
            if (tail.pending.count > 1) {
                tail = take_jumps(b, place_guarded(b, tail, *child, nesting), nesting, false);
                continue;
            }
            /* Every later child is reached through this one, so this one is the last. */
            node = *child;
            values = take_pending(&tail, node);
        }
    }
    return tail;
}

static bool has_known_ends(struct pass *p, Value function, bool has_jumps)
{
    const char *prefix = targets_dxil(p) ? "dxil" : "spirv";
    EACH_BLOCK (block, function) {
        Value end = LLVMGetBasicBlockTerminator(block);
        if (!LLVMIsABranchInst(end) && !LLVMIsAReturnInst(end) && !LLVMIsASwitchInst(end) &&
            !(has_jumps && LLVMIsAUnreachableInst(end)))
            return fail(
                p, end,
                "a block must end in a branch, a switch or a return; run '%s-legalize-flow'",
                prefix);
    }
    return is_reducible(p->arena, function) ||
           fail(p, function, "its control flow is irreducible; run '%s-legalize-flow'", prefix);
}

/* A dead phi or block would keep the values that it names alive. */
static void erase_old_flow(const struct regions *regions)
{
    EACH (phi, regions->phis)
        erase_instruction(*phi);
    EACH (block, regions->bare_returns)
        LLVMDeleteBasicBlock(*block);
}

static bool has_huge_switch(Value function)
{
    enum { MAX_CASES = 16383 }; /* Of an OpSwitch. */
    EACH_BLOCK (block, function)
        if (LLVMGetNumSuccessors(LLVMGetBasicBlockTerminator(block)) > MAX_CASES)
            return true;
    return false;
}

static void rebuild(struct pass *p, Value function, bool has_jumps)
{
    ir_remove_unreachable_blocks(function);
    /* After `lcssa`, a value leaves its loop only through a phi, and so with a pending target. */
    run_keeping_hints(p, function,
                      has_jumps && !has_huge_switch(function) ? "lcssa" : "lower-switch,lcssa");
    ir_remove_unreachable_blocks(function);
    if (!has_known_ends(p, function, has_jumps))
        return;
    struct flow_builder b = {p, find_regions(p, function, has_jumps),
                             LLVMGetEntryBasicBlock(function), .has_jumps = has_jumps};
    LLVMSetCurrentDebugLocation2(p->builder, NULL);
    struct tail tail = place_region(&b, map_get(&b.regions->node_of, b.last), (Values){0}, NULL, 0);
    if (p->stopped)
        return;
    if (tail.block)
        build_return(&b, tail);
    erase_old_flow(b.regions);
    if (has_jumps)
        tidy_marked_flow(p, function);
    host_run_stock_on(p->host, function, "dce");
}

void structurize_function(struct pass *p, Value function)
{
    if (!is_nested(p->arena, function))
        rebuild(p, function, false);
}

void structurize(struct pass *p)
{
    remove_merge_marks(p);
    EACH_FUNCTION (function, p->module) {
        if (LLVMIsDeclaration(function) || p->stopped)
            continue;
        if (is_for_our_emitter(p))
            rebuild(p, function, true);
        else
            structurize_function(p, function);
    }
}
