#include "common/flow/tails.h"

Block place(struct flow_builder *b, Block block)
{
    if (block != b->last)
        LLVMMoveBasicBlockAfter(block, b->last);
    return b->last = block;
}

Block unplaced_block(struct flow_builder *b)
{
    return LLVMAppendBasicBlockInContext(b->pass->context, LLVMGetBasicBlockParent(b->last), "");
}

Block new_block(struct flow_builder *b)
{
    return place(b, unplaced_block(b));
}

void jump(struct flow_builder *b, Block from, Block to)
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

struct tail leave_for(struct flow_builder *b, Block from, Block to)
{
    struct pending pending = {.target = map_get(&b->regions->node_of, to)};
    struct tail tail = {.block = from, .next = pending.target->label};
    EACH (phi, pending.target->phis)
        PUSH(b->pass->arena, pending.values, incoming_value(*phi, from));
    PUSH(b->pass->arena, tail.pending, pending);
    return tail;
}

static struct pending *find_pending(const struct tail *tail, const struct node *target)
{
    EACH (pending, tail->pending)
        if (pending->target == target)
            return pending;
    return NULL;
}

static void settle_next(struct tail *tail)
{
    if (tail->pending.count == 1)
        tail->next = tail->pending.at[0].target->label;
}

Values take_pending(struct tail *tail, const struct node *target)
{
    struct pending *pending = find_pending(tail, target);
    Values values = pending->values;
    *pending = tail->pending.at[--tail->pending.count];
    settle_next(tail);
    return values;
}

Value is_next(struct flow_builder *b, const struct tail *tail, const struct node *target)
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

/* A null value does not matter on its side. */
static Value join_values(struct flow_builder *b, const struct tail *sides, const Value *values,
                         size_t count)
{
    Value any = NULL;
    for (size_t i = 0; i < count && !any; i++)
        any = values[i];
    bool is_shared = true;
    for (size_t i = 0; i < count; i++)
        is_shared &= values[i] == any || (!values[i] && LLVMIsAConstant(any));
    if (is_shared)
        return any;
    Value phi = LLVMBuildPhi(b->pass->builder, LLVMTypeOf(any), "");
    for (size_t i = 0; i < count; i++)
        add_incoming(phi, values[i] ? values[i] : LLVMGetUndef(LLVMTypeOf(any)), sides[i].block);
    return phi;
}

static struct pending join_pending(struct flow_builder *b, const struct tail *sides, size_t count,
                                   const struct pending *first)
{
    struct pending joined = {.target = first->target};
    Value *values = NEW(b->pass->arena, Value, count);
    for (size_t i = 0; i < first->values.count; i++) {
        for (size_t side = 0; side < count; side++) {
            const struct pending *own = find_pending(&sides[side], first->target);
            values[side] = own ? own->values.at[i] : NULL;
        }
        PUSH(b->pass->arena, joined.values, join_values(b, sides, values, count));
    }
    return joined;
}

struct tail join(struct flow_builder *b, Block merge, const struct tail *sides, size_t count)
{
    struct tail joined = {.block = merge};
    Value *nexts = NEW(b->pass->arena, Value, count);
    build_at_end(b->pass, merge);
    if (!count) {
        LLVMBuildUnreachable(b->pass->builder);
        return (struct tail){0};
    }
    for (size_t side = 0; side < count; side++) {
        nexts[side] = sides[side].next;
        EACH (pending, sides[side].pending) {
            if (find_pending(&joined, pending->target))
                continue;
            struct pending both = join_pending(b, sides, count, pending);
            PUSH(b->pass->arena, joined.pending, both);
        }
    }
    if (joined.pending.count != 1)
        joined.next = join_values(b, sides, nexts, count);
    settle_next(&joined);
    return joined;
}

void mark_selection(struct flow_builder *b, Block header, Block merge)
{
    struct pass *p = b->pass;
    build_at_end(p, header);
    if (b->has_jumps)
        call_shader_intrinsic(
            p, "selection.merge", p->void_type,
            LIST(LLVMBlockAddress(LLVMGetBasicBlockParent(header), merge), u32(p, 0)));
}

void build_return(struct flow_builder *b, struct tail tail)
{
    Type result = LLVMGetReturnType(LLVMGlobalGetValueType(LLVMGetBasicBlockParent(tail.block)));
    build_at_end(b->pass, tail.block);
    if (is_void(result))
        LLVMBuildRetVoid(b->pass->builder);
    else
        LLVMBuildRet(b->pass->builder,
                     tail.pending.count ? tail.pending.at[0].values.at[0] : LLVMGetUndef(result));
}

enum jump { NO_JUMP, RETURN, BREAK_LOOP, CONTINUE, BREAK_SWITCH, JUMP_KINDS };

static bool lies_outside(const struct scope *scope, const struct node *target)
{
    const struct node *first = scope->root->body && scope->resume ? scope->root->body : scope->root;
    return !target->parent || target->parent->depth < first->depth;
}

/* A target that is reached anyway, by falling through the merges, takes no jump. Threads that must
 * stay together leave a loop only where they all have met again. */
static enum jump jump_to(const struct flow_builder *b, const struct node *target, unsigned nesting)
{
    const struct scope *loop = b->loop;
    bool is_free = !b->regions->keeps_together;
    if (!b->has_jumps)
        return NO_JUMP;
    if (target == &b->regions->end && is_free && (loop || b->nodes_ahead))
        return RETURN;
    if (loop && (target == loop->root || target == loop->root->latch)) {
        if (!loop->root->keeps_together && b->nodes_ahead > loop->nodes_ahead)
            return CONTINUE;
    } else if (loop && lies_outside(loop, target) &&
               (!loop->root->keeps_together || nesting == loop->nesting)) {
        return BREAK_LOOP;
    }
    bool leaves_case = b->selection && lies_outside(b->selection, target) &&
                       b->nodes_ahead > b->selection->nodes_ahead;
    return is_free && leaves_case ? BREAK_SWITCH : NO_JUMP;
}

bool has_jump_to(const struct flow_builder *b, const struct node *target, unsigned nesting)
{
    return jump_to(b, target, nesting) != NO_JUMP;
}

/* Notes that the tail arrives where a `break` or `continue` leads, and gives that block. */
static Block arrive(struct flow_builder *b, enum jump kind, struct tail tail)
{
    struct scope *scope = kind == BREAK_SWITCH ? b->selection : b->loop;
    Tails *arrivals = kind == CONTINUE ? &scope->continues : &scope->breaks;
    PUSH(b->pass->arena, *arrivals, tail);
    return kind == CONTINUE ? scope->resume : scope->merge;
}

static void leave(struct flow_builder *b, enum jump kind, struct tail tail)
{
    if (kind == RETURN)
        build_return(b, tail);
    else
        jump(b, tail.block, arrive(b, kind, tail));
}

static Value is_any_next(struct flow_builder *b, const struct tail *whole, const struct tail *some)
{
    Value any = NULL;
    EACH (pending, some->pending) {
        Value is_meant = is_next(b, whole, pending->target);
        any = any ? bit_or(b->pass, any, is_meant) : is_meant;
    }
    return any;
}

/* Gives the block where the other threads go on. */
static Block leave_if(struct flow_builder *b, Value condition, enum jump kind, struct tail leaving,
                      bool is_hinted)
{
    Block head = leaving.block;
    Block rest = unplaced_block(b);
    Block away;
    if (kind == RETURN || is_hinted) {
        away = leaving.block = new_block(b);
        leave(b, kind, leaving);
        mark_selection(b, head, rest);
    } else {
        away = arrive(b, kind, leaving);
    }
    build_at_end(b->pass, head);
    LLVMBuildCondBr(b->pass->builder, condition, away, rest);
    return place(b, rest);
}

struct tail take_jumps(struct flow_builder *b, struct tail tail, unsigned nesting, bool is_hinted)
{
    for (enum jump kind = RETURN; b->has_jumps && kind < JUMP_KINDS; kind++) {
        struct tail leaving = {tail.block, .next = tail.next};
        struct tail staying = leaving;
        EACH (pending, tail.pending) {
            struct tail *side = jump_to(b, pending->target, nesting) == kind ? &leaving : &staying;
            PUSH(b->pass->arena, side->pending, *pending);
        }
        if (!leaving.pending.count)
            continue;
        settle_next(&leaving);
        settle_next(&staying);
        if (!staying.pending.count) {
            leave(b, kind, leaving);
            return (struct tail){0};
        }
        staying.block = leave_if(b, is_any_next(b, &tail, &leaving), kind, leaving, is_hinted);
        tail = staying;
        is_hinted = false;
    }
    return tail;
}
