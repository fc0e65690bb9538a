/* The types that inline SPIR-V spells out, and those of the handles among their operands. */
#include "model/inline_spirv.h"
#include "spirv/emit/image_types.h"

static Code numbers_of(struct spv_module *m, Type type)
{
    Code words = {0};
    for (unsigned i = 0; i < LLVMGetTargetExtTypeNumIntParams(type); i++)
        PUSH(m->arena, words, LLVMGetTargetExtTypeIntParam(type, i));
    return words;
}

static Id constant_operand(struct spv_module *m, Type constant)
{
    Type type = LLVMGetTargetExtTypeTypeParam(constant, 0);
    Id id = spv_value_type(m, type, false);
    Code words = numbers_of(m, constant);
    if (integer_width(type) == 1)
        return spv_constant(m, words.at[0] ? SpvOpConstantTrue : SpvOpConstantFalse, id, NULL, 0);
    return spv_constant(m, SpvOpConstant, id, words.at, words.count);
}

static Id handle_type(struct spv_module *m, Type type)
{
    struct handle_type decoded = {0};
    decode_handle_type(type, &decoded);
    if (decoded.kind == KIND_ACCELERATION_STRUCTURE)
        return spv_type(m, SpvOpTypeAccelerationStructureKHR, NULL, 0);
    if (!is_typed(decoded.kind))
        return spv_type(m, SpvOpTypeSampler, NULL, 0);
    Id image = spv_image_type(m, &decoded, numbers_of(m, type).at);
    return spv_bound_image_type(m, &decoded, image);
}

static void require_for_type(struct spv_module *m, SpvOp opcode, uint32_t first)
{
    static const struct {
        SpvOp opcode;
        uint32_t first;
        SpvCapability capability;
    } rows[] = {{SpvOpTypeInt, 8, SpvCapabilityInt8},
                {SpvOpTypeInt, 16, SpvCapabilityInt16},
                {SpvOpTypeInt, 64, SpvCapabilityInt64},
                {SpvOpTypeFloat, 64, SpvCapabilityFloat64},
                {SpvOpTypePointer, SpvStorageClassPhysicalStorageBuffer,
                 SpvCapabilityPhysicalStorageBufferAddresses}};
    EACH_ROW (row, rows)
        if (row->opcode == opcode && row->first == first)
            spv_require(m, row->capability);
}

static void add_operand(struct spv_module *m, Code *operands, Type given)
{
    if (is_target_type(given, LITERAL_TYPE)) {
        Code words = numbers_of(m, given);
        EACH (word, words)
            PUSH(m->arena, *operands, *word);
        return;
    }
    Id id = is_target_type(given, CONSTANT_TYPE) ? constant_operand(m, given)
                                                 : spv_value_type(m, given, false);
    PUSH(m->arena, *operands, id);
}

static void decorate_member(struct spv_module *m, Id owner, Type decoration)
{
    Code operands = {0};
    Code words = numbers_of(m, decoration);
    PUSH(m->arena, operands, owner);
    EACH (word, words)
        PUSH(m->arena, operands, *word);
    spv_decorate_member(m, operands.at, operands.count);
}

Id spv_inline_type(struct spv_module *m, Type type)
{
    if (!is_inline_type(type))
        return handle_type(m, type);
    SpvOp opcode = inline_opcode_of(type);
    Code operands = {0};
    Types decorations = {0};
    for (unsigned i = 0; i < LLVMGetTargetExtTypeNumTypeParams(type); i++) {
        Type given = LLVMGetTargetExtTypeTypeParam(type, i);
        if (is_target_type(given, MEMBER_DECORATION_TYPE))
            PUSH(m->arena, decorations, given);
        else
            add_operand(m, &operands, given);
    }
    require_for_type(m, opcode, operands.count ? operands.at[0] : 0);
    if (!decorations.count)
        return spv_type(m, opcode, operands.at, operands.count);
    Id id = spv_own_global(m, opcode, 0, operands.at, operands.count);
    EACH (decoration, decorations)
        decorate_member(m, id, *decoration);
    return id;
}
