#include "dxil/program/typed_pointers.h"

#include "dxil/program/pointees.h"
#include "support/parameters.h"

Type parameter_pointee(struct arena *arena, Value function, unsigned position)
{
    Type named = struct_named_by(function);
    return named ? named : stated_pointee(arena, function, position);
}

Type pointed_type(struct arena *arena, Value pointer)
{
    if (!LLVMIsAArgument(pointer))
        return pointee_of(pointer);
    Value function = LLVMGetParamParent(pointer);
    unsigned position = 0;
    while (LLVMGetParam(function, position) != pointer)
        position++;
    return stated_pointee(arena, function, position);
}

bool is_typed_pointer(struct arena *arena, Value pointer)
{
    for (; LLVMIsAGetElementPtrInst(pointer); pointer = operand(pointer, 0))
        if (operand_count(pointer) < 2 || !LLVMIsNull(operand(pointer, 1)) ||
            pointed_type(arena, operand(pointer, 0)) != LLVMGetGEPSourceElementType(pointer))
            return false;
    return pointed_type(arena, pointer) != NULL;
}
