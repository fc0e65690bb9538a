#include "spirv/legal/parameters.h"

#include "support/parameters.h"

Type export_pointee(struct arena *arena, Value parameter)
{
    Type type = LLVMTypeOf(parameter);
    if (!LLVMIsAArgument(parameter) || !is_pointer(type) || LLVMGetPointerAddressSpace(type))
        return NULL;
    Value function = LLVMGetParamParent(parameter);
    unsigned position = 0;
    while (LLVMGetParam(function, position) != parameter)
        position++;
    return stated_pointee(arena, function, position);
}
