/* An export may take a pointer to a scalar or a vector whose type it states, as for HLSL's `inout`.
 * If it reaches that other than whole, it works on a copy, which it writes back when it returns.
 * Needs calls inlined. Leaves a local variable for `spirv-flatten-arrays`. */
#include "model/parameters.h"
#include "spirv/passes.h"
#include "support/build.h"

static bool is_reached_whole(Value parameter, Type pointee)
{
    EACH_USE (use, parameter) {
        Value user = LLVMGetUser(use);
        if (accessed_pointer(user) != parameter || accessed_type(user) != pointee)
            return false;
    }
    return true;
}

static void copy_parameter(struct pass *p, Value function, Value parameter, Type pointee)
{
    Value copy = new_variable(p, function, pointee);
    LLVMReplaceAllUsesWith(parameter, copy);
    build_at_start(p, function);
    store(p, load(p, pointee, parameter), copy);
    EACH_BLOCK (block, function) {
        Value end = LLVMGetBasicBlockTerminator(block);
        if (!LLVMIsAReturnInst(end))
            continue;
        build_before(p, end);
        store(p, load(p, pointee, copy), parameter);
    }
}

void copy_parameters(struct pass *p)
{
    EACH_FUNCTION (function, p->module)
        for (unsigned i = 0; !LLVMIsDeclaration(function) && i < LLVMCountParams(function); i++) {
            Value parameter = LLVMGetParam(function, i);
            Type pointee = argument_pointee(p->arena, parameter);
            if (pointee && !LLVMGetPointerAddressSpace(LLVMTypeOf(parameter)) &&
                scalar_bits(pointee) && !is_reached_whole(parameter, pointee))
                copy_parameter(p, function, parameter, pointee);
        }
}
