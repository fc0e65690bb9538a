/* Refuses a call of a function that the module does not define, before later steps stumble over
 * the pointers that it is given. Needs intrinsics expanded. Lets a library import. */
#include "common/flow/finalize_linkage.h"
#include "common/target.h"
#include "support/names.h"

static const char *advice_for(const char *name)
{
    if (after_prefix(name, "_R"))
        return "; if it is generic, '#![no_std]' or '-O' makes rustc emit it";
    return "; define it, or add it with llvm-link";
}

/* An unused call without effects goes away. */
static bool needs_definition(struct pass *p, Value call)
{
    return (LLVMGetFirstUse(call) || ir_memory_use(LLVMGetCalledValue(call)) == WRITES_MEMORY) &&
           !p->plugin->target->is_native(p, call);
}

void check_calls(struct pass *p)
{
    struct map reported = {0};
    if (keeps_exports(p))
        return;
    EACH_FUNCTION (function, p->module) {
        const char *name = name_of(function);
        if (!LLVMIsDeclaration(function) || after_prefix(name, "llvm.") ||
            after_prefix(name, "dx.op."))
            continue;
        Values calls = users_of(p->arena, function);
        for (size_t i = calls.count; i--;)
            if (LLVMIsACallInst(calls.at[i]) && LLVMGetCalledValue(calls.at[i]) == function &&
                needs_definition(p, calls.at[i]) && map_add(p->arena, &reported, function))
                fail(p, calls.at[i], "this calls %s, which the module does not define%s",
                     quoted(p->arena, source_name(p->arena, name)), advice_for(name));
    }
}
