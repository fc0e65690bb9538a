/* Calls, by the SPIR-V form of their row in model/operations.def. */
#include "model/source.h"
#include "spirv/emit/descriptors.h"
#include "spirv/emit/inline.h"
#include "spirv/emit/rays.h"
#include "spirv/legal/operations.h"

#include <spirv/unified1/GLSL.std.450.h>

/* Adds the form's operands. `first` stands for the call's first, unless it is 0. */
static Code listed_operands(struct emitter *e, Value call, Code operands, Id first)
{
    struct form_operands listed = form_operands(&operation_of(call)->spirv.operands, call);
    for (const struct form_operand *each = listed.at; each->kind; each++) {
        uint32_t word = each->value;
        if (operation_of(call)->spirv.kind == SPIRV_BARRIER && word == SpvScopeDevice)
            word = spv_device_scope(e->module);
        if (each->kind == CONSTANT_OPERAND)
            word = spv_word(e->module, word);
        else if (each->kind == CALL_OPERAND)
            word = first && !word ? first : value_of(e, operand(call, word));
        PUSH(e->arena, operands, word);
    }
    return operands;
}

static Id emit_core_on(struct emitter *e, Value call, Type result, Id first)
{
    const struct operation *operation = operation_of(call);
    const struct spirv_form *form = &operation->spirv;
    SpvOp opcode = form->float_opcode && is_float(result) ? form->float_opcode : form->number;
    Code operands = listed_operands(e, call, (Code){0}, first);
    if (is_void(result)) {
        emit_statement(e, opcode, operands.at, operands.count);
        return 0;
    }
    if (operation->effects != NO_EFFECTS)
        return emit(e, opcode, type_of(e, result), operands.at, operands.count);
    return (is_float(result) ? emit_arithmetic : emit_pure)(e, opcode, type_of(e, result),
                                                            operands.at, operands.count);
}

static Id emit_core(struct emitter *e, Value call)
{
    return emit_core_on(e, call, LLVMTypeOf(call), 0);
}

static Id emit_glsl_on(struct emitter *e, Value call, Id first)
{
    Code operands = {0};
    PUSH(e->arena, operands, spv_glsl(e->module));
    PUSH(e->arena, operands, operation_of(call)->spirv.number);
    operands = listed_operands(e, call, operands, first);
    bool may_fuse = operation_of(call)->spirv.number == GLSLstd450Fma;
    return (may_fuse ? emit_arithmetic : emit_pure)(e, SpvOpExtInst, type_of(e, LLVMTypeOf(call)),
                                                    operands.at, operands.count);
}

static Id emit_glsl(struct emitter *e, Value call)
{
    return emit_glsl_on(e, call, 0);
}

static Id emit_pack_half(struct emitter *e, Value call)
{
    const struct lane pair[] = {lane_of(e, operand(call, 0), 0),
                                {.constant = real(e->pass->f32, 0)}};
    return emit_glsl_on(e, call, gather_lanes(e, e->pass->f32, pair, 2).id);
}

static Id emit_wave_count(struct emitter *e, Value call)
{
    Id vote = operand_of(e, call, 0);
    Id ballot = emit(e, SpvOpGroupNonUniformBallot, type_of(e, LLVMVectorType(e->pass->i32, 4)),
                     WORDS(spv_word(e->module, SpvScopeSubgroup), vote));
    return emit_core_on(e, call, LLVMTypeOf(call), ballot);
}

/* SPIR-V gives one answer for a whole vector, and HLSL one for each lane. */
static Id emit_wave_equality(struct emitter *e, Value call)
{
    struct lane answers[4];
    Type type = LLVMTypeOf(operand(call, 0));
    for (unsigned i = 0; i < lane_count(type); i++) {
        struct lane asked = lane_of(e, operand(call, 0), i);
        Id id = emit_core_on(e, call, e->pass->i1, gather_lanes(e, scalar_of(type), &asked, 1).id);
        answers[i] = (struct lane){.holder = {id, e->pass->i1, false}};
    }
    return gather_lanes(e, e->pass->i1, answers, lane_count(type)).id;
}

/* One that ends its block is that block's OpKill. */
static Id emit_discard(struct emitter *e, Value call)
{
    if (!LLVMIsAUnreachableInst(LLVMGetNextInstruction(call))) {
        spv_require(e->module, SpvCapabilityDemoteToHelperInvocationEXT);
        emit_statement(e, SpvOpDemoteToHelperInvocationEXT, NULL, 0);
    }
    return 0;
}

static Id emit_helper_test(struct emitter *e, Value call)
{
    if (!stage_has(stage_of(e->function), SHADES_PIXELS))
        return value_of(e, integer(e->pass->i1, 0));
    if (e->module->minor >= 6)
        return emit(e, SpvOpLoad, type_of(e, e->pass->i1),
                    WORDS(built_in_variable(e, SpvBuiltInHelperInvocation, e->pass->i1,
                                            SpvStorageClassInput)));
    spv_require(e->module, SpvCapabilityDemoteToHelperInvocationEXT);
    return emit_core(e, call);
}

static Id emit_print(struct emitter *e, Value call)
{
    enum { DEBUG_PRINTF = 1 };
    Code operands = {0};
    PUSH(e->arena, operands, spv_printing(e->module));
    PUSH(e->arena, operands, DEBUG_PRINTF);
    PUSH(e->arena, operands, spv_string(e->module, format_printed(e->arena, call)));
    for (unsigned i = 1; i < operand_count(call); i++) {
        Id value = value_of(e, operand(call, i));
        PUSH(e->arena, operands, value);
    }
    emit(e, SpvOpExtInst, type_of(e, e->pass->void_type), operands.at, operands.count);
    return 0;
}

/* Handles and pointers are made where they are used. */
static Id emit_handle_use(struct emitter *e, Value call)
{
    return is_void(LLVMTypeOf(call)) ? emit_hold(e, call) : 0;
}

static Id declare_specialization(struct emitter *e, Value call, bool is_signed)
{
    struct spv_module *m = e->module;
    Value initial = operand(call, 1);
    const void *key = node_of(e->pass, LIST(operand(call, 0), initial, u32(e->pass, is_signed)));
    size_t id;
    if (map_get_number(&e->globals, key, &id))
        return (Id)id;
    unsigned width = scalar_bits(LLVMTypeOf(initial));
    uint64_t bits =
        is_signed ? (uint64_t)LLVMConstIntGetSExtValue(initial) : constant_bits(initial);
    SpvOp truth = bits ? SpvOpSpecConstantTrue : SpvOpSpecConstantFalse;
    id = spv_own_global(m, width > 1 ? SpvOpSpecConstant : truth,
                        spv_number_type(m, LLVMTypeOf(initial), is_signed),
                        (const uint32_t[]){(uint32_t)bits, (uint32_t)(bits >> 32)},
                        (width > 1) + (width > 32));
    spv_decorate(m, WORDS((Id)id, SpvDecorationSpecId, constant_u32(operand(call, 0))));
    map_put_number(e->arena, &e->globals, key, id);
    return (Id)id;
}

static Id emit_specialization(struct emitter *e, Value call)
{
    bool is_signed = is_signed_specialization(call);
    struct number constant = {.id = declare_specialization(e, call, is_signed),
                              .type = LLVMTypeOf(call),
                              .is_signed = is_signed};
    return with_sign(e, constant, false);
}

Id emit_call(struct emitter *e, Value call)
{
    static instruction_emitter *const families[SPIRV_KIND_COUNT] = {
        [SPIRV_CORE] = emit_core,
        [SPIRV_GLSL] = emit_glsl,
        [SPIRV_BUILT_IN] = emit_built_in,
        [SPIRV_TEXTURE] = emit_texture_call,
        [SPIRV_TEXEL_BUFFER] = emit_texel_access,
        [SPIRV_SIZE_QUERY] = emit_size_query,
        [SPIRV_BARRIER] = emit_core,
        [SPIRV_STAGE_ACCESS] = emit_stage_access,
        [SPIRV_RAY_VALUE] = emit_ray_value,
        [SPIRV_RAY_STEP] = emit_ray_step,
        [SPIRV_RAY_QUERY] = emit_ray_query,
        [SPIRV_STREAM] = emit_stream_call,
        [SPIRV_MESH] = emit_mesh_call,
        [SPIRV_DISCARD] = emit_discard,
        [SPIRV_HANDLE] = emit_handle_use,
        [SPIRV_WAVE_COUNT] = emit_wave_count,
        [SPIRV_WAVE_EQUALITY] = emit_wave_equality,
        [SPIRV_PACK_HALF] = emit_pack_half,
        [SPIRV_MATRIX] = emit_matrix_product,
        [SPIRV_NUMBERED_BUILT_IN] = emit_numbered_built_in,
        [SPIRV_INTERPOLATION] = emit_interpolation,
        [SPIRV_HELPER_TEST] = emit_helper_test,
        [SPIRV_STATUS] = emit_status,
        [SPIRV_PRINT] = emit_print,
        [SPIRV_INLINE] = emit_inline,
    };
    if (is_specialization_constant(call))
        return emit_specialization(e, call);
    const struct operation *operation = operation_of(call);
    if (!operation) /* A pointer or a merge mark. */
        return 0;
    spv_require(e->module, operation->spirv.capability);
    return families[operation->spirv.kind](e, call);
}
