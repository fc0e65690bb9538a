/* Takes back clang's promises that HLSL's floats are finite, and that the sign of a chosen zero
 * does not matter; DXC makes neither. In a shader that is `precise`, all fast math goes, and the
 * entry points get the attribute "hlsl.precise".
 * Needs IR that has not been inlined or optimized. */
#include "common/base/webs.h"
#include "model/source.h"
#include "support/build.h"

static Value restrict_math(struct pass *p, LLVMFastMathFlags allowed, Value instruction)
{
    /* A choice gives the very bits of an operand: `x == 0 ? 0 : x` is how -0 is made 0. */
    if (LLVMCanValueUseFastMathFlags(instruction))
        ir_set_fast_math(instruction,
                         is_choice(instruction) ? 0 : LLVMGetFastMathFlags(instruction) & allowed);
    if (allowed || !is_call_to(instruction, "llvm.fmuladd"))
        return NULL;
    return float_add(p, float_mul(p, operand(instruction, 0), operand(instruction, 1)),
                     operand(instruction, 2));
}

void restrict_fast_math(struct pass *p)
{
    if (!is_from_clang(p->arena, p->module, 22))
        return;
    bool is_precise = is_precise_hlsl(p->arena, p->module);
    LLVMFastMathFlags allowed =
        is_precise ? 0 : LLVMFastMathAll & ~(LLVMFastMathNoNaNs | LLVMFastMathNoInfs);
    REWRITE_INSTRUCTIONS(p, instruction, restrict_math(p, allowed, instruction));
    EACH_FUNCTION (function, p->module) {
        /* SROA would give its phis `nsz`. */
        remove_string_attribute(function, "no-signed-zeros-fp-math");
        if (is_precise && is_entry_point(function))
            LLVMAddTargetDependentFunctionAttr(function, PRECISE_ATTRIBUTE, "true");
    }
}
