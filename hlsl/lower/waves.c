/* Intrinsics that involve other threads. */
#include "hlsl/lower/intrinsics.h"

Value lower_lane_index(struct site *s)
{
    return operate_with(
        s->l, s->l->s->is_for_vulkan ? "subgroup.local.invocation.id" : "wave.getlaneindex",
        s->p->i32, NULL, 0);
}

static Value ballot_of(struct site *s, Value truth)
{
    return operate_with(s->l, "wave.ballot", LLVMVectorType(s->p->i32, 4), &truth, 1);
}

Value lower_ballot(struct site *s)
{
    return ballot_of(s, s->a[0]);
}

/* Booleans travel as words. */
Value lower_across_lanes(struct site *s)
{
    if (s->scalar != S_BOOL)
        return lower_by_operation(s);
    s->a[0] = resize(s->p, s->a[0], memory_type(s->p, s->type));
    if (same_text(s->word, "wave.all.equal"))
        return lower_by_operation(s);
    return compare_to(s->p, LLVMIntNE, apply_alike(s, s->word, s->a, s->count), 0);
}

Value lower_vote_in_quad(struct site *s)
{
    Value own = resize(s->p, s->a[0], s->p->i32);
    Value pair = apply_binary(s->l, *s->word, S_UINT, own, APPLY(s, "quad.across.x", own));
    return compare_to(s->p, LLVMIntNE,
                      apply_binary(s->l, *s->word, S_UINT, pair, APPLY(s, "quad.across.y", pair)),
                      0);
}

/* Vulkan has the rest only as a vendor's extension, so both targets ask each lane in turn. */

static Value lane_bit(struct site *s, Value index)
{
    struct pass *p = s->p;
    Value words = LLVMConstVector((Value[]){u32(p, 0), u32(p, 1), u32(p, 2), u32(p, 3)}, 4);
    Value is_in_word = compare(p, LLVMIntEQ, spread(s, lshr(p, index, u32(p, 5)), words), words);
    return choose(p, is_in_word, spread(s, shl(p, u32(p, 1), bit_and(p, index, u32(p, 31))), words),
                  number_like(words, 0));
}

static Value reduce(struct site *s, const char *how, Value truths)
{
    struct site own = {s->l, s->p, .word = how, .type = s->p->i1, .count = 1, .a = {truths}};
    return lower_reduce_truth(&own);
}

static Value wave_size(struct site *s)
{
    return operate_with(s->l, "wave.get.lane.count", s->p->i32, NULL, 0);
}

Value lower_match_lanes(struct site *s)
{
    struct lowering *l = s->l;
    struct place same = new_temporary(l, s->call->type);
    Value own = lower_lane_index(s);
    Value count = wave_size(s);
    write_place(l, same, lane_bit(s, own));
    struct counted_loop loop = begin_loop(l);
    Value other = APPLY(s, "wave.readlane", s->a[0], loop.counter);
    Value is_same = reduce(s, "all", apply_binary(l, TOKEN_EQUAL, s->scalar, s->a[0], other));
    Value found = read_place(l, same);
    write_place(l, same,
                choose(s->p, is_same, bit_or(s->p, found, lane_bit(s, loop.counter)), found));
    end_loop(l, loop, count);
    return bit_and(s->p, read_place(l, same), ballot_of(s, LLVMConstAllOnes(s->p->i1)));
}

Value lower_prefix_in_set(struct site *s)
{
    struct lowering *l = s->l;
    struct pass *p = s->p;
    struct place result = new_temporary(l, s->call->type);
    Value value = s->scalar == S_BOOL ? resize(p, s->a[0], p->i32) : s->a[0];
    Value members = bit_and(p, s->a[1], ballot_of(s, LLVMConstAllOnes(p->i1)));
    Value own = lower_lane_index(s);
    Value count = wave_size(s);
    write_place(l, result, number_like(value, (*s->word == '*') - (*s->word == '&')));
    struct counted_loop loop = begin_loop(l);
    Value so_far = read_place(l, result);
    Value with_it = apply_binary(l, *s->word, s->call->type->scalar, so_far,
                                 APPLY(s, "wave.readlane", value, loop.counter));
    Value is_member = reduce(
        s, "any", compare_to(p, LLVMIntNE, bit_and(p, members, lane_bit(s, loop.counter)), 0));
    write_place(l, result,
                choose(p, bit_and(p, is_member, compare(p, LLVMIntULT, loop.counter, own)), with_it,
                       so_far));
    end_loop(l, loop, count);
    return read_place(l, result);
}

/* It becomes the least of the older barriers that does all that it asks for. */
Value lower_flagged_barrier(struct site *s)
{
    enum { UAV_MEMORY = 1, SHARED_MEMORY = 2, GROUP_SYNC = 1 };
    static const char *const memories[] = {"group", "device", "group", "all"};
    bool has_groups = stage_has(s->l->s->stage, HAS_GROUPS) || s->l->s->stage == STAGE_LIBRARY;
    bool is_of_object = s->parameters[0].type->kind == TYPE_OBJECT;
    if (!is_constant_int(s->a[1]) || (!is_of_object && !(s->a[0] && is_constant_int(s->a[0])))) {
        cannot(s->l, s->call->at, "the flags of a barrier must be constants");
        return NULL;
    }
    unsigned memory = is_of_object ? UAV_MEMORY
                                   : constant_u32(s->a[0]) &
                                         (has_groups ? UAV_MEMORY | SHARED_MEMORY : UAV_MEMORY);
    bool syncs = constant_u32(s->a[1]) & GROUP_SYNC;
    if (!memory && !syncs)
        return NULL;
    return operate_with(s->l,
                        format(s->l->arena, "%s.memory.barrier%s", memories[memory],
                               syncs ? ".with.group.sync" : ""),
                        s->type, NULL, 0);
}
