#include "common/handles/retype_variables.h"

#include "common/base/address.h"
#include "model/handle_type.h"

static Type with_words(struct pass *, struct map *known, Type);

static Type struct_with_words(struct pass *p, struct map *known, Type type)
{
    Types members = {0};
    bool differs = false;
    for (uint64_t i = 0; i < member_count(type); i++) {
        PUSH(p->arena, members, with_words(p, known, member_type(type, i)));
        differs |= members.at[i] != member_type(type, i);
    }
    return differs ? LLVMStructTypeInContext(p->context, members.at, (unsigned)members.count,
                                             LLVMIsPackedStruct(type))
                   : type;
}

static Type with_words(struct pass *p, struct map *known, Type type)
{
    if (is_handle(type))
        return sequence_of(p->i32, (unsigned)size_of(p->module, type) / 4);
    if (is_array(type))
        return LLVMArrayType2(with_words(p, known, member_type(type, 0)), member_count(type));
    if (is_aggregate(type) && !map_get(known, type))
        map_put(p->arena, known, type, struct_with_words(p, known, type));
    return is_aggregate(type) ? map_get(known, type) : type;
}

static Value constant_as(struct pass *p, Value old, Type type)
{
    if (LLVMTypeOf(old) == type)
        return old;
    if (LLVMIsUndef(old) || LLVMIsNull(old))
        return LLVMConstNull(type);
    Values parts = {0};
    for (unsigned i = 0; i < member_count(type); i++)
        PUSH(p->arena, parts,
             constant_as(p, LLVMGetAggregateElement(old, i), member_type(type, i)));
    return is_array(type) ? LLVMConstArray2(member_type(type, 0), parts.at, parts.count)
                          : LLVMConstNamedStruct(type, parts.at, (unsigned)parts.count);
}

static void retype_global(struct pass *p, Value old, Type type)
{
    Value global = LLVMAddGlobalInAddressSpace(p->module, type, "",
                                               LLVMGetPointerAddressSpace(LLVMTypeOf(old)));
    LLVMSetInitializer(global, constant_as(p, LLVMGetInitializer(old), type));
    LLVMSetLinkage(global, LLVMGetLinkage(old));
    LLVMSetAlignment(global, LLVMGetAlignment(old));
    ir_take_name(global, old);
    LLVMReplaceAllUsesWith(old, global);
    LLVMDeleteGlobal(old);
}

static Value retype_local(struct pass *p, struct map *known, Value old)
{
    Type type = LLVMIsAAllocaInst(old) ? with_words(p, known, variable_type(old)) : NULL;
    if (!type || type == variable_type(old))
        return NULL;
    Value variable = LLVMBuildArrayAlloca(p->builder, type, operand(old, 0), "");
    LLVMSetAlignment(variable, LLVMGetAlignment(old));
    return LLVMBuildPointerCast(p->builder, variable, LLVMTypeOf(old), "");
}

void retype_variables(struct pass *p)
{
    struct map known = {0};
    EACH_GLOBAL (global, p->module) {
        Type type = with_words(p, &known, variable_type(global));
        if (type != variable_type(global) && LLVMGetFirstUse(global) && !LLVMIsDeclaration(global))
            retype_global(p, global, type);
    }
    REWRITE_INSTRUCTIONS(p, instruction, retype_local(p, &known, instruction));
}
