/* Puts a guard (see guards.h) wherever an optimizer could use a rule of C that a shader lacks:
 * on the operands of partial operations, on what is loaded from a variable, on the address of a
 * load from a writable resource, and on hinted branches. Needs `*-define-results`. Leaves IR that
 * any of LLVM's passes keeps the meaning of. */
#include "common/optimizer/guard.h"

#include "common/base/address.h"
#include "common/base/block_indices.h"
#include "common/base/webs.h"
#include "common/flow/flow_hints.h"
#include "common/optimizer/guards.h"
#include "common/optimizer/partial.h"
#include "common/reserved.h"
#include "common/target.h"
#include "model/binding.h"

static Value freeze(struct pass *p, Value instruction)
{
    LLVMUseRef use = LLVMGetFirstUse(instruction);
    bool is_frozen = use && !LLVMGetNextUse(use) && LLVMIsAFreezeInst(LLVMGetUser(use));
    if (is_frozen || !scalar_bits(LLVMTypeOf(instruction)))
        return NULL;
    return LLVMBuildFreeze(p->builder, copy_instruction(p, instruction), "");
}

/* A variable may be uninitialized, or the load lie past its end. Loads from two members of a block,
 * or from two descriptors, must not become one load from either, which Vulkan cannot always name.
 */
static Value freeze_load(struct pass *p, Value access)
{
    Value root = root_of(operand(access, 0));
    bool is_shared = (is_resource_pointer(root) && targets_dxil(p)) ||
                     LLVMGetPointerAddressSpace(LLVMTypeOf(root)) == GROUPSHARED_SPACE;
    return is_shared ? NULL : freeze(p, access);
}

/* With its constant moved out, `b[i - 1]` would seem to lie in the member before `b`. */
static void hide_block_indices(struct pass *p, Value gep)
{
    for (unsigned i = 1; !targets_dxil(p) && is_in_block(gep) && i < operand_count(gep); i++)
        if (!is_guard(operand(gep, i)))
            LLVMSetOperand(gep, i, hidden_operand(p, operand(gep, i)));
}

/* Several labels of a switch may share it. */
static bool is_entered_only_by(Block block, Value terminator)
{
    EACH_USE (use, LLVMBasicBlockAsValue(block))
        if (LLVMGetUser(use) != terminator)
            return false;
    return true;
}

/* It is not merged with others, a `[branch]` not flattened, and a `[loop]` not unrolled. */
static void guard_hinted_branch(struct pass *p, Value terminator)
{
    /* Threading a jump through the header would unroll a loop of two iterations, and an empty latch
     * would pass its hint to an inner loop. */
    if (loop_hint_of(p, terminator) == KEEP_LOOP) {
        for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++)
            anchor_block(p, LLVMGetSuccessor(terminator, i));
        anchor_block(p, LLVMGetInstructionParent(terminator));
    }
    enum branch_hint hint = branch_hint_of(p, terminator);
    Value condition = condition_of(terminator);
    if (!hint || !condition || LLVMIsAConstant(condition))
        return;
    build_before(p, terminator);
    Value guard = pinned(p, condition);
    LLVMSetOperand(terminator, 0, guard);
    attach_metadata(guard, BRANCH_METADATA, attached_metadata(terminator, BRANCH_METADATA));
    for (unsigned i = 0; hint != FLATTEN_BRANCH && i < LLVMGetNumSuccessors(terminator); i++)
        if (is_entered_only_by(LLVMGetSuccessor(terminator, i), terminator))
            anchor_block(p, LLVMGetSuccessor(terminator, i));
}

/* A struct may have a member that nothing wrote. */
static Value freeze_member(struct pass *p, Value member)
{
    bool is_defined =
        LLVMIsACallInst(operand(member, 0)) || LLVMIsAAtomicCmpXchgInst(operand(member, 0));
    return is_defined ? NULL : freeze(p, member);
}

/* With an integer's conversion as the operand, LLVM would convert to a double at once, which is a
 * feature of its own in Direct3D, and would call `llvm.ldexp`, which is long. */
static bool absorbs_conversions(struct pass *p, Value instruction)
{
    if (LLVMIsAFPExtInst(instruction))
        return scalar_of(LLVMTypeOf(instruction)) == p->f64;
    return is_call_to(instruction, "llvm.exp2");
}

static Value guard_value(struct pass *p, Value instruction)
{
    if (LLVMIsALoadInst(instruction))
        return freeze_load(p, instruction);
    if (LLVMIsAExtractValueInst(instruction))
        return freeze_member(p, instruction);
    if (LLVMIsAGetElementPtrInst(instruction))
        hide_block_indices(p, instruction);
    if (absorbs_conversions(p, instruction))
        LLVMSetOperand(instruction, 0, hidden_operand(p, operand(instruction, 0)));
    return guard_operation(p, instruction);
}

void guard_values(struct pass *p, Value function)
{
    rewrite_function(p, function, guard_value);
    EACH_BLOCK (block, function)
        guard_hinted_branch(p, LLVMGetBasicBlockTerminator(block));
}

/* A store out of bounds is dropped, and a format rounds what it is given. So a load is never
 * answered with what was stored. Another thread may change what is coherent, so such a load also
 * stays in its loop. */
static void guard_loads_from(struct pass *p, struct map *seen, Value root, bool is_coherent)
{
    Values work = {0};
    for (Value pointer = root; pointer; pointer = work.count ? work.at[--work.count] : NULL) {
        Values users = final_users(p->arena, pointer);
        EACH (user, users) {
            if (is_choice(*user) && map_add(p->arena, seen, *user))
                PUSH(p->arena, work, *user);
            unsigned source = copies_memory(*user);
            if ((!source && !LLVMIsALoadInst(*user)) || root_of(operand(*user, source)) != pointer)
                continue;
            build_before(p, *user);
            Value zero = is_coherent ? pinned(p, hidden_zero(p)) : hidden_zero(p);
            LLVMSetOperand(*user, source, byte_pointer(p, operand(*user, source), zero));
        }
    }
}

static void guard_resource_loads(struct pass *p)
{
    struct map seen[2] = {0};
    Values roots = calls_to(p->arena, p->module, "resource.getpointer");
    EACH (root, roots) {
        if (!is_resource_pointer(*root) || type_of_handle(operand(*root, 0)).class != CLASS_UAV)
            continue;
        bool is_coherent = may_be_coherent(operand(*root, 0));
        guard_loads_from(p, &seen[is_coherent], *root, is_coherent);
    }
}

/* No optimizer answers a call with a stored value, nor moves a convergent one out of its loop. */
static void guard_coherent_calls(struct pass *p)
{
    Values calls = calls_to(p->arena, p->module, "resource.load.");
    EACH (call, calls)
        if (is_operation(*call) && type_of_handle(operand(*call, 0)).class == CLASS_UAV &&
            may_be_coherent(operand(*call, 0)))
            make_convergent(*call);
}

void guard_shader(struct pass *p)
{
    trust_typed_block_indices(p);
    EACH_FUNCTION (function, p->module)
        guard_values(p, function);
    guard_resource_loads(p);
    guard_coherent_calls(p);
}
