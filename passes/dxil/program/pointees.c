#include "dxil/program/pointees.h"

#include "model/parameters.h"
#include "support/text.h"

#include <string.h>

Type struct_named_by(Value function)
{
    const char *class = after_prefix(name_of(function), "dx.op.");
    const char *suffix = class ? strchr(class, '.') : NULL;
    return suffix ? LLVMGetTypeByName2(LLVMGetValueContext(function), suffix + 1) : NULL;
}

static Type member_chosen_by(Value gep)
{
    Type type = LLVMGetGEPSourceElementType(gep);
    for (unsigned i = 2; i < operand_count(gep); i++)
        type = is_kind(type, LLVMStructTypeKind) ? member_type(type, constant_u32(operand(gep, i)))
                                                 : LLVMGetElementType(type);
    return type;
}

Type pointee_of(struct arena *arena, Value pointer)
{
    if (LLVMIsAArgument(pointer))
        return argument_pointee(arena, pointer);
    if (LLVMIsAGlobalValue(pointer))
        return LLVMGlobalGetValueType(pointer);
    if (LLVMIsAAllocaInst(pointer))
        return LLVMGetAllocatedType(pointer);
    if (LLVMIsAGetElementPtrInst(pointer))
        return member_chosen_by(pointer);
    return LLVMIsACallInst(pointer) ? struct_named_by(LLVMGetCalledValue(pointer)) : NULL;
}

Type parameter_pointee(struct arena *arena, Value function, unsigned position)
{
    Type named = struct_named_by(function);
    return named ? named : stated_pointee(arena, function, position);
}

bool is_typed_pointer(struct arena *arena, Value pointer)
{
    for (; LLVMIsAGetElementPtrInst(pointer); pointer = operand(pointer, 0))
        if (operand_count(pointer) < 2 || !LLVMIsNull(operand(pointer, 1)) ||
            pointee_of(arena, operand(pointer, 0)) != LLVMGetGEPSourceElementType(pointer))
            return false;
    return pointee_of(arena, pointer) != NULL;
}
