/* The type table, with the typed pointers that LLVM no longer has. */
#include "dxil/container/bitcode.h"
#include "dxil/program/pointees.h"

enum type_code {
    TYPE_COUNT = 1,
    TYPE_VOID,
    TYPE_FLOAT,
    TYPE_DOUBLE,
    TYPE_LABEL,
    TYPE_INTEGER = 7,
    TYPE_POINTER,
    TYPE_HALF = 10,
    TYPE_ARRAY,
    TYPE_VECTOR,
    TYPE_LITERAL_STRUCT = 18,
    TYPE_STRUCT_NAME,
    TYPE_NAMED_STRUCT,
    TYPE_FUNCTION,
};

static Types parts_of(struct arena *arena, Type type)
{
    Types parts = {.count = LLVMGetNumContainedTypes(type)};
    parts.at = NEW(arena, Type, parts.count);
    LLVMGetSubtypes(type, parts.at);
    return parts;
}

#define POINTER_TYPE "dx.Pointer"

Type typed_pointer(Type pointee, unsigned address_space)
{
    return LLVMTargetExtTypeInContext(LLVMGetTypeContext(pointee), POINTER_TYPE, &pointee, 1,
                                      &address_space, 1);
}

static Type with_pointee(Type type, Type pointee)
{
    return is_pointer(type) && pointee ? typed_pointer(pointee, LLVMGetPointerAddressSpace(type))
                                       : type;
}

Type contents_of_global(struct bitcode *b, Value global)
{
    struct arena *arena = b->pass->arena;
    Type type = LLVMGlobalGetValueType(global);
    if (!LLVMIsAFunction(global))
        return type;
    Types parts = parts_of(arena, type); /* The result comes first. */
    bool has_pointers = false;
    for (unsigned i = 0; i < parts.count; i++) {
        if (!is_pointer(parts.at[i]))
            continue;
        has_pointers = true;
        parts.at[i] = with_pointee(parts.at[i], i ? parameter_pointee(arena, global, i - 1)
                                                  : struct_named_by(global));
    }
    return has_pointers
               ? LLVMFunctionType(parts.at[0], parts.at + 1, (unsigned)parts.count - 1, false)
               : type;
}

uint32_t type_id(struct bitcode *b, Type type)
{
    if (map_get(&b->type_ids, type))
        return number_in(&b->type_ids, type);
    /* Such as the one inside `dx.types.Handle`. */
    if (is_pointer(type))
        return type_id(b, with_pointee(type, b->pass->i8));
    Types parts = parts_of(b->pass->arena, type);
    EACH (part, parts)
        type_id(b, *part);
    set_number(b, &b->type_ids, type, b->types.count);
    PUSH(b->pass->arena, b->types, type);
    return (uint32_t)b->types.count - 1;
}

uint32_t type_id_of(struct bitcode *b, Value value)
{
    Type type = LLVMTypeOf(value);
    if (!is_pointer(type))
        return type_id(b, type);
    return type_id(b, with_pointee(type, LLVMIsAGlobalValue(value)
                                             ? contents_of_global(b, value)
                                             : pointee_of(b->pass->arena, value)));
}

/* Puts what comes before the type's parts, and returns its code. */
static enum type_code start_type(struct bitcode *b, Type type)
{
    static const enum type_code plain[] = {[LLVMVoidTypeKind] = TYPE_VOID,
                                           [LLVMHalfTypeKind] = TYPE_HALF,
                                           [LLVMFloatTypeKind] = TYPE_FLOAT,
                                           [LLVMDoubleTypeKind] = TYPE_DOUBLE,
                                           [LLVMLabelTypeKind] = TYPE_LABEL};
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (kind < COUNT(plain) && plain[kind])
        return plain[kind];
    if (kind == LLVMStructTypeKind && LLVMGetStructName(type)) {
        put_string(&b->bits, LLVMGetStructName(type));
        end_record(&b->bits, TYPE_STRUCT_NAME);
    }
    switch (kind) {
    case LLVMIntegerTypeKind:
        put(&b->bits, integer_width(type));
        return TYPE_INTEGER;
    case LLVMArrayTypeKind:
        put(&b->bits, member_count(type));
        return TYPE_ARRAY;
    case LLVMVectorTypeKind:
        put(&b->bits, lane_count(type));
        return TYPE_VECTOR;
    case LLVMFunctionTypeKind:
        put(&b->bits, LLVMIsFunctionVarArg(type));
        return TYPE_FUNCTION;
    case LLVMStructTypeKind:
        put(&b->bits, LLVMIsPackedStruct(type));
        return LLVMIsLiteralStruct(type) ? TYPE_LITERAL_STRUCT : TYPE_NAMED_STRUCT;
    default:
        fail(b->pass, NULL, "DXIL has no type %s", type_text(b->pass->arena, type));
        return TYPE_VOID;
    }
}

void write_types(struct bitcode *b)
{
    struct open_block block = enter_block(&b->bits, TYPE_BLOCK);
    RECORD(&b->bits, TYPE_COUNT, b->types.count);
    EACH (each, b->types) {
        Types parts = parts_of(b->pass->arena, *each);
        if (is_target_type(*each, POINTER_TYPE)) {
            RECORD(&b->bits, TYPE_POINTER, type_id(b, parts.at[0]),
                   LLVMGetTargetExtTypeIntParam(*each, 0));
            continue;
        }
        enum type_code code = start_type(b, *each);
        EACH (part, parts)
            put(&b->bits, type_id(b, *part));
        end_record(&b->bits, code);
    }
    exit_block(&b->bits, block);
}
