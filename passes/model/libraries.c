#include "model/libraries.h"

#include "model/parameters.h"

#define TYPES_METADATA "shader.types"

static void list_attachment(Module module, Value global, const char *kind)
{
    if (global_metadata(global, kind))
        LLVMAddNamedMetadataOperand(module, TYPES_METADATA, global_metadata(global, kind));
}

void list_stated_types(Module module)
{
    ir_erase_named_metadata(module, TYPES_METADATA);
    EACH_GLOBAL (global, module)
        list_attachment(module, global, SYMBOL_METADATA);
    EACH_FUNCTION (function, module)
        list_attachment(module, function, POINTEES_METADATA);
}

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
