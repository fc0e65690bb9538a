/* Makes control flow reducible and free of `unreachable` and of convergence tokens.
 * A switch whose cases cover every value takes its last case as the default instead. */
#include "common/flow/legalize_flow.h"

#include "common/base/ranges.h"
#include "common/flow/convergence.h"
#include "common/flow/flow_hints.h"
#include "common/flow/structure.h"

/* An optimizer makes such a switch, and so does clang, to leave a scope. */
static bool covers_every_value(struct pass *p, Value selection)
{
    Value tested = operand(selection, 0);
    unsigned cases = LLVMGetNumSuccessors(selection) - 1;
    bool is_phi = LLVMIsAPHINode(tested);
    uint64_t count = is_phi ? LLVMCountIncoming(tested) : MIN(greatest_value(tested), cases) + 1;
    struct map listed = {0};
    for (unsigned i = 1; i <= cases; i++)
        map_add(p->arena, &listed, LLVMGetSwitchCaseValue(selection, i));
    for (unsigned i = 0; i < count; i++)
        if (!map_get(&listed, is_phi ? operand(tested, i) : integer(LLVMTypeOf(tested), i)))
            return false;
    return cases;
}

static Value drop_dead_default(struct pass *p, Value old)
{
    if (!LLVMIsASwitchInst(old) ||
        !LLVMIsATerminatorInst(LLVMGetFirstInstruction(LLVMGetSuccessor(old, 0))) ||
        !covers_every_value(p, old))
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
    if (!has_attribute(function, "noreturn"))
        rewrite_terminators_of(p, function, return_unless_stopped);
}

void make_flow_plain(struct pass *p)
{
    rewrite_terminators(p, drop_dead_default);
    rewrite_calls(p, "llvm.", drop_trap);
    rewrite_terminators(p, return_instead);
    bool has_tokens = has_convergence_tokens(p);
    EACH_FUNCTION (function, p->module) {
        if (LLVMIsDeclaration(function))
            continue;
        ir_remove_unreachable_blocks(function);
        if (has_tokens)
            resolve_convergence_tokens(p, function);
    }
}

void legalize_flow(struct pass *p)
{
    remove_merge_marks(p);
    make_flow_plain(p);
    /* `fix-irreducible` drops a value from a phi if it moves only one edge of a branch. */
    EACH_FUNCTION (function, p->module)
        if (!LLVMIsDeclaration(function) && !is_reducible(p->arena, function))
            run_keeping_hints(p, function, "lower-switch,break-crit-edges,fix-irreducible");
}
