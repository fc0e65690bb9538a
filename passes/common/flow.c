/* Makes control flow reducible and free of `unreachable` and of convergence tokens.
 * A switch whose default cannot be reached takes its last case as the default instead. */
#include "common/flow.h"

#include "common/convergence.h"
#include "common/flow_hints.h"

static bool is_dead_end(Block block)
{
    return LLVMIsAUnreachableInst(LLVMGetFirstInstruction(block));
}

static Value drop_dead_default(struct pass *p, Value old)
{
    if (!LLVMIsASwitchInst(old) || !is_dead_end(LLVMGetSuccessor(old, 0)))
        return NULL;
    unsigned last = LLVMGetNumSuccessors(old) - 1;
    Value fresh = LLVMBuildSwitch(p->builder, operand(old, 0), LLVMGetSuccessor(old, last), last);
    for (unsigned i = 1; i < last; i++)
        LLVMAddCase(fresh, LLVMGetSwitchCaseValue(old, i), LLVMGetSuccessor(old, i));
    copy_hints(fresh, old);
    return fresh;
}

static Value drop_trap(struct pass *p, Value call)
{
    (void)p;
    return is_call_to(call, "llvm.trap") || is_call_to(call, "llvm.ubsantrap") ? call : NULL;
}

static Value return_instead(struct pass *p, Value end)
{
    if (!LLVMIsAUnreachableInst(end))
        return NULL;
    Type result = LLVMGetReturnType(LLVMGlobalGetValueType(function_of(end)));
    if (is_void(result))
        return LLVMBuildRetVoid(p->builder);
    return LLVMBuildRet(p->builder,
                        scalar_bits(result) ? LLVMConstNull(result) : LLVMGetUndef(result));
}

static Value return_unless_stopped(struct pass *p, Value end)
{
    Value before = LLVMIsAUnreachableInst(end) ? LLVMGetPreviousInstruction(end) : NULL;
    bool is_stopped = before && LLVMIsACallInst(before) && call_has_attribute(before, "noreturn");
    return is_stopped ? NULL : return_instead(p, end);
}

void return_from_dead_ends(struct pass *p, Value function)
{
    rewrite_terminators_of(p, function, drop_dead_default);
    if (!has_attribute(function, "noreturn"))
        rewrite_terminators_of(p, function, return_unless_stopped);
}

void remove_dead_ends(struct pass *p)
{
    rewrite_terminators(p, drop_dead_default);
    rewrite_calls(p, "llvm.", drop_trap);
    rewrite_terminators(p, return_instead);
}

void legalize_flow(struct pass *p)
{
    remove_dead_ends(p);
    bool has_tokens = calls_to(p->arena, p->module, "llvm.experimental.convergence.").count;
    EACH_FUNCTION (function, p->module) {
        if (LLVMIsDeclaration(function))
            continue;
        ir_remove_unreachable_blocks(function);
        if (has_tokens)
            resolve_convergence_tokens(p, function);
        /* `fix-irreducible` drops a value from a phi if it moves only one edge of a branch. */
        if (!is_reducible(p->arena, function))
            run_keeping_hints(p, function, "lower-switch,break-crit-edges,fix-irreducible");
    }
}
