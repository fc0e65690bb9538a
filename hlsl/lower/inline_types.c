/* The types that HLSL's have in inline SPIR-V, which are DXC's: integers have signs, a row of a
 * matrix is a column, and a matrix of anything but floats is an array. */
#include "hlsl/lower/vulkan.h"

static Type target_type(struct lowering *l, const char *name, const Type *types, size_t type_count,
                        const uint32_t *words, size_t word_count)
{
    return LLVMTargetExtTypeInContext(l->p->context, name, (Type *)types, (unsigned)type_count,
                                      (unsigned *)words, (unsigned)word_count);
}

/* Its size and alignment are left out, since the IR keeps such values only in variables. */
static Type inline_type(struct lowering *l, uint32_t opcode, const Type *operands, size_t count)
{
    return target_type(l, INLINE_TYPE, operands, count, (const uint32_t[]){opcode, 0, 0}, 3);
}

static Type literal(struct lowering *l, uint32_t word)
{
    return target_type(l, LITERAL_TYPE, NULL, 0, &word, 1);
}

static Type with_count(struct lowering *l, SpvOp opcode, Type element, uint32_t count)
{
    Type length = opcode == SpvOpTypeArray ? target_type(l, CONSTANT_TYPE, &l->p->i32, 1, &count, 1)
                                           : literal(l, count);
    return inline_type(l, opcode, (const Type[]){element, length}, 2);
}

Type inline_pointer_type(struct lowering *l, uint32_t storage_class, Type pointee)
{
    return inline_type(l, SpvOpTypePointer, (const Type[]){literal(l, storage_class), pointee}, 2);
}

bool is_spirv_number(TypeRef type)
{
    return has_lanes(type) && !pointee_of(type) && (type->rows == 1 || type->columns == 1);
}

bool is_signed_number(TypeRef type)
{
    return is_spirv_number(type) && scalar_is(type->scalar, SIGNED) &&
           !scalar_is(type->scalar, REAL) && !(type->record && type->record->widens_unsigned);
}

static Type number_type(struct lowering *l, TypeRef type)
{
    Type plain = value_type_of(l, type);
    if (!is_signed_number(type))
        return plain;
    Type scalar = inline_type(l, SpvOpTypeInt,
                              (const Type[]){literal(l, scalar_bits(plain)), literal(l, 1)}, 2);
    return is_vector(plain) ? with_count(l, SpvOpTypeVector, scalar, lane_count(plain)) : scalar;
}

unsigned literal_words(struct lowering *l, Expr constant, uint32_t out[2])
{
    Value value = constant_value(l, constant->type, constant->value);
    uint64_t bits = is_float(LLVMTypeOf(value)) ? constant_bits(value) : constant->value->bits;
    out[0] = (uint32_t)bits;
    out[1] = (uint32_t)(bits >> 32);
    return scalar_bits(LLVMTypeOf(value)) > 32 ? 2 : 1;
}

static Type spelled_type(struct lowering *l, const struct spirv_type *source)
{
    Types operands = {0};
    if (!source->opcode)
        cannot(l, l->at, "no function with vk::ext_type_def is called to define '%s'",
               source->name);
    require(l, source->requirements);
    EACH (each, source->operands) {
        uint32_t words[2];
        unsigned count = each->constant ? literal_words(l, each->constant, words) : 0;
        Type type = each->is_literal ? NULL : spirv_type_for(l, each->type);
        if (count && type)
            type = target_type(l, CONSTANT_TYPE, &type, 1, words, count);
        if (type)
            PUSH(l->arena, operands, type);
        for (unsigned i = 0; !type && i < count; i++)
            PUSH(l->arena, operands, literal(l, words[i]));
    }
    return inline_type(l, source->opcode, operands.at, operands.count);
}

static void decorate_member(struct lowering *l, Types *operands, const struct data_member *member)
{
    EACH (each, member->label.annotations) {
        VEC(uint32_t) words = {0};
        if (each->kind != A_DECORATION && each->kind != A_OFFSET)
            continue;
        PUSH(l->arena, words, member->slot);
        if (each->kind == A_OFFSET)
            PUSH(l->arena, words, SpvDecorationOffset);
        PUSH(l->arena, words, (uint32_t)each->numbers[0]);
        EACH (value, each->values)
            PUSH(l->arena, words, (uint32_t)(*value)->value->bits);
        PUSH(l->arena, *operands,
             target_type(l, MEMBER_DECORATION_TYPE, NULL, 0, words.at, words.count));
    }
}

static Type struct_type(struct lowering *l, const struct record *record)
{
    Types operands = {0};
    EACH (slot, record->slots) {
        Type member = spirv_type_for(l, (*slot)->label.type);
        PUSH(l->arena, operands, member);
        require(l, (*slot)->label.annotations);
    }
    EACH (slot, record->slots)
        decorate_member(l, &operands, *slot);
    return inline_type(l, SpvOpTypeStruct, operands.at, operands.count);
}

/* Only numbers are the same at a device address as elsewhere. Anything else would need a layout. */
static Type address_type(struct lowering *l, TypeRef pointee)
{
    bool is_exact = is_spirv_number(pointee) && pointee->scalar != S_BOOL;
    return inline_pointer_type(l, SpvStorageClassPhysicalStorageBuffer,
                               is_exact ? number_type(l, pointee) : l->p->i32);
}

static Type new_spirv_type(struct lowering *l, TypeRef type)
{
    if (type->spirv)
        return spelled_type(l, type->spirv);
    if (pointee_of(type))
        return address_type(l, pointee_of(type));
    if (is_spirv_number(type))
        return number_type(l, type);
    if (type->kind == TYPE_MATRIX)
        return with_count(l, scalar_is(type->scalar, REAL) ? SpvOpTypeMatrix : SpvOpTypeArray,
                          number_type(l, vector_type(l->types, type->scalar, type->columns)),
                          type->rows);
    if (type->kind != TYPE_ARRAY)
        return type->kind == TYPE_STRUCT ? struct_type(l, type->record) : value_type_of(l, type);
    Type element = spirv_type_for(l, type->element);
    return type->length ? with_count(l, SpvOpTypeArray, element, type->length)
                        : inline_type(l, SpvOpTypeRuntimeArray, &element, 1);
}

Type spirv_type_for(struct lowering *l, TypeRef type)
{
    Type known = map_get(&l->spirv_types, type->plain);
    if (known)
        return known;
    /* By way of a struct, a vk::ext_type can be defined with itself. */
    if (!map_add(l->arena, &l->spirv_types, &type->plain->spirv)) {
        cannot(l, l->at, "'%s' cannot be made of itself", spell_type(l->arena, type));
        return l->p->i32;
    }
    known = new_spirv_type(l, type->plain);
    if (is_inline_type(known) && !is_spirv_type(known)) {
        if (!l->s->errors)
            cannot(l, l->at, "inline SPIR-V takes no type with a buffer, or of more than %d parts",
                   MAX_INLINE_TYPE_PARTS);
        known = inline_type(l, SpvOpTypeBool, NULL, 0);
    }
    map_put(l->arena, &l->spirv_types, type->plain, known);
    return known;
}
