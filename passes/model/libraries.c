#include "model/libraries.h"

Values constructors_of(struct arena *arena, Module module)
{
    enum { FUNCTION = 1 };
    Values functions = {0};
    Value list = LLVMGetNamedGlobal(module, CONSTRUCTORS);
    Value rows = list ? LLVMGetInitializer(list) : NULL;
    for (unsigned i = 0; rows && i < member_count(LLVMTypeOf(rows)); i++)
        PUSH(arena, functions,
             LLVMIsAFunction(LLVMGetAggregateElement(LLVMGetAggregateElement(rows, i), FUNCTION)));
    return functions;
}

struct resource_symbol read_resource_symbol(struct arena *arena, Value global)
{
    enum { NAME, SAMPLE, SPACE };
    Values fields =
        metadata_operands(arena, global ? global_metadata(global, SYMBOL_METADATA) : NULL);
    Value sample = fields.count > SAMPLE ? fields.at[SAMPLE] : NULL;
    Type type = sample ? LLVMTypeOf(sample) : NULL;
    bool is_named = type && is_kind(type, LLVMStructTypeKind) && LLVMGetStructName(type);
    return (struct resource_symbol){metadata_text(arena, fields.count ? fields.at[NAME] : NULL),
                                    is_named ? type : NULL, fields.count > SPACE,
                                    (uint32_t)metadata_number(fields, SPACE)};
}
