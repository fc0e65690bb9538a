/* The two shared passes that can make a phi of handles. LLVM's verifier refuses one of `dx.*`
 * handles, so if they do, they go on to trace the handles, and leave a valid module. */
#include "dxil/passes.h"
#include "model/handle_type.h"

/* In passes/common, where only the tables of passes declare them. */
void inline_calls(struct pass *);
void split_aggregates(struct pass *);

static bool has_phi_of_handles(struct pass *p)
{
    EACH_INSTRUCTION (phi, p->module)
        if (LLVMIsAPHINode(phi) && is_handle(LLVMTypeOf(phi)))
            return true;
    return false;
}

void split_and_stay_valid(struct pass *p)
{
    split_aggregates(p);
    if (!p->stopped && has_phi_of_handles(p))
        trace_handles(p);
}

void inline_and_stay_valid(struct pass *p)
{
    inline_calls(p);
    if (!p->stopped && has_phi_of_handles(p))
        split_and_stay_valid(p);
}
