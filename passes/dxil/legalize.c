/* Removes the scalar operations that DXIL lacks: `fneg`, `freeze`, and integers of other widths
 * than those the module keeps. Needs scalar code. Leaves no dead code. */
#include "common/widths.h"
#include "dxil/passes.h"

static Value subtract_instead(struct pass *p, Value negation)
{
    if (opcode_of(negation) != LLVMFNeg)
        return NULL;
    Value difference = float_sub(p, real(LLVMTypeOf(negation), -0.0), operand(negation, 0));
    if (LLVMIsAInstruction(difference))
        LLVMSetFastMathFlags(difference, LLVMGetFastMathFlags(negation));
    return difference;
}

void legalize_for_dxil(struct pass *p)
{
    drop_hints(p);
    rewrite_instructions(p, subtract_instead);
    legalize_integers(p);
    run_stock(p, "function(dce)");
}
