#include "model/parameters.h"

#include "support/build.h"

Type stated_pointee(struct arena *arena, Value function, unsigned position)
{
    Values stated = metadata_operands(arena, global_metadata(function, POINTEES_METADATA));
    Value sample = position < stated.count ? stated.at[position] : NULL;
    return sample && LLVMIsAConstant(sample) && LLVMTypeIsSized(LLVMTypeOf(sample))
               ? LLVMTypeOf(sample)
               : NULL;
}

void state_pointee(struct pass *p, Value function, unsigned position, Type type)
{
    Values stated = metadata_operands(p->arena, global_metadata(function, POINTEES_METADATA));
    /* LLVM-C cannot tell a node of one constant from that constant. */
    while (stated.count <= MAX(position, 1))
        PUSH(p->arena, stated, NULL);
    stated.at[position] = LLVMGetPoison(type);
    set_global_metadata(function, POINTEES_METADATA, node_of(p, stated.at, stated.count));
}

Type argument_pointee(struct arena *arena, Value argument)
{
    if (!LLVMIsAArgument(argument) || !is_pointer(LLVMTypeOf(argument)))
        return NULL;
    Value function = LLVMGetParamParent(argument);
    unsigned position = 0;
    while (LLVMGetParam(function, position) != argument)
        position++;
    return stated_pointee(arena, function, position);
}
