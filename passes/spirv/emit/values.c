/* The IDs of the IR's values and constants, with either sign. */
#include "spirv/emit/emitter.h"

static Id scalar_constant(struct emitter *e, Value value, bool is_signed)
{
    unsigned width = scalar_bits(LLVMTypeOf(value));
    Id type = spv_number_type(e->module, LLVMTypeOf(value), is_signed);
    uint64_t bits = LLVMIsUndef(value) ? 0 : constant_bits(value);
    if (width == 1)
        return spv_constant(e->module, bits ? SpvOpConstantTrue : SpvOpConstantFalse, type, NULL,
                            0);
    if (width == 16 && is_signed && !is_float(LLVMTypeOf(value)))
        bits = (uint32_t)(int16_t)bits;
    return spv_constant(e->module, SpvOpConstant, type,
                        (const uint32_t[]){(uint32_t)bits, (uint32_t)(bits >> 32)},
                        width > 32 ? 2 : 1);
}

Id constant_of(struct emitter *e, Value value, bool is_signed)
{
    Type type = LLVMTypeOf(value);
    if (is_kind(type, LLVMTargetExtTypeKind))
        return spv_constant(e->module, LLVMIsUndef(value) ? SpvOpUndef : SpvOpConstantNull,
                            type_of(e, type), NULL, 0);
    if (!is_vector(type) && !is_array(type))
        return scalar_constant(e, value, is_signed);
    Id own_type = spv_value_type(e->module, type, is_signed);
    if (LLVMIsNull(value) || LLVMIsUndef(value))
        return spv_constant(e->module, SpvOpConstantNull, own_type, NULL, 0);
    unsigned count = is_array(type) ? (unsigned)member_count(type) : lane_count(type);
    Id *parts = NEW(e->arena, Id, count);
    for (unsigned i = 0; i < count; i++)
        parts[i] = constant_of(e, LLVMGetAggregateElement(value, i), is_signed);
    return spv_constant(e->module, SpvOpConstantComposite, own_type, parts, count);
}

struct number number_of(struct emitter *e, Value value)
{
    Type type = LLVMTypeOf(value);
    struct result *result = result_of(e, value);
    if (result->number.id)
        return result->number;
    if (LLVMIsAConstant(value))
        return result->number = (struct number){constant_of(e, value, false), type, false};
    /* A derivative needs its neighbours to have the value, and so it is made where the IR has it.
     */
    struct slot *user = e->slot;
    e->slot = result->slot;
    result->number = first_lanes(e, value, lane_count(type));
    e->slot = user;
    return result->number;
}

Id with_sign(struct emitter *e, struct number number, bool is_signed)
{
    if (number.is_signed == is_signed || integer_width(number.type) <= 1)
        return number.id;
    return emit_pure(e, SpvOpBitcast, spv_number_type(e->module, number.type, is_signed),
                     &number.id, 1);
}

Id value_with_sign(struct emitter *e, Value value, bool is_signed)
{
    if (is_signed && LLVMIsAConstant(value))
        return constant_of(e, value, true);
    return with_sign(e, number_of(e, value), is_signed);
}

Id value_of(struct emitter *e, Value value)
{
    return value_with_sign(e, value, false);
}

Id operand_of(struct emitter *e, Value instruction, unsigned position)
{
    return number_of(e, operand(instruction, position)).id;
}
