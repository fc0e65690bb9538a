/* Entry points, their execution modes, and the exports of a library. */
#include "model/source.h"
#include "model/texture_call.h"
#include "spirv/emit/emitter.h"
#include "spirv/emit/rays.h"
#include "spirv/legal/environment.h"

#include <stdlib.h>

static bool is_rasterizer_ordered(struct emitter *e, Value call)
{
    const struct resource *resource = map_get(&e->resources.by_call, call);
    return resource && resource->binding.type.is_rov;
}

static bool shades_samples(const struct emitter *e)
{
    EACH (input, e->signature.inputs)
        if (input->semantic == SV_SAMPLE_INDEX || input->interpolation >= LINEAR_SAMPLE)
            return true;
    return false;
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
    spv_require(e->module, shades_samples(e) ? SpvCapabilityFragmentShaderSampleInterlockEXT
                                             : SpvCapabilityFragmentShaderPixelInterlockEXT);
    add_mode(e, shades_samples(e) ? SpvExecutionModeSampleInterlockOrderedEXT
                                  : SpvExecutionModePixelInterlockOrderedEXT);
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
            spv_put(m, &m->sections[MODES], SpvOpExecutionMode,
                    WORDS(e->function_id, SpvExecutionModeSignedZeroInfNanPreserve, row->bits));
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
    Words further = split_text(e->arena, asked.modes, ',');
    EACH (mode, further)
        add_numbered_mode(e, (uint32_t)strtoul(*mode, NULL, 10));
    if (asked.denormals) {
        bool flushes = same_text(asked.denormals, "ftz");
        spv_require(m, flushes ? SpvCapabilityDenormFlushToZero : SpvCapabilityDenormPreserve);
        spv_put(m, &m->sections[MODES], SpvOpExecutionMode,
                WORDS(e->function_id,
                      flushes ? SpvExecutionModeDenormFlushToZero : SpvExecutionModeDenormPreserve,
                      32));
    }
    if (asked.keeps_special_floats)
        keep_special_floats(e);
    if (asked.reconverges_maximally) {
        spv_require_extension(m, "SPV_KHR_maximal_reconvergence");
        add_mode(e, (SpvExecutionMode)MAXIMALLY_RECONVERGES);
    }
}

void declare_entry_point(struct emitter *e)
{
    struct spv_module *m = e->module;
    const struct stage_row *stage = stage_row(stage_of(e->function));
    Code operands = {0};
    declare_outputs(e);
    add_modes(e);
    declare_ray_parameters(e);
    spv_require(m, stage->traits & TRACES_RAYS ? ray_tracing_capability(e) : stage->capability);
    PUSH(e->arena, operands, stage->model);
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
