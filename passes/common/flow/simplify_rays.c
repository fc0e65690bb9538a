/* Returns after each call that ends a hit shader, and drops two things that a front end cannot help
 * making: a store that gives a payload's member the value that it came with, and a query that
 * nothing uses. Refuses an entry point whose ray data does not suit its stage, and contents
 * that do not suit their ray data.
 * Needs calls inlined, and no guards. */
#include "common/base/lanes.h"
#include "common/flow/last_calls.h"
#include "common/target.h"
#include "model/ray_calls.h"

enum { MOST_STORES = 4096 }; /* Each is compared with each. */

static bool is_access(Value call, const char *name)
{
    return is_shader_call(call, name) && is_ray_call(call);
}

static bool loads_what_is_stored(Value load, Value store)
{
    bool is_same = is_access(load, "ray.data.load") &&
                   operand_count(load) + 1 == operand_count(store) &&
                   operand(load, 0) == operand(store, 0);
    for (unsigned i = 1; is_same && i < operand_count(load); i++)
        is_same = operand(load, i) == operand(store, i + 1);
    return is_same;
}

/* A bit for each lane that may get another value than it came with. */
static unsigned changed_lanes(Value store)
{
    Value value = operand(store, 1);
    unsigned changed = 0;
    for (unsigned i = 0; i < lane_count(LLVMTypeOf(value)); i++) {
        struct lane_source source = source_of_lane(value, i);
        changed |= (unsigned)(source.index != i || !loads_what_is_stored(source.value, store)) << i;
    }
    return changed;
}

/* DXIL stores lane by lane in any case. */
static void store_only_changes(struct pass *p, Value store)
{
    unsigned lanes = lane_count(LLVMTypeOf(operand(store, 1)));
    unsigned changed = changed_lanes(store);
    unsigned count = (unsigned)__builtin_popcount(changed);
    if (count == lanes || (count > 1 && !targets_dxil(p)))
        return;
    Values operands = operands_of(p->arena, store);
    PUSH(p->arena, operands, NULL);
    build_before(p, store);
    for (unsigned i = 0; i < lanes; i++) {
        if (!(changed >> i & 1))
            continue;
        operands.at[1] = traced_lane(p, operand(store, 1), i);
        operands.at[operands.count - 1] = u32(p, i);
        call_like(p, store, p->void_type, operands.at, operands.count);
    }
    erase_instruction(store);
}

static bool may_overlap(Value store, Value other)
{
    for (unsigned i = 2; i < MIN(operand_count(store), operand_count(other)); i++)
        if (is_constant_int(operand(store, i)) && is_constant_int(operand(other, i)) &&
            operand(store, i) != operand(other, i))
            return false;
    return true;
}

/* An optimizer gives the returns of a function one block. */
static bool leads_to_more(Block block)
{
    Value end = LLVMGetBasicBlockTerminator(block);
    unsigned ways = LLVMGetNumSuccessors(end);
    return ways > 1 ||
           (ways && !LLVMIsAReturnInst(LLVMGetFirstInstruction(LLVMGetSuccessor(end, 0))));
}

/* Whether another store to that member can run before it. One in a block that returns cannot, but
 * for the rest of that block. */
static bool may_follow_a_change(Values stores, const Value *store)
{
    EACH (other, stores) {
        Block block = LLVMGetInstructionParent(*other);
        bool may_be_earlier =
            block == LLVMGetInstructionParent(*store) ? other < store : leads_to_more(block);
        if (may_be_earlier && may_overlap(*store, *other))
            return true;
    }
    return leads_to_more(LLVMGetInstructionParent(*store));
}

static void drop_idle_stores(struct pass *p, Value function, struct ray_data data)
{
    Values stores = {0};
    Values first = {0};
    EACH_IN_FUNCTION (call, function)
        if (is_access(call, "ray.data.store") && operand(call, 0) == u32(p, data.position))
            PUSH(p->arena, stores, call);
    EACH (store, stores)
        if (stores.count <= MOST_STORES && !may_follow_a_change(stores, store))
            PUSH(p->arena, first, *store);
    EACH (store, first)
        store_only_changes(p, *store);
}

static void simplify_entry(struct pass *p, Value function)
{
    Values ends = {0};
    EACH_IN_FUNCTION (call, function)
        if (ends_hit_shader(call) && is_void(return_type_of(function)))
            PUSH(p->arena, ends, call);
    end_blocks_after(p, ends, LLVMRet);
    struct ray_data first = ray_parameters_of(p->arena, function).at[0];
    if (first.kind && !hands_on(p->arena, function, first))
        drop_idle_stores(p, function, first);
}

static Value drop_if_unused(struct pass *p, Value query)
{
    (void)p;
    return LLVMGetFirstUse(query) ? NULL : LLVMGetPoison(LLVMTypeOf(query));
}

static void verify_contents(struct pass *p)
{
    for (unsigned i = 0; i < LLVMGetNamedMetadataNumOperands(p->module, RAY_DATA_METADATA); i++) {
        struct ray_data data = ray_data_at(p->arena, p->module, i);
        if (data.contents && !ray_data_contents(p->arena, data))
            fail(p, NULL,
                 "the contents in node %u of !" RAY_DATA_METADATA
                 " must have the members of its type; see docs/rays.md",
                 i);
    }
}

void simplify_rays(struct pass *p)
{
    verify_contents(p);
    EACH_FUNCTION (function, p->module) {
        const char *problem =
            LLVMCountParams(function) ? NULL : ray_entry_problem(p->arena, function);
        if (problem)
            fail(p, function, "%s; see docs/rays.md", problem);
        else if (is_entry_point(function) && stage_has(stage_of(function), TRACES_RAYS))
            simplify_entry(p, function);
    }
    if (!calls_to(p->arena, p->module, "ray.").count)
        return;
    run_stock(p, "function(dce)");
    rewrite_calls(p, "ray.query.allocate", drop_if_unused);
}
