/* What vertex and pixel shaders have: inputs, outputs and `discard`. Each row of an element is a
 * variable of its own; the stand-in's literal is its location, or its place among the distances. */
#include "spirv/binary/requests.h"
#include "spirv/binary/stand_ins.h"

static const struct built_in {
    SpvBuiltIn name;
    SpvCapability capability;
    SpvExecutionMode mode;
} built_ins[SEMANTIC_COUNT] = {
    [SV_VERTEX_ID] = {.name = SpvBuiltInVertexIndex},
    [SV_INSTANCE_ID] = {.name = SpvBuiltInInstanceIndex},
    [SV_POSITION] = {.name = SpvBuiltInPosition},
    [SV_LAYER] = {SpvBuiltInLayer, .capability = SpvCapabilityGeometry},
    [SV_VIEWPORT] = {SpvBuiltInViewportIndex, .capability = SpvCapabilityMultiViewport},
    [SV_CLIP_DISTANCE] = {SpvBuiltInClipDistance, .capability = SpvCapabilityClipDistance},
    [SV_CULL_DISTANCE] = {SpvBuiltInCullDistance, .capability = SpvCapabilityCullDistance},
    [SV_PRIMITIVE_ID] = {SpvBuiltInPrimitiveId, .capability = SpvCapabilityGeometry},
    [SV_SAMPLE_INDEX] = {SpvBuiltInSampleId, .capability = SpvCapabilitySampleRateShading},
    [SV_IS_FRONT_FACE] = {.name = SpvBuiltInFrontFacing},
    [SV_COVERAGE] = {.name = SpvBuiltInSampleMask},
    [SV_DEPTH] = {.name = SpvBuiltInFragDepth},
    [SV_DEPTH_LESS_EQUAL] = {SpvBuiltInFragDepth, .mode = SpvExecutionModeDepthLess},
    [SV_DEPTH_GREATER_EQUAL] = {SpvBuiltInFragDepth, .mode = SpvExecutionModeDepthGreater},
};

static bool stores(const struct call *call)
{
    return call->count;
}

static SpvStorageClass class_of(const struct call *call)
{
    return stores(call) ? SpvStorageClassOutput : SpvStorageClassInput;
}

/* What lets a vertex shader choose its layer or its viewport. */
static SpvCapability capability_to_choose(struct spv_module *m, enum semantic semantic)
{
    if (spv_version_is_at_least(m, 5))
        return semantic == SV_LAYER ? SpvCapabilityShaderLayer : SpvCapabilityShaderViewportIndex;
    spv_require_extension(m, "SPV_EXT_shader_viewport_index_layer");
    return SpvCapabilityShaderViewportIndexLayerEXT;
}

static void decorate_built_in(const struct call *call, Id variable)
{
    struct spv_module *m = call->module;
    enum semantic semantic = call->stand_in->element->semantic;
    struct built_in row = built_ins[semantic];
    row.name = semantic == SV_POSITION && !stores(call) ? SpvBuiltInFragCoord : row.name;
    if ((semantic == SV_LAYER || semantic == SV_VIEWPORT) && stores(call))
        row.capability = capability_to_choose(m, semantic);
    spv_decorate(m, WORDS(variable, SpvDecorationBuiltIn, row.name));
    if (row.capability)
        spv_require(m, row.capability);
    if (row.name == SpvBuiltInFragDepth)
        spv_add_mode(m, SpvExecutionModeDepthReplacing);
    if (row.mode)
        spv_add_mode(m, row.mode);
}

static void decorate_interpolation(struct spv_module *m, const struct element *e, Id variable)
{
    enum interpolation mode = e->interpolation;
    if (mode == FLAT && e->semantic != SV_IS_FRONT_FACE)
        spv_decorate(m, WORDS(variable, SpvDecorationFlat));
    if (!e->semantic && (mode == NO_PERSPECTIVE || mode == NO_PERSPECTIVE_CENTROID ||
                         mode == NO_PERSPECTIVE_SAMPLE))
        spv_decorate(m, WORDS(variable, SpvDecorationNoPerspective));
    if (mode == LINEAR_CENTROID || mode == NO_PERSPECTIVE_CENTROID)
        spv_decorate(m, WORDS(variable, SpvDecorationCentroid));
    if (mode == LINEAR_SAMPLE || mode == NO_PERSPECTIVE_SAMPLE) {
        spv_decorate(m, WORDS(variable, SpvDecorationSample));
        spv_require(m, SpvCapabilitySampleRateShading);
    }
}

static Id variable_for(const struct call *call, Id type)
{
    enum { FIRST_KEY = 1 << 16 }; /* Beyond those of the built-ins that waves use. */
    struct spv_module *m = call->module;
    const struct element *e = call->stand_in->element;
    bool is_built_in = e->semantic && e->semantic != SV_TARGET;
    const void *key = number_key(
        FIRST_KEY + 2 * (is_built_in ? e->semantic : SEMANTIC_COUNT + call->stand_in->literal) +
        stores(call));
    size_t variable;
    if (map_get_number(&m->declared, key, &variable))
        return (Id)variable;
    variable = spv_variable(
        m, class_of(call), type,
        format(m->arena, "%s.var.%s%u", stores(call) ? "out" : "in", e->name, e->index));
    map_put_number(m->arena, &m->declared, key, variable);
    if (is_built_in)
        decorate_built_in(call, (Id)variable);
    else
        spv_decorate(m, WORDS((Id)variable, SpvDecorationLocation, call->stand_in->literal));
    if (!stores(call))
        decorate_interpolation(m, e, (Id)variable);
    return (Id)variable;
}

static Id transfer(const struct call *call, Id pointer, Id type, Id own_type)
{
    struct spv_module *m = call->module;
    if (!stores(call))
        return spv_as_type(m, spv_emit(m, SpvOpLoad, type, &pointer, 1), type, own_type);
    spv_add(m, FUNCTIONS, SpvOpStore,
            WORDS(pointer, spv_as_type(m, call->arguments[0], own_type, type)));
    return 0;
}

Id expand_stage_access(const struct call *call)
{
    struct spv_module *m = call->module;
    const struct stand_in *s = call->stand_in;
    Type value = operand_type(call, stores(call) ? 0 : -1);
    Id own_type = spv_number_type(m, value, false);
    Id type = spv_number_type(
        m, value, s->element->component == COMPONENT_I32 || s->element->component == COMPONENT_I16);
    if (scalar_bits(value) == 16)
        spv_require(m, SpvCapabilityStorageInputOutput16);
    if (!s->array_length)
        return transfer(call, variable_for(call, type), type, own_type);
    Id array =
        variable_for(call, spv_type(m, SpvOpTypeArray, WORDS(type, spv_word(m, s->array_length))));
    Id pointer = spv_emit(m, SpvOpAccessChain, spv_pointer_type(m, class_of(call), type),
                          WORDS(array, spv_word(m, s->literal)));
    return transfer(call, pointer, type, own_type);
}

/* As in Direct3D, the thread goes on for the sake of its neighbours' derivatives. */
Id expand_discard(const struct call *call)
{
    struct spv_module *m = call->module;
    spv_require(m, SpvCapabilityDemoteToHelperInvocationEXT);
    if (!spv_version_is_at_least(m, 6))
        spv_require_extension(m, "SPV_EXT_demote_to_helper_invocation");
    spv_add(m, FUNCTIONS, SpvOpDemoteToHelperInvocationEXT, NULL, 0);
    return 0;
}
