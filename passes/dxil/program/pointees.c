#include "dxil/program/pointees.h"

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

Type pointee_of(Value pointer)
{
    if (LLVMIsAGlobalValue(pointer))
        return LLVMGlobalGetValueType(pointer);
    if (LLVMIsAAllocaInst(pointer))
        return LLVMGetAllocatedType(pointer);
    if (LLVMIsAGetElementPtrInst(pointer))
        return member_chosen_by(pointer);
    return LLVMIsACallInst(pointer) ? struct_named_by(LLVMGetCalledValue(pointer)) : NULL;
}
