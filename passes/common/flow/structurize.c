/* Rebuilds each function's control flow in the shape of structure.h, without copying a block.
 *
 * Each block is placed once, inside the region of its dominator. A region ends with a set of
 * pending targets, a value `next` that says which of them is meant, and the values for their
 * phis. A target that is not the only one pending is entered under `if (next == target)`. Breaks,
 * continues and returns are pending targets like any other, so threads meet again at every merge.
 *
 * Needs reducible flow. Leaves a function that has the shape already as it is. */
#include "common/flow/flow_hints.h"
#include "common/flow/structure.h"
#include "common/target.h"

/* A block, or a whole loop, which stands for its header to everything outside it. */
struct node {
    Block block;
    struct node *body;           /* In a loop: its header as a plain block. */
    VEC(struct node *) children; /* What it dominates within its own loop, in order. */
    Values phis;
    Value label;
    unsigned entries; /* How many edges lead here, but for back edges. */
    bool is_placed;
};

struct pending {
    struct node *target;
    Value *values; /* For its phis. */
};

/* The open end of what has been built. */
struct tail {
    Block block;
    Value next;
    VEC(struct pending) pending;
};

struct builder {
    struct pass *pass;
    struct map node_of; /* From a header to its loop, and from any other block to its own. */
    struct node end;    /* The target of every return. */
    Block last;         /* Blocks are laid out in the order that they are placed. */
    Values old_phis;
    struct map loop_nodes;
};

static Block place(struct builder *b, Block block)
{
    if (block != b->last)
        LLVMMoveBasicBlockAfter(block, b->last);
    return b->last = block;
}

static Block new_block(struct builder *b)
{
    return place(
        b, LLVMAppendBasicBlockInContext(b->pass->context, LLVMGetBasicBlockParent(b->last), ""));
}

static void jump(struct builder *b, Block from, Block to)
{
    build_at_end(b->pass, from);
    LLVMBuildBr(b->pass->builder, to);
}

static Value incoming_value(Value phi, Block from)
{
    unsigned index = 0;
    while (LLVMGetIncomingBlock(phi, index) != from)
        index++;
    return LLVMGetIncomingValue(phi, index);
}

static struct tail leave_for(struct builder *b, Block from, Block to)
{
    struct node *target = map_get(&b->node_of, to);
    struct tail tail = {.block = from, .next = target->label};
    Value *values = NEW(b->pass->arena, Value, target->phis.count);
    for (size_t i = 0; i < target->phis.count; i++)
        values[i] = incoming_value(target->phis.at[i], from);
    PUSH(b->pass->arena, tail.pending, (struct pending){target, values});
    return tail;
}

static struct pending *find_pending(const struct tail *tail, const struct node *target)
{
    EACH (pending, tail->pending)
        if (pending->target == target)
            return pending;
    return NULL;
}

static Value *take_pending(struct tail *tail, const struct node *target)
{
    struct pending *pending = find_pending(tail, target);
    Value *values = pending->values;
    *pending = tail->pending.at[--tail->pending.count];
    return values;
}

/* A null value does not matter on its side. */
static Value join_values(struct builder *b, const struct tail sides[2], Value left, Value right)
{
    Value any = left ? left : right;
    if (left == right || (!(left && right) && LLVMIsAConstant(any)))
        return any;
    Value phi = LLVMBuildPhi(b->pass->builder, LLVMTypeOf(any), "");
    add_incoming(phi, left ? left : LLVMGetUndef(LLVMTypeOf(any)), sides[0].block);
    add_incoming(phi, right ? right : LLVMGetUndef(LLVMTypeOf(any)), sides[1].block);
    return phi;
}

static size_t value_count(const struct builder *b, const struct node *target)
{
    return target == &b->end ? !is_void(LLVMGetReturnType(
                                   LLVMGlobalGetValueType(LLVMGetBasicBlockParent(b->last))))
                             : target->phis.count;
}

/* Builds the phis in `merge`, which the two sides already lead to. */
static struct tail join(struct builder *b, Block merge, const struct tail sides[2])
{
    struct tail joined = {.block = merge};
    build_at_end(b->pass, merge);
    for (unsigned side = 0; side < 2; side++) {
        EACH (pending, sides[side].pending) {
            const struct pending *left = side ? find_pending(&sides[0], pending->target) : pending;
            const struct pending *right = side ? pending : find_pending(&sides[1], pending->target);
            if (side && left)
                continue;
            size_t count = value_count(b, pending->target);
            Value *values = NEW(b->pass->arena, Value, count);
            for (size_t i = 0; i < count; i++)
                values[i] = join_values(b, sides, left ? left->values[i] : NULL,
                                        right ? right->values[i] : NULL);
            PUSH(b->pass->arena, joined.pending, (struct pending){pending->target, values});
        }
    }
    joined.next = joined.pending.count == 1 ? joined.pending.at[0].target->label
                                            : join_values(b, sides, sides[0].next, sides[1].next);
    return joined;
}

static struct tail place_region(struct builder *, struct node *, const Value *values, Block from,
                                unsigned depth);

/* Ends `head` with a selection. A side with a node enters it; one without goes to the merge. */
static struct tail branch(struct builder *b, Value condition, struct tail sides[2],
                          struct node *const entered[2], unsigned depth)
{
    Block head = sides[0].block;
    Block starts[2] = {0};
    for (unsigned i = 0; i < 2; i++) {
        if (!entered[i])
            continue;
        starts[i] = new_block(b);
        sides[i] = place_region(b, entered[i], find_pending(&sides[i], entered[i])->values,
                                starts[i], depth + 1);
    }
    Block merge = new_block(b);
    for (unsigned i = 0; i < 2; i++)
        if (entered[i])
            jump(b, sides[i].block, merge);
    build_at_end(b->pass, head);
    LLVMBuildCondBr(b->pass->builder, condition, starts[0] ? starts[0] : merge,
                    starts[1] ? starts[1] : merge);
    return join(b, merge, sides);
}

static Value is_next(struct builder *b, const struct tail *tail, const struct node *target)
{
    struct pass *p = b->pass;
    Value next = tail->next;
    build_at_end(p, tail->block);
    if (LLVMIsASelectInst(next) && operand(next, 1) == target->label)
        return operand(next, 0);
    if (LLVMIsASelectInst(next) && operand(next, 2) == target->label)
        return LLVMBuildNot(p->builder, operand(next, 0), "");
    return compare(p, LLVMIntEQ, next, target->label);
}

static void settle_next(struct tail *tail)
{
    if (tail->pending.count == 1)
        tail->next = tail->pending.at[0].target->label;
}

static struct tail place_guarded(struct builder *b, struct tail tail, struct node *node,
                                 unsigned depth)
{
    Value condition = is_next(b, &tail, node);
    struct tail sides[2] = {{.block = tail.block}};
    Value *values = take_pending(&tail, node);
    PUSH(b->pass->arena, sides[0].pending, (struct pending){node, values});
    settle_next(&tail);
    sides[1] = tail;
    return branch(b, condition, sides, (struct node *[]){node, NULL}, depth);
}

static bool has_child(const struct node *parent, const struct node *node)
{
    EACH (child, parent->children)
        if (*child == node)
            return true;
    return false;
}

static struct tail place_fork(struct builder *b, struct node *node, Value condition,
                              struct tail sides[2], unsigned depth)
{
    struct node *entered[2];
    for (unsigned i = 0; i < 2; i++) {
        struct node *target = sides[i].pending.at[0].target;
        entered[i] = target->entries == 1 && has_child(node, target) ? target : NULL;
    }
    if (entered[0] || entered[1])
        return branch(b, condition, sides, entered, depth);
    build_at_end(b->pass, node->block);
    PUSH(b->pass->arena, sides[0].pending, sides[1].pending.at[0]);
    sides[0].next = LLVMBuildSelect(b->pass->builder, condition, sides[0].next, sides[1].next, "");
    return sides[0];
}

static struct tail place_block(struct builder *b, struct node *node, Block from, unsigned depth)
{
    Block block = node->block;
    Value terminator = LLVMGetBasicBlockTerminator(block);
    struct tail sides[2] = {{.block = block, .next = b->end.label}};
    unsigned count = LLVMGetNumSuccessors(terminator);
    if (from)
        jump(b, from, place(b, block));
    if (count == 2 && LLVMGetSuccessor(terminator, 0) == LLVMGetSuccessor(terminator, 1))
        count = 1;
    for (unsigned i = 0; i < count; i++)
        sides[i] = leave_for(b, block, LLVMGetSuccessor(terminator, i));
    if (!count)
        PUSH(b->pass->arena, sides[0].pending,
             (struct pending){&b->end, operands_of(b->pass->arena, terminator).at});
    Value condition = count == 2 ? LLVMGetCondition(terminator) : NULL;
    enum branch_hint hint = branch_hint_of(b->pass, terminator);
    LLVMInstructionEraseFromParent(terminator);
    struct tail tail = condition ? place_fork(b, node, condition, sides, depth) : sides[0];
    if (LLVMGetBasicBlockTerminator(block))
        set_branch_hint(b->pass, LLVMGetBasicBlockTerminator(block), hint);
    return tail;
}

static struct tail place_loop(struct builder *b, struct node *loop, const Value *values, Block from,
                              unsigned depth)
{
    struct pass *p = b->pass;
    Block header = new_block(b);
    Value *phis = NEW(p->arena, Value, loop->phis.count);
    jump(b, from, header);
    build_at_end(p, header);
    for (size_t i = 0; i < loop->phis.count; i++) {
        phis[i] = LLVMBuildPhi(p->builder, LLVMTypeOf(values[i]), "");
        add_incoming(phis[i], values[i], from);
    }
    struct tail tail = place_region(b, loop->body, phis, header, depth + 1);
    if (p->stopped)
        return tail;
    Block latch = new_block(b);
    jump(b, tail.block, latch);
    tail.block = latch;
    Value repeats = is_next(b, &tail, loop);
    values = take_pending(&tail, loop);
    for (size_t i = 0; i < loop->phis.count; i++)
        add_incoming(phis[i], values[i], latch);
    tail.block = new_block(b);
    attach_metadata(LLVMBuildCondBr(p->builder, repeats, header, tail.block), LOOP_METADATA,
                    map_get(&b->loop_nodes, loop->block));
    settle_next(&tail);
    return tail;
}

static struct tail place_node(struct builder *b, struct node *node, const Value *values, Block from,
                              unsigned depth)
{
    node->is_placed = true;
    if (node->body)
        return place_loop(b, node, values, from, depth);
    for (size_t i = 0; i < node->phis.count; i++)
        LLVMReplaceAllUsesWith(node->phis.at[i], values[i]);
    return place_block(b, node, from, depth);
}

/* Places a node and all that it dominates. The last child needs no recursion if it is the only
 * target, so depth grows with nesting and not with length. */
static struct tail place_region(struct builder *b, struct node *node, const Value *values,
                                Block from, unsigned depth)
{
    struct tail tail = {.block = from};
    if (depth >= MAX_NESTING)
        fail(b->pass, LLVMGetBasicBlockParent(from), "its control flow is nested more than %d deep",
             MAX_NESTING);
    while (node && !b->pass->stopped) {
        const struct node *parent = node;
        tail = place_node(b, node, values, tail.block, depth);
        node = NULL;
        EACH (child, parent->children) {
            if ((*child)->is_placed || b->pass->stopped)
                continue;
            if (tail.pending.count > 1) {
                tail = place_guarded(b, tail, *child, depth);
                continue;
            }
            /* Every later child is reached through this one, so this one is the last. */
            node = *child;
            values = take_pending(&tail, node);
        }
    }
    return tail;
}

static struct node *new_node(struct builder *b, Block block, size_t number)
{
    struct node *node = NEW(b->pass->arena, struct node, 1);
    *node = (struct node){block, .label = u32(b->pass, (uint32_t)number)};
    for (Value phi = LLVMGetFirstInstruction(block); LLVMIsAPHINode(phi);
         phi = LLVMGetNextInstruction(phi))
        PUSH(b->pass->arena, node->phis, phi);
    return node;
}

/* The node that holds `block`, among those directly inside the loop with header `level`. */
static struct node *node_within(struct builder *b, const struct map *facts_of, Block block,
                                Block level)
{
    const struct block_info *facts = map_get(facts_of, block);
    struct node *node = map_get(&b->node_of, block);
    if (facts->loop == level)
        return node->body ? node->body : node;
    while (facts->outer_loop != level)
        facts = map_get(facts_of, facts->outer_loop);
    return map_get(&b->node_of, facts->loop);
}

static void build_tree(struct builder *b, Value function)
{
    struct arena *arena = b->pass->arena;
    BlockInfos blocks = describe_blocks(arena, function);
    struct map facts_of = info_by_block(arena, blocks);
    b->loop_nodes = loop_nodes(b->pass, blocks, &facts_of);
    EACH (facts, blocks) {
        struct node *node = new_node(b, facts->block, facts - blocks.at + 1);
        bool is_header = facts->loop == facts->block;
        node->body = is_header ? new_node(b, facts->block, 0) : NULL;
        map_put(arena, &b->node_of, facts->block, node);
        EACH (phi, node->phis)
            PUSH(arena, b->old_phis, *phi);
        EACH_USE (use, LLVMBasicBlockAsValue(facts->block))
            node->entries += (struct block_info *)map_get(
                                 &facts_of, LLVMGetInstructionParent(LLVMGetUser(use))) < facts;
        struct node *parent = facts->dominator
                                  ? node_within(b, &facts_of, facts->dominator,
                                                is_header ? facts->outer_loop : facts->loop)
                                  : NULL;
        if (parent)
            PUSH(arena, parent->children, node);
    }
}

static bool has_only_branches(struct pass *p, Value function)
{
    const char *prefix = targets_dxil(p) ? "dxil" : "spirv";
    EACH_BLOCK (block, function) {
        Value end = LLVMGetBasicBlockTerminator(block);
        if (!LLVMIsABranchInst(end) && !LLVMIsAReturnInst(end))
            return fail(
                p, end,
                "a block must end in a branch, a switch or a return; run '%s-legalize-flow'",
                prefix);
    }
    return is_reducible(p->arena, function) ||
           fail(p, function, "its control flow is irreducible; run '%s-legalize-flow'", prefix);
}

static void rebuild(struct pass *p, Value function)
{
    struct builder b = {p, .end.label = u32(p, 0), .last = LLVMGetEntryBasicBlock(function)};
    build_tree(&b, function);
    LLVMSetCurrentDebugLocation2(p->builder, NULL);
    struct tail tail = place_region(&b, map_get(&b.node_of, b.last), NULL, NULL, 0);
    if (p->stopped)
        return;
    Type result = LLVMGetReturnType(LLVMGlobalGetValueType(function));
    build_at_end(p, tail.block);
    LLVMBuildRet(p->builder, is_void(result)      ? NULL
                             : tail.pending.count ? tail.pending.at[0].values[0]
                                                  : LLVMGetUndef(result));
    EACH (phi, b.old_phis)
        erase_instruction(*phi);
    host_run_stock_on(p->host, function, "dce");
}

void structurize_function(struct pass *p, Value function)
{
    Constructs ignored = {0};
    if (find_constructs(p->arena, function, &ignored))
        return;
    ir_remove_unreachable_blocks(function);
    /* After `lcssa`, a value leaves its loop only through a phi, and so with a pending target. */
    run_keeping_hints(p, function, "lower-switch,lcssa");
    ir_remove_unreachable_blocks(function);
    if (has_only_branches(p, function))
        rebuild(p, function);
}

void structurize(struct pass *p)
{
    EACH_FUNCTION (function, p->module)
        if (!LLVMIsDeclaration(function) && !p->stopped)
            structurize_function(p, function);
}
