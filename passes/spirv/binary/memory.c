/* Loads, stores and atomics, and the other stand-ins that declare something. */
#include "spirv/binary/stand_ins.h"

#include <string.h>

Id expand_access(const struct call *call)
{
    struct spv_module *m = call->module;
    bool stores = call->stand_in->opcode == SpvOpStore;
    uint32_t last = call->count - 1;
    Id type = stores ? spv_number_type(m, operand_type(call, (int)last), false) : call->type;
    Id pointer =
        descriptor_pointer(m, descriptor_used(call), type, call->arguments + 1, last - stores);
    if (!stores)
        return spv_emit(m, SpvOpLoad, type, &pointer, 1);
    spv_add(m, FUNCTIONS, SpvOpStore, WORDS(pointer, call->arguments[last]));
    return 0;
}

SpvOp atomic_opcode(LLVMAtomicRMWBinOp operation)
{
    static const SpvOp opcodes[] = {
        [LLVMAtomicRMWBinOpXchg] = SpvOpAtomicExchange, [LLVMAtomicRMWBinOpAdd] = SpvOpAtomicIAdd,
        [LLVMAtomicRMWBinOpSub] = SpvOpAtomicISub,      [LLVMAtomicRMWBinOpAnd] = SpvOpAtomicAnd,
        [LLVMAtomicRMWBinOpOr] = SpvOpAtomicOr,         [LLVMAtomicRMWBinOpXor] = SpvOpAtomicXor,
        [LLVMAtomicRMWBinOpMax] = SpvOpAtomicSMax,      [LLVMAtomicRMWBinOpMin] = SpvOpAtomicSMin,
        [LLVMAtomicRMWBinOpUMax] = SpvOpAtomicUMax,     [LLVMAtomicRMWBinOpUMin] = SpvOpAtomicUMin};
    return operation < COUNT(opcodes) ? opcodes[operation] : SpvOpNop;
}

/* A groupshared atomic's first argument is a load from its place, which is dropped here. */
static Id pointer_loaded_by(struct spv_module *m, Id loaded)
{
    for (size_t i = m->sections[FUNCTIONS].count; i--;) {
        struct spv_instruction *load = &m->sections[FUNCTIONS].at[i];
        if (load->opcode == SpvOpLoad && load->count >= 3 && load->operands[1] == loaded) {
            load->opcode = SpvOpNop;
            return load->operands[2];
        }
    }
    return 0;
}

static Id atomic_pointer(const struct call *call, Id type, uint32_t first_value)
{
    struct spv_module *m = call->module;
    const struct descriptor *d = call->stand_in->descriptor;
    if (!d)
        return pointer_loaded_by(m, call->arguments[0]);
    if (is_buffer(d))
        return descriptor_pointer(m, descriptor_used(call), type, call->arguments + 1,
                                  first_value - 1);
    Id image = descriptor_pointer(m, descriptor_used(call), 0, NULL, 0);
    Id texel = spv_emit(m, SpvOpImageTexelPointer, spv_pointer_type(m, SpvStorageClassImage, type),
                        WORDS(image, call->arguments[1], spv_word(m, 0)));
    return derived_from_descriptor(m, call->stand_in->indexing, texel);
}

/* Atomics are relaxed; barriers do the ordering. */
Id expand_atomic(const struct call *call)
{
    struct spv_module *m = call->module;
    const struct stand_in *s = call->stand_in;
    bool compares = s->opcode == SpvOpAtomicCompareExchange;
    uint32_t first_value = call->count - 1 - compares;
    Id type = spv_number_type(m, operand_type(call, -1), s->descriptor && s->descriptor->is_signed);
    Id operands[6] = {atomic_pointer(call, type, first_value),
                      spv_word(m, s->descriptor ? SpvScopeDevice : SpvScopeWorkgroup),
                      spv_word(m, 0), spv_word(m, 0)};
    size_t count = 3 + compares;
    for (uint32_t i = first_value; i < call->count; i++)
        operands[count++] = spv_as_type(m, call->arguments[i], call->type, type);
    if (scalar_bits(operand_type(call, -1)) == 64)
        spv_require(m, SpvCapabilityInt64Atomics);
    return spv_as_type(m, spv_emit(m, s->opcode, type, operands, count), type, call->type);
}

/* A held element stands for uses that are not there to see, so its array counts as indexed. */
Id expand_hold(const struct call *call)
{
    struct descriptor_use use = descriptor_used(call);
    use.indexing = use.indexing ? use.indexing : DYNAMIC_INDEX;
    if (is_buffer(use.descriptor))
        descriptor_pointer(call->module, use, 0, NULL, 0);
    else
        load_descriptor(call->module, use);
    return 0;
}

Id expand_specialization(const struct call *call)
{
    struct spv_module *m = call->module;
    Value value = call->stand_in->constant;
    size_t id;
    if (map_get_number(&m->declared, call->stand_in, &id))
        return (Id)id;
    unsigned width = scalar_bits(LLVMTypeOf(value));
    uint64_t bits = constant_bits(value);
    const uint32_t operands[] = {call->type, spv_new_id(m), (uint32_t)bits, (uint32_t)(bits >> 32)};
    SpvOp opcode = width > 1 ? SpvOpSpecConstant
                   : bits    ? SpvOpSpecConstantTrue
                             : SpvOpSpecConstantFalse;
    spv_add(m, GLOBALS, opcode, operands, 2 + (width > 1) + (width > 32));
    spv_decorate(m, WORDS(operands[1], SpvDecorationSpecId, call->stand_in->literal));
    map_put_number(m->arena, &m->declared, call->stand_in, operands[1]);
    return operands[1];
}

static Id glsl_instructions(struct spv_module *m)
{
    Instructions *models = &m->sections[MODELS];
    EACH (import, *models)
        if (import->opcode == SpvOpExtInstImport && same_text(spv_text(import, 1), "GLSL.std.450"))
            return import->operands[0];
    spv_add_with_text(m, MODELS, SpvOpExtInstImport, WORDS(spv_new_id(m)), "GLSL.std.450");
    /* The memory model must stay last. */
    struct spv_instruction import = models->at[models->count - 1];
    memmove(models->at + 1, models->at, (models->count - 1) * sizeof import);
    models->at[0] = import;
    return import.operands[0];
}

Id expand_plain(const struct call *call)
{
    return spv_emit(call->module, call->stand_in->opcode, call->type, call->arguments, call->count);
}

Id expand_glsl(const struct call *call)
{
    Id *operands = NEW(call->module->arena, Id, 2 + call->count);
    operands[0] = glsl_instructions(call->module);
    operands[1] = call->stand_in->literal;
    memcpy(operands + 2, call->arguments, call->count * sizeof *operands);
    return spv_emit(call->module, SpvOpExtInst, call->type, operands, 2 + call->count);
}

Id expand_pack_half(const struct call *call)
{
    struct spv_module *m = call->module;
    Type single = operand_type(call, 0);
    Id zero = spv_as_type(m, spv_word(m, 0), call->type, spv_number_type(m, single, false));
    Id pair =
        spv_emit(m, SpvOpCompositeConstruct, spv_number_type(m, LLVMVectorType(single, 2), false),
                 WORDS(call->arguments[0], zero));
    return spv_emit(m, SpvOpExtInst, call->type,
                    WORDS(glsl_instructions(m), call->stand_in->literal, pair));
}
