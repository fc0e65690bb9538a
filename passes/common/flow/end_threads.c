/* Makes a call of an undefined function that does not return, such as `abort` or a panic in Rust,
 * end the thread, as `llvm.trap` does. Then nothing can unwind, so an `invoke` is a call.
 * Needs nothing. Leaves a library alone, since what it calls may be defined elsewhere. */
#include "common/flow/finalize_linkage.h"
#include "common/flow/last_calls.h"
#include "support/names.h"

static bool catches(Value instruction)
{
    unsigned clauses = LLVMIsALandingPadInst(instruction) ? LLVMGetNumClauses(instruction) : 0;
    for (unsigned i = 0; i < clauses; i++)
        if (!is_array(LLVMTypeOf(LLVMGetClause(instruction, i))))
            return true;
    return LLVMIsACatchPadInst(instruction);
}

/* Tells whether the function had a handler that an exception would stop at. */
static bool drop_unwinding(struct pass *p, Value function)
{
    bool had_handler = false;
    if (!LLVMHasPersonalityFn(function) || LLVMIsDeclaration(function))
        return false;
    EACH_BLOCK (block, function)
        had_handler |= catches(first_after_phis(block));
    host_run_stock_on(p->host, function, "lower-invoke");
    ir_remove_unreachable_blocks(function);
    return had_handler;
}

static bool never_returns(Value call)
{
    return call_has_attribute(call, "noreturn") ||
           (!after_prefix(callee_name(call), "llvm.") &&
            LLVMIsAUnreachableInst(LLVMGetNextInstruction(call)));
}

static void end_thread_at(struct pass *p, Value call)
{
    if (!after_prefix(callee_name(call), "llvm.")) {
        build_before(p, call);
        Value trap = call_intrinsic(p, "llvm.trap", p->void_type, NULL, 0);
        erase_instruction(call);
        call = trap;
    }
    end_block_after(p, call, LLVMUnreachable);
}

void end_threads(struct pass *p)
{
    bool has_handler = false;
    if (keeps_exports(p))
        return;
    EACH_FUNCTION (function, p->module)
        has_handler |= drop_unwinding(p, function);
    Values calls = calls_to(p->arena, p->module, "");
    EACH (call, calls) {
        if (!never_returns(*call))
            continue;
        if (has_handler && !call_has_attribute(*call, "nounwind"))
            fail(p, *call, "this calls %s, which may throw, and a shader cannot catch exceptions",
                 quoted(p->arena, source_name(p->arena, callee_name(*call))));
        else
            end_thread_at(p, *call);
    }
}
