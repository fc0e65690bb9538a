/* Takes back clang's promises that HLSL's floats are finite, and that the sign of a chosen zero
 * does not matter; DXC makes neither.
 * Needs IR that has not been inlined or optimized. */
#include "common/base/webs.h"
#include "model/source.h"
#include "support/build.h"

void restrict_fast_math(struct pass *p)
{
    const LLVMFastMathFlags allowed = LLVMFastMathAll & ~(LLVMFastMathNoNaNs | LLVMFastMathNoInfs);
    if (!is_from_clang(p->arena, p->module, 22))
        return;
    /* A choice gives the very bits of an operand: `x == 0 ? 0 : x` is how -0 is made 0. */
    EACH_INSTRUCTION (instruction, p->module)
        if (LLVMCanValueUseFastMathFlags(instruction))
            ir_set_fast_math(instruction, is_choice(instruction)
                                              ? 0
                                              : LLVMGetFastMathFlags(instruction) & allowed);
    /* SROA would give its phis `nsz`. */
    EACH_FUNCTION (function, p->module)
        remove_string_attribute(function, "no-signed-zeros-fp-math");
}
