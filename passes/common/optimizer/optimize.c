/* A short optimizer for shaders. Drivers optimize again, so it only makes the code small, and puts
 * values in registers. It leaves out the stock passes whose time grows faster than a function's
 * length, since inlining makes functions long. With `for-offsets` it serves a build that is not to
 * be optimized: it runs only if a sample's offset is not yet a constant.
 * Needs the early steps. Leaves what any optimizer may, and guards, as the early steps do. */
#include "common/base/address.h"
#include "common/optimizer/dead_lanes.h"
#include "common/optimizer/guarded.h"
#include "common/optimizer/guards.h"
#include "common/optimizer/unrolling.h"
#include "common/target.h"
#include "model/source.h"

#define FOR_OFFSETS "for-offsets"

enum { MAX_LOCALIZED_SIZE = 1024, MAX_ROUNDS = 8 };

static bool is_at_constant_offset(struct pass *p, Value user, Value global)
{
    bool is_access = LLVMIsALoadInst(user) || LLVMIsAStoreInst(user);
    if (is_access ? is_pointer(accessed_type(user))
                  : !LLVMIsAMemIntrinsic(user) || !is_constant_int(operand(user, 2)))
        return false;
    for (unsigned i = 0; i < operand_count(user); i++)
        if (root_of(operand(user, i)) == global && address_of(p, operand(user, i)).terms.count)
            return false;
    return true;
}

/* The one entry point that uses a variable, if it does so only at constant offsets; else null. */
static Value only_user(struct pass *p, Value global)
{
    Value entry = NULL;
    Values users = final_users(p->arena, global);
    EACH (user, users) {
        if (!is_at_constant_offset(p, *user, global) || (entry && entry != function_of(*user)))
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

static bool unroll_loops(struct pass *p)
{
    bool was_tried = false;
    EACH_FUNCTION (function, p->module) {
        if (may_unroll(p, function)) {
            unpin_conditions(p, function);
            if (!targets_dxil(p))
                leave_unrolling_to_driver(p, function);
            host_run_stock_on(p->host, function, "loop(loop-unroll-full)");
            was_tried = true;
        }
    }
    return was_tried;
}

/* As in both of DXC's targets, a product with a constant 0 is 0 unless it is precise. */
static void fold_zero_products(struct pass *p)
{
    EACH_INSTRUCTION (product, p->module)
        if (opcode_of(product) == LLVMFMul && !is_exact(product) &&
            (LLVMIsNull(operand(product, 0)) || LLVMIsNull(operand(product, 1))))
            replace_instruction(product, LLVMConstNull(LLVMTypeOf(product)));
}

/* Guards are placed anew after SROA, which turns memory into constants and into other blocks'
 * values. */
static void simplify(struct pass *p)
{
    run_stock(p, "function(sroa<modify-cfg>)");
    unguard(p);
    if (!pass_parameter(p, FOR_OFFSETS))
        fold_zero_products(p);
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

/* Whether another round may do more. Unrolling a loop can make the bounds of inner ones known. */
static bool run_round(struct pass *p)
{
    simplify(p);
    unsigned blocks = block_count(p);
    if (unroll_loops(p))
        simplify(p);
    return hides_a_constant(p) || (block_count(p) != blocks && asks_to_unroll(p));
}

static Value only_incoming(Value phi)
{
    for (unsigned i = 1; i < LLVMCountIncoming(phi); i++)
        if (LLVMGetIncomingValue(phi, i) != LLVMGetIncomingValue(phi, 0))
            return NULL;
    return LLVMCountIncoming(phi) ? LLVMGetIncomingValue(phi, 0) : NULL;
}

/* A loop pass leaves a phi for each value that outlives a loop, though a handle may have none. */
static void delete_idle_loops(struct pass *p, Value function)
{
    host_run_stock_on(p->host, function, "loop(loop-deletion)");
    BlockInfos blocks = describe_blocks(p->arena, function);
    EACH (info, blocks) {
        EACH_IN_BLOCK (phi, info->block) {
            Value value = LLVMIsAPHINode(phi) ? only_incoming(phi) : NULL;
            if (value)
                replace_instruction(phi, value);
        }
    }
}

void optimize_shader(struct pass *p)
{
    if (pass_parameter(p, FOR_OFFSETS) && !samples_at_a_varying_offset(p))
        return;
    EACH_GLOBAL (global, p->module) {
        unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(global));
        if (!space || space == p->plugin->target->private_space)
            localize(p, global);
    }
    run_stock(p, "globalopt");
    for (unsigned round = 0; round < MAX_ROUNDS; round++)
        if (!run_round(p))
            break;
    run_stock(p, "function(sccp)");
    /* Anchors would keep branches that have nothing left in them. */
    unguard(p);
    EACH_FUNCTION (function, p->module)
        zero_dead_lanes(p, function);
    run_stock(p, "function(adce)");
    EACH_FUNCTION (function, p->module)
        if (may_unroll(p, function))
            delete_idle_loops(p, function);
    guard_all(p);
    run_stock(p, "function(simplifycfg)");
}
