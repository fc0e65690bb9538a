/* Barriers, and operations across the threads of a wave. */
#include "spirv/binary/stand_ins.h"

/* The literal is the memory that it orders. */
Id expand_barrier(const struct call *call)
{
    struct spv_module *m = call->module;
    uint32_t memory = call->stand_in->literal;
    Id scope = spv_word(m, memory == SpvMemorySemanticsWorkgroupMemoryMask ? SpvScopeWorkgroup
                                                                           : SpvScopeDevice);
    Id semantics = spv_word(m, memory | SpvMemorySemanticsAcquireReleaseMask);
    if (call->stand_in->opcode == SpvOpControlBarrier)
        spv_add(m, FUNCTIONS, SpvOpControlBarrier,
                WORDS(spv_word(m, SpvScopeWorkgroup), scope, semantics));
    else
        spv_add(m, FUNCTIONS, SpvOpMemoryBarrier, WORDS(scope, semantics));
    return 0;
}

static Id wave_scope(struct spv_module *m)
{
    spv_require(m, SpvCapabilityGroupNonUniform);
    return spv_word(m, SpvScopeSubgroup);
}

Id expand_wave(const struct call *call)
{
    Id operands[3] = {wave_scope(call->module)};
    for (uint32_t i = 0; i < call->count; i++)
        operands[1 + i] = call->arguments[i];
    return spv_emit(call->module, call->stand_in->opcode, call->type, operands, 1 + call->count);
}

/* In these two the literal is the group operation. */
Id expand_wave_reduction(const struct call *call)
{
    struct spv_module *m = call->module;
    spv_require(m, SpvCapabilityGroupNonUniformArithmetic);
    return spv_emit(m, call->stand_in->opcode, call->type,
                    WORDS(wave_scope(m), call->stand_in->literal, call->arguments[0]));
}

Id expand_wave_count(const struct call *call)
{
    struct spv_module *m = call->module;
    spv_require(m, SpvCapabilityGroupNonUniformBallot);
    Id scope = wave_scope(m);
    Id ballot =
        spv_emit(m, SpvOpGroupNonUniformBallot, spv_type(m, SpvOpTypeVector, WORDS(call->type, 4)),
                 WORDS(scope, call->arguments[0]));
    return spv_emit(m, SpvOpGroupNonUniformBallotBitCount, call->type,
                    WORDS(scope, call->stand_in->literal, ballot));
}

/* SPIR-V gives one answer for a whole vector, and HLSL one for each lane. */
Id expand_wave_equality(const struct call *call)
{
    struct spv_module *m = call->module;
    Type type = operand_type(call, 0);
    if (!is_vector(type))
        return spv_emit(m, SpvOpGroupNonUniformAllEqual, call->type,
                        WORDS(wave_scope(m), call->arguments[0]));
    Id answers[4];
    for (uint32_t i = 0; i < lane_count(type); i++) {
        Id value = spv_emit(m, SpvOpCompositeExtract, spv_number_type(m, scalar_of(type), false),
                            WORDS(call->arguments[0], i));
        answers[i] = spv_emit(m, SpvOpGroupNonUniformAllEqual, spv_type(m, SpvOpTypeBool, NULL, 0),
                              WORDS(wave_scope(m), value));
    }
    return spv_emit(m, SpvOpCompositeConstruct, call->type, answers, lane_count(type));
}

/* The literal is the direction. */
Id expand_quad_swap(const struct call *call)
{
    struct spv_module *m = call->module;
    spv_require(m, SpvCapabilityGroupNonUniformQuad);
    return spv_emit(m, SpvOpGroupNonUniformQuadSwap, call->type,
                    WORDS(wave_scope(m), call->arguments[0], spv_word(m, call->stand_in->literal)));
}

static bool has_fragment_entry(const struct spv_module *m)
{
    EACH (entry, m->sections[ENTRY_POINTS])
        if (entry->count && entry->operands[0] == SpvExecutionModelFragment)
            return true;
    return false;
}

/* The literal is the built-in variable. */
Id expand_wave_input(const struct call *call)
{
    struct spv_module *m = call->module;
    const void *key = number_key(call->stand_in->literal);
    size_t variable;
    if (!map_get_number(&m->declared, key, &variable)) {
        variable = spv_variable(m, SpvStorageClassInput, call->type, "");
        spv_decorate(m, WORDS((Id)variable, SpvDecorationBuiltIn, call->stand_in->literal));
        if (has_fragment_entry(m))
            spv_decorate(m, WORDS((Id)variable, SpvDecorationFlat));
        spv_require(m, SpvCapabilityGroupNonUniform);
        map_put_number(m->arena, &m->declared, key, variable);
    }
    return spv_emit(m, SpvOpLoad, call->type, WORDS((Id)variable));
}
