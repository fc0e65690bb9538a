/* A short optimizer for shaders. Drivers optimize again, so it only makes the code small, and puts
 * values in registers. It leaves out the stock passes whose time grows faster than a function's
 * length, since inlining makes functions long.
 * Needs the early steps. Leaves what any optimizer may, and guards, as the early steps do. */
#include "common/base/address.h"
#include "common/flow/flow_hints.h"
#include "common/optimizer/guarded.h"
#include "common/optimizer/guards.h"
#include "common/target.h"

enum { MAX_LOCALIZED_SIZE = 1024, MAX_ROUNDS = 8 };

/* The one entry point that uses a variable, if it does so only at constant offsets; else null. */
static Value only_user(struct pass *p, Value global)
{
    Value entry = NULL;
    Values users = final_users(p->arena, global);
    EACH (user, users) {
        bool is_access = LLVMIsALoadInst(*user) || LLVMIsAStoreInst(*user);
        if (!is_access || root_of(accessed_pointer(*user)) != global ||
            is_pointer(accessed_type(*user)) || (entry && entry != function_of(*user)) ||
            address_of(p, accessed_pointer(*user)).terms.count)
            return NULL;
        entry = function_of(*user);
    }
    return entry && is_entry_point(entry) && !LLVMGetFirstUse(entry) ? entry : NULL;
}

/* Each thread starts with fresh static variables, so they are as good as the entry point's own. */
static void localize(struct pass *p, Value global)
{
    Type type = LLVMGlobalGetValueType(global);
    if (LLVMGetLinkage(global) != LLVMInternalLinkage || LLVMIsGlobalConstant(global) ||
        LLVMIsExternallyInitialized(global) || size_of(p->module, type) > MAX_LOCALIZED_SIZE)
        return;
    Value entry = only_user(p, global);
    if (!entry)
        return;
    ir_expand_constant_users(&global, 1);
    Value variable = new_variable(p, entry, type);
    build_before(p, LLVMGetNextInstruction(variable));
    store(p, LLVMGetInitializer(global), variable);
    Value pointer = LLVMBuildPointerCast(p->builder, variable, LLVMTypeOf(global), "");
    LLVMReplaceAllUsesWith(global, pointer);
    LLVMDeleteGlobal(global);
}

static bool leaves_at_a_constant(const struct map *facts_of, const struct block_info *facts)
{
    Value branch = LLVMGetBasicBlockTerminator(facts->block);
    if (!facts->loop || !LLVMIsABranchInst(branch) || !LLVMIsConditional(branch) ||
        (is_in_loop(facts_of, LLVMGetSuccessor(branch, 0), facts->loop) &&
         is_in_loop(facts_of, LLVMGetSuccessor(branch, 1), facts->loop)))
        return false;
    Value test = LLVMIsACmpInst(LLVMGetCondition(branch));
    return !test || LLVMIsAConstant(operand(test, 0)) || LLVMIsAConstant(operand(test, 1));
}

/* To count a loop's trips LLVM reads every branch before it, so it is not asked in vain. */
static bool may_unroll(struct pass *p, Value function)
{
    BlockInfos blocks = describe_blocks(p->arena, function);
    struct map facts_of = info_by_block(p->arena, blocks);
    EACH (facts, blocks)
        if (leaves_at_a_constant(&facts_of, facts))
            return true;
    return false;
}

static bool unroll_loops(struct pass *p)
{
    bool was_tried = false;
    EACH_FUNCTION (function, p->module) {
        if (may_unroll(p, function)) {
            unpin_conditions(p, function);
            host_run_stock_on(p->host, function, "loop(loop-unroll-full)");
            was_tried = true;
        }
    }
    return was_tried;
}

/* Guards are placed anew after SROA, which turns memory into constants and into other blocks'
 * values. */
static void simplify(struct pass *p)
{
    run_stock(p, "function(sroa<modify-cfg>)");
    unguard(p);
    guard_all(p);
    run_stock(p, "function(early-cse<memssa>,simplifycfg,instcombine<no-verify-fixpoint>)");
}

static unsigned block_count(struct pass *p)
{
    unsigned count = 0;
    EACH_FUNCTION (function, p->module)
        count += LLVMCountBasicBlocks(function);
    return count;
}

static bool asks_to_unroll(struct pass *p)
{
    EACH_FUNCTION (function, p->module)
        EACH_BLOCK (block, function)
            if (loop_hint_of(p, LLVMGetBasicBlockTerminator(block)) == UNROLL_LOOP)
                return true;
    return false;
}

/* Whether another round may do more. Unrolling a loop can make the bounds of inner ones known. */
static bool run_round(struct pass *p)
{
    simplify(p);
    unsigned blocks = block_count(p);
    if (unroll_loops(p))
        simplify(p);
    return hides_a_constant(p) || (block_count(p) != blocks && asks_to_unroll(p));
}

void optimize_shader(struct pass *p)
{
    Values statics = globals_in_space(p->arena, p->module, p->plugin->target->private_space);
    EACH (global, statics)
        localize(p, *global);
    run_stock(p, "globalopt");
    for (unsigned round = 0; round < MAX_ROUNDS; round++)
        if (!run_round(p))
            break;
    run_stock(p, "function(sccp)");
    /* Anchors would keep branches that have nothing left in them. */
    unguard(p);
    run_stock(p, "function(adce)");
    guard_all(p);
    run_stock(p, "function(simplifycfg)");
}
