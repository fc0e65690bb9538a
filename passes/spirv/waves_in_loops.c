/* Says in the control flow what the convergence tokens say, and removes them: the optimizer stops
 * at them, and makes invalid IR of some loops that have them. Needs calls inlined. */
#include "common/convergence.h"
#include "spirv/passes.h"

void replace_tokens_by_flow(struct pass *p)
{
    EACH_FUNCTION (function, p->module)
        if (!LLVMIsDeclaration(function))
            resolve_convergence_tokens(p, function, true);
}
