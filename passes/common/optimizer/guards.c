#include "common/optimizer/guards.h"

#include "common/flow/flow_hints.h"

#include <string.h>

#define DISCARD_BUNDLE "shader.ordered"

/* There are many, so the callee is found without printing its type. */
static Value call_guard(struct pass *p, const char *kind, Value value)
{
    Type type = LLVMTypeOf(value);
    const char *name = format(p->arena, "llvm.%s." GUARD_PREFIX "%s$%s%u.%u", p->plugin->dialect,
                              kind, is_float(type) ? "f" : "i", scalar_bits(type),
                              is_vector(type) ? lane_count(type) : 0);
    Value callee = LLVMGetNamedFunction(p->module, name);
    if (callee && LLVMGetReturnType(LLVMGlobalGetValueType(callee)) == type)
        return call_function(p, callee, &value, 1);
    callee = LLVMAddFunction(p->module, name, LLVMFunctionType(type, &type, 1, false));
    add_attribute(callee, "nounwind", 0);
    add_attribute(callee, "willreturn", 0);
    add_attribute(callee, same_text(kind, "pin") ? "convergent" : "speculatable", 0);
    ir_set_memory_use(callee, USES_NO_MEMORY);
    return call_function(p, callee, &value, 1);
}

bool is_guard(Value value)
{
    return after_prefix(shader_intrinsic(value), GUARD_PREFIX) && operand_count(value) == 1 &&
           LLVMTypeOf(operand(value, 0)) == LLVMTypeOf(value);
}

Value hidden(struct pass *p, Value value)
{
    return LLVMIsAConstant(value) ? value : call_guard(p, "hide", value);
}

Value hidden_operand(struct pass *p, Value value)
{
    bool is_done = LLVMIsAConstant(value) || is_shader_call(value, GUARD_PREFIX "operand");
    return is_done ? value : call_guard(p, "operand", value);
}

Value pinned(struct pass *p, Value value)
{
    bool is_done = LLVMIsAConstant(value) || is_shader_call(value, GUARD_PREFIX "pin");
    return is_done ? value : call_guard(p, "pin", value);
}

Value hidden_zero(struct pass *p)
{
    return call_guard(p, "zero", u32(p, 0));
}

static bool is_anchor(Value instruction)
{
    return is_call_to(instruction, "llvm.sideeffect");
}

void anchor_block(struct pass *p, Block block)
{
    build_before(p, first_after_phis(block));
    if (!is_anchor(first_after_phis(block)))
        make_convergent(call_intrinsic(p, "llvm.sideeffect", p->void_type, NULL, 0));
}

void order_with_discards(Value call)
{
    if (!LLVMGetNumOperandBundles(call))
        ir_read_hidden_state(call, DISCARD_BUNDLE);
}

static bool is_ordered_with_discards(Value call)
{
    if (LLVMGetNumOperandBundles(call) != 1)
        return false;
    size_t length;
    LLVMOperandBundleRef bundle = LLVMGetOperandBundleAtIndex(call, 0);
    const char *tag = LLVMGetOperandBundleTag(bundle, &length);
    bool is_ours = length == strlen(DISCARD_BUNDLE) && !memcmp(tag, DISCARD_BUNDLE, length);
    LLVMDisposeOperandBundle(bundle);
    return is_ours;
}

/* An optimizer that turns a switch into a branch drops its hint; the condition's guard has a copy.
 */
static void restore_branch_hint(struct pass *p, Value guard)
{
    if (!attached_metadata(guard, BRANCH_METADATA))
        return;
    Value end = LLVMGetBasicBlockTerminator(LLVMGetInstructionParent(guard));
    Value tested = condition_of(end);
    while (tested &&
           (LLVMIsAICmpInst(tested) || LLVMIsABinaryOperator(tested) || LLVMIsACastInst(tested)) &&
           LLVMGetInstructionParent(tested) == LLVMGetInstructionParent(guard) &&
           operand(tested, 0) != tested)
        tested = operand(tested, 0);
    if (tested == guard && !branch_hint_of(p, end))
        set_branch_hint(p, end, branch_hint_of(p, guard));
}

static void remove_if_guard(struct pass *p, Value instruction)
{
    bool is_call = LLVMIsACallInst(instruction);
    if (is_call ? is_guard(instruction) : LLVMIsAFreezeInst(instruction) != NULL) {
        Value value = operand(instruction, 0);
        restore_branch_hint(p, instruction);
        /* In unreachable code an instruction may be its own operand. */
        LLVMReplaceAllUsesWith(instruction,
                               value == instruction ? LLVMGetPoison(LLVMTypeOf(value)) : value);
        LLVMInstructionEraseFromParent(instruction);
    } else if (is_call && is_anchor(instruction)) {
        LLVMInstructionEraseFromParent(instruction);
    } else if (is_call && is_ordered_with_discards(instruction)) {
        ir_remove_operand_bundles(instruction);
    }
}

void remove_guards(struct pass *p)
{
    EACH_INSTRUCTION (instruction, p->module)
        remove_if_guard(p, instruction);
}

void unpin_conditions(struct pass *p, Value function)
{
    EACH_IN_FUNCTION (instruction, function)
        if (is_shader_call(instruction, GUARD_PREFIX "pin") && LLVMTypeOf(instruction) == p->i1)
            remove_if_guard(p, instruction);
}

bool hides_a_constant(struct pass *p)
{
    Values calls = calls_to(p->arena, p->module, GUARD_PREFIX);
    EACH (call, calls)
        if (is_guard(*call) && LLVMIsAConstant(operand(*call, 0)) &&
            !is_shader_call(*call, GUARD_PREFIX "zero"))
            return true;
    return false;
}
