/* Refuses what LLVM's verifier allows, but later steps must not meet: sizes beyond the limits, and
 * the other target's intrinsics. Needs nothing. Changes nothing. */
#include "common/limits.h"
#include "common/target.h"

static void check_dialect(struct pass *p, Value function)
{
    const char *name = ir_base_name(function);
    LLVMUseRef use = LLVMGetFirstUse(function);
    if (use && !p->stopped && after_prefix(name, targets_dxil(p) ? "llvm.spv." : "llvm.dx."))
        fail(p, LLVMIsAInstruction(LLVMGetUser(use)),
             "%s has no %s; it belongs to the other target", p->plugin->target->title,
             quoted(p->arena, name));
}

void check_input(struct pass *p)
{
    check_limits(p);
    EACH_FUNCTION (function, p->module)
        check_dialect(p, function);
}
