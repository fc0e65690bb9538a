/* Entry points, their execution modes, and the exports of a library. */
#include "model/source.h"
#include "model/texture_call.h"
#include "spirv/emit/interface.h"
#include "spirv/emit/rays.h"
#include "spirv/legal/environment.h"

#include <stdlib.h>

static bool is_rasterizer_ordered(struct emitter *e, Value call)
{
    const struct resource *resource = map_get(&e->resources.by_call, call);
    return resource && resource->binding.type.is_rov;
}

/* It covers what one thread shades: a sample, a pixel, or the pixels of a shading rate. */
static void add_interlock(struct emitter *e)
{
    bool shades_samples = false;
    bool has_rate = false;
    EACH (input, e->stage->signature.inputs) {
        shades_samples |=
            input->semantic == SV_SAMPLE_INDEX || input->interpolation >= LINEAR_SAMPLE;
        has_rate |= input->semantic == SV_SHADING_RATE;
    }
    if (shades_samples) {
        spv_require(e->module, SpvCapabilityFragmentShaderSampleInterlockEXT);
        add_mode(e, SpvExecutionModeSampleInterlockOrderedEXT);
    } else if (has_rate) {
        spv_require(e->module, SpvCapabilityFragmentShaderShadingRateInterlockEXT);
        add_mode(e, SpvExecutionModeShadingRateInterlockOrderedEXT);
    } else {
        spv_require(e->module, SpvCapabilityFragmentShaderPixelInterlockEXT);
        add_mode(e, SpvExecutionModePixelInterlockOrderedEXT);
    }
}

/* Every thread must begin the interlock once, so it begins in the first block. */
Value begin_interlock(struct emitter *e)
{
    Block entry = LLVMGetEntryBasicBlock(e->function);
    Value first =
        stage_has(stage_of(e->function), SHADES_PIXELS) ? first_in_function(e->function) : NULL;
    while (first && !is_rasterizer_ordered(e, first))
        first = next_in_function(first);
    if (!first)
        return NULL;
    add_interlock(e);
    return LLVMGetInstructionParent(first) == entry ? first : LLVMGetBasicBlockTerminator(entry);
}

/* Without a mode quads are rows, which is enough unless derivatives are taken. */
static void choose_quads(struct emitter *e, const unsigned threads[3])
{
    static const char older[] = "SPV_NV_compute_shader_derivatives";
    bool are_squares = threads[1] * threads[2] > 1;
    bool is_needed = false;
    EACH_IN_FUNCTION (call, e->function)
        is_needed |= takes_derivatives(call) || (are_squares && is_quad_operation(call));
    if (!is_needed || !threads_form_quads(threads))
        return;
    spv_require_extension(e->module, names_extension(e->arena, e->pass->module, older)
                                         ? older
                                         : "SPV_KHR_compute_shader_derivatives");
    spv_require(e->module, are_squares ? SpvCapabilityComputeDerivativeGroupQuadsNV
                                       : SpvCapabilityComputeDerivativeGroupLinearNV);
    add_mode(e, are_squares ? SpvExecutionModeDerivativeGroupQuadsNV
                            : SpvExecutionModeDerivativeGroupLinearNV);
}

static void add_numbered_mode(struct emitter *e, uint32_t mode)
{
    bool is_stencil = mode >= SpvExecutionModeStencilRefUnchangedFrontAMD &&
                      mode <= SpvExecutionModeStencilRefLessBackAMD;
    if (is_stencil || mode == SpvExecutionModeEarlyAndLateFragmentTestsAMD)
        spv_require_extension(e->module, "SPV_AMD_shader_early_and_late_fragment_tests");
    else if (mode == SpvExecutionModePostDepthCoverage)
        spv_require(e->module, SpvCapabilitySampleMaskPostDepthCoverage);
    else if (mode != SpvExecutionModeDepthUnchanged)
        fail(e->pass, e->function, "the execution mode %u is not supported", mode);
    if (is_stencil)
        spv_require(e->module, SpvCapabilityStencilExportEXT);
    add_mode(e, mode);
}

static void keep_special_floats(struct emitter *e)
{
    static const struct {
        SpvCapability capability;
        uint32_t bits;
    } floats[] = {
        {SpvCapabilityFloat16, 16}, {SpvCapabilityShader, 32}, {SpvCapabilityFloat64, 64}};
    struct spv_module *m = e->module;
    spv_require(m, SpvCapabilitySignedZeroInfNanPreserve);
    EACH_ROW (row, floats)
        if (spv_has_capability(m, row->capability, row->capability))
            add_mode_with(e, SpvExecutionModeSignedZeroInfNanPreserve, row->bits);
}

static void add_modes(struct emitter *e)
{
    struct spv_module *m = e->module;
    struct entry_attributes asked = entry_attributes(e->function);
    const unsigned *threads = asked.threads;
    if (stage_has(stage_of(e->function), HAS_GROUPS)) {
        spv_put(
            m, &m->sections[MODES], SpvOpExecutionMode,
            WORDS(e->function_id, SpvExecutionModeLocalSize, threads[0], threads[1], threads[2]));
        choose_quads(e, threads);
    }
    if (stage_has(stage_of(e->function), SHADES_PIXELS)) {
        add_mode(e, SpvExecutionModeOriginUpperLeft);
        if (asked.tests_depth_early)
            add_mode(e, SpvExecutionModeEarlyFragmentTests);
    }
    add_stage_modes(e);
    Words further = split_text(e->arena, asked.modes, ',');
    EACH (mode, further)
        add_numbered_mode(e, (uint32_t)strtoul(*mode, NULL, 10));
    if (asked.denormals) {
        bool flushes = same_text(asked.denormals, "ftz");
        spv_require(m, flushes ? SpvCapabilityDenormFlushToZero : SpvCapabilityDenormPreserve);
        add_mode_with(
            e, flushes ? SpvExecutionModeDenormFlushToZero : SpvExecutionModeDenormPreserve, 32);
    }
    if (asked.keeps_special_floats)
        keep_special_floats(e);
    if (asked.reconverges_maximally) {
        spv_require_extension(m, "SPV_KHR_maximal_reconvergence");
        add_mode(e, (SpvExecutionMode)MAXIMALLY_RECONVERGES);
    }
}

/* The first thread works out the patch constants, once all have written their control points. */
void emit_hull_phases(struct emitter *e, Id control_points, Id patch_constants)
{
    struct spv_module *m = e->module;
    Id nothing = type_of(e, e->pass->void_type);
    Id then = spv_new_id(m);
    Id end = spv_new_id(m);
    e->numbered = (struct map){0};
    e->slot = NEW(e->arena, struct slot, 1);
    spv_put_result(m, &e->slot->code, SpvOpFunction, nothing, e->function_id,
                   WORDS(SpvFunctionControlMaskNone, spv_type(m, SpvOpTypeFunction, &nothing, 1)));
    emit_statement(e, SpvOpLabel, WORDS(spv_new_id(m)));
    emit(e, SpvOpFunctionCall, nothing, &control_points, 1);
    emit_statement(e, SpvOpControlBarrier,
                   WORDS(spv_word(m, SpvScopeWorkgroup), spv_word(m, SpvScopeInvocation),
                         spv_word(m, SpvMemorySemanticsMaskNone)));
    Id thread = load_built_in(e, SpvBuiltInInvocationId, spv_word_type(m));
    Id is_first = emit(e, SpvOpIEqual, type_of(e, e->pass->i1), WORDS(thread, spv_word(m, 0)));
    emit_statement(e, SpvOpSelectionMerge, WORDS(end, SpvSelectionControlMaskNone));
    emit_statement(e, SpvOpBranchConditional, WORDS(is_first, then, end));
    emit_statement(e, SpvOpLabel, &then, 1);
    emit(e, SpvOpFunctionCall, nothing, &patch_constants, 1);
    emit_statement(e, SpvOpBranch, &end, 1);
    emit_statement(e, SpvOpLabel, &end, 1);
    emit_statement(e, SpvOpReturn, NULL, 0);
    emit_statement(e, SpvOpFunctionEnd, NULL, 0);
    EACH (word, e->slot->code)
        PUSH(e->arena, m->sections[FUNCTIONS], *word);
}

/* Meshes and rays each have an older extension of NVIDIA's. */
static SpvExecutionModel require_stage(struct emitter *e)
{
    enum stage stage = stage_of(e->function);
    if (e->stage->has_older_meshes) {
        spv_require(e->module, SpvCapabilityMeshShadingNV);
        return stage == STAGE_MESH ? SpvExecutionModelMeshNV : SpvExecutionModelTaskNV;
    }
    spv_require(e->module, stage_has(stage, TRACES_RAYS) ? ray_tracing_capability(e)
                                                         : stage_row(stage)->capability);
    return stage_row(stage)->model;
}

void declare_entry_point(struct emitter *e)
{
    struct spv_module *m = e->module;
    SpvExecutionModel model = require_stage(e);
    Code operands = {0};
    declare_outputs(e);
    add_modes(e);
    declare_ray_parameters(e);
    PUSH(e->arena, operands, model);
    PUSH(e->arena, operands, e->function_id);
    spv_put_text(m, &operands, name_of(e->function));
    EACH (variable, e->interface)
        PUSH(e->arena, operands, *variable);
    spv_put(m, &m->sections[ENTRY_POINTS], SpvOpEntryPoint, operands.at, operands.count);
}

void declare_export(struct emitter *e)
{
    Code operands = {0};
    PUSH(e->arena, operands, e->function_id);
    PUSH(e->arena, operands, SpvDecorationLinkageAttributes);
    spv_put_text(e->module, &operands, name_of(e->function));
    PUSH(e->arena, operands, SpvLinkageTypeExport);
    spv_decorate(e->module, operands.at, operands.count);
}
