/* Removes the scalar operations that DXIL lacks: `fneg`, `freeze`, and integers of other widths
 * than those the module keeps. Also turns some switches into branches. Needs scalar code. Leaves no
 * dead code. */
#include "common/arithmetic/legalize_integers.h"
#include "common/base/widths.h"
#include "common/flow/flow_hints.h"
#include "dxil/passes.h"

static Value subtract_instead(struct pass *p, Value negation)
{
    if (opcode_of(negation) != LLVMFNeg)
        return NULL;
    return with_fast_math_of(float_sub(p, real(LLVMTypeOf(negation), -0.0), operand(negation, 0)),
                             negation);
}

/* Unoptimized, clang takes a `break` or `continue` out of a scope through a switch on a phi.
 * dxil-spirv, and so Proton, fails on one whose default leaves the loop. */
static bool has_dispatch_out_of_loop(struct pass *p, Value function)
{
    BlockInfos blocks = describe_blocks(p->arena, function);
    struct map info_of = info_by_block(p->arena, blocks);
    EACH (info, blocks) {
        Value end = LLVMGetBasicBlockTerminator(info->block);
        if (info->loop && LLVMIsASwitchInst(end) && LLVMIsAPHINode(operand(end, 0)) &&
            !is_in_loop(&info_of, LLVMGetSwitchDefaultDest(end), info->loop))
            return true;
    }
    return false;
}

void legalize_for_dxil(struct pass *p)
{
    drop_hints(p);
    rewrite_instructions(p, subtract_instead);
    legalize_integers(p);
    EACH_FUNCTION (function, p->module)
        if (has_dispatch_out_of_loop(p, function))
            run_keeping_hints(p, function, "lower-switch");
    run_stock(p, "function(dce)");
}
