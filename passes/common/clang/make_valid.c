/* Gives convergence tokens to the loops in which clang 22 copies or constructs an array, since
 * LLVM's verifier refuses them without. Needs IR as clang wrote it. Leaves valid IR. */
#include "common/flow/convergence.h"

void make_valid(struct pass *p)
{
    bool has_tokens = has_convergence_tokens(p);
    EACH_FUNCTION (function, p->module)
        if (has_tokens && !LLVMIsDeclaration(function))
            add_missing_loop_tokens(p, function);
}
