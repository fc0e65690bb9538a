/* The type table, with the typed pointers that LLVM no longer has. */
#include "dxil/container/bitcode.h"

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

static uint32_t add_type(struct bitcode *b, struct map *ids, struct old_type type)
{
    set_number(b, ids, type.type, b->types.count);
    PUSH(b->pass->arena, b->types, type);
    return (uint32_t)b->types.count - 1;
}

static uint32_t pointer_id(struct bitcode *b, Type pointee, unsigned space)
{
    struct map *ids = &b->pointer_ids[space % COUNT(b->pointer_ids)];
    if (map_get(ids, pointee))
        return number_in(ids, pointee);
    type_id(b, pointee);
    return add_type(b, ids, (struct old_type){pointee, true, space});
}

uint32_t type_id(struct bitcode *b, Type type)
{
    if (map_get(&b->type_ids, type))
        return number_in(&b->type_ids, type);
    /* The one pointer inside a type is that of `dx.types.Handle`. */
    if (is_pointer(type))
        return pointer_id(b, b->pass->i8, 0);
    Types parts = parts_of(b->pass->arena, type);
    EACH (part, parts)
        type_id(b, *part);
    return add_type(b, &b->type_ids, (struct old_type){.type = type});
}

uint32_t type_id_of(struct bitcode *b, Value value)
{
    Type type = LLVMTypeOf(value);
    if (!is_pointer(type))
        return type_id(b, type);
    Type pointee = b->pass->i8;
    if (LLVMIsAGlobalValue(value))
        pointee = LLVMGlobalGetValueType(value);
    else if (LLVMIsAAllocaInst(value))
        pointee = LLVMGetAllocatedType(value);
    else if (LLVMIsAGetElementPtrInst(value))
        pointee = member_type(LLVMGetGEPSourceElementType(value), 0);
    return pointer_id(b, pointee, LLVMGetPointerAddressSpace(type));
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
    EACH (old, b->types) {
        if (old->is_pointer_to) {
            RECORD(&b->bits, TYPE_POINTER, type_id(b, old->type), old->address_space);
            continue;
        }
        enum type_code code = start_type(b, old->type);
        Types parts = parts_of(b->pass->arena, old->type);
        EACH (part, parts)
            put(&b->bits, type_id(b, *part));
        end_record(&b->bits, code);
    }
    exit_block(&b->bits, block);
}
