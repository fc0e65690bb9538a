/* The variables for the elements of a signature. Their types, locations and decorations are DXC's,
 * so that stages of the two compilers link. */
#include "spirv/emit/interface.h"

#include "model/source.h"
#include "spirv/emit/inline.h"
#include "spirv/legal/environment.h"
#include "spirv/legal/locations.h"
#include "spirv/legal/operations.h"
#include "spirv/legal/payloads.h"

struct stage_interface *survey_stage(struct emitter *e, Value function)
{
    struct pass *p = e->pass;
    struct stage_interface *s = NEW(e->arena, struct stage_interface, 1);
    s->signature = signature_of(p->faults, function);
    s->properties = stage_properties(p->faults, function);
    s->locations = assign_locations(p->faults, function, &s->signature);
    if (stage_has(s->signature.stage, MAKES_MESHES)) {
        s->payload = payload_of(function);
        s->payload_contents = payload_contents(p, s->payload);
        s->has_older_meshes = has_older_meshes(e->arena, p->module);
    }
    Values reads = calls_to(e->arena, p->module, "stage.evaluate.vertex");
    EACH (read, reads)
        if (function_of(*read) == function)
            map_add(e->arena, &s->per_vertex,
                    element_accessed(&s->signature, input_behind(operand(*read, 0))));
    Values stores = calls_to(e->arena, p->module, "stage.store");
    EACH (store, stores)
        if (function_of(*store) == function && !LLVMIsNull(operand(*store, 2)))
            map_add(e->arena, &s->written_outputs, element_accessed(&s->signature, *store));
    return s;
}

bool is_output(const struct element *element)
{
    return point_row(element->point)->is_output;
}

bool is_signed_element(const struct element *element)
{
    return *component_name(element->component) == 'i' && element->component != COMPONENT_BOOL;
}

static bool is_truth(const struct element *element)
{
    return !has_location(element) &&
           (system_value(element->semantic)->type.scalar == TRUTH_SCALAR ||
            element->semantic == SV_INNER_COVERAGE);
}

Type row_type(const struct emitter *e, const struct element *element)
{
    const struct pass *p = e->pass;
    const Type reals[] = {p->f16, p->f32, p->f64};
    unsigned bits = bits_of_element(element);
    if (is_truth(element))
        return p->i1;
    return sequence_of(*component_name(element->component) == 'f'
                           ? reals[bits / 32]
                           : LLVMIntTypeInContext(p->context, bits),
                       element->semantic == SV_DOMAIN_LOCATION ? 3 : element->lanes);
}

Code dimensions_of(struct emitter *e, const struct element *element)
{
    Code lengths = {0};
    EACH (length, element->array_lengths)
        PUSH(e->arena, lengths, *length);
    if (element->matrix_rows > 1)
        PUSH(e->arena, lengths, element->matrix_rows);
    if (!lengths.count && element->rows > 1)
        PUSH(e->arena, lengths, element->rows);
    return lengths;
}

uint32_t vertices_of(const struct emitter *e, const struct element *element)
{
    const struct stage_properties *properties = &e->stage->properties;
    if (!point_row(element->point)->has_vertices)
        return map_get(&e->stage->per_vertex, element) ? 3 : 0;
    const uint32_t counts[SIGNATURE_POINT_COUNT] = {
        [HULL_POINT_OUTPUT] = properties->output_points,
        [MESH_VERTEX_OUTPUT] = properties->most_vertices,
        [MESH_PRIMITIVE_OUTPUT] = properties->most_primitives};
    return MAX(is_output(element) ? counts[element->point] : properties->input_vertices, 1);
}

bool shares_array(const struct element *element)
{
    return system_value(element->semantic)->spirv.is_array;
}

/* How many numbers the element's semantic has in its stream, below an index. */
static uint32_t numbers_below(const struct emitter *e, const struct element *element,
                              uint64_t index)
{
    uint32_t count = 0;
    EACH (other, *list_at(&e->stage->signature, element->point))
        if (other->semantic == element->semantic && other->stream == element->stream &&
            other->index < index)
            count += other->rows * other->lanes;
    return count;
}

uint32_t start_in_array(const struct emitter *e, const struct element *element)
{
    return numbers_below(e, element, element->index);
}

static uint32_t shared_length(const struct emitter *e, const struct element *element)
{
    static const uint32_t least[SEMANTIC_COUNT] = {[SV_TESS_FACTOR] = 4,
                                                   [SV_INSIDE_TESS_FACTOR] = 2};
    uint32_t length = least[element->semantic];
    EACH (other, *list_at(&e->stage->signature, element->point))
        if (other->semantic == element->semantic)
            length = MAX(length, numbers_below(e, other, UINT64_MAX));
    return length;
}

/* An entry point has each built-in once, so the streams share it. */
const struct element *owner_of_variable(const struct emitter *e, const struct element *element)
{
    if (!shares_array(element) && (!element->stream || has_location(element)))
        return element;
    const struct element *first = list_at(&e->stage->signature, element->point)->at;
    while (built_in_of(first) != built_in_of(element))
        first++;
    return first;
}

static Id variable_type_for(struct emitter *e, const struct element *element)
{
    Type row = shares_array(element) ? scalar_of(row_type(e, element)) : row_type(e, element);
    Code lengths = shares_array(element) ? (Code){(uint32_t[]){shared_length(e, element)}, 1, 0}
                                         : dimensions_of(e, element);
    Id type = spv_number_type(e->module, row, is_signed_element(element) && !is_truth(element));
    const struct location *location = map_get(&e->stage->locations, element);
    /* Only a vector, or an array of them, can start within a location. */
    if (element->matrix_rows > 1 && is_float(row) && is_vector(row) &&
        !(location && location->component))
        type = matrix_type(e, row, lengths.at[--lengths.count]);
    while (lengths.count)
        type = spv_array_type(e->module, type, lengths.at[--lengths.count]);
    uint32_t vertices = vertices_of(e, element);
    return vertices ? spv_array_type(e->module, type, vertices) : type;
}

static const struct {
    bool is_affine;
    SpvDecoration place;
} modes[] = {[FLAT] = {false, SpvDecorationFlat},
             [LINEAR_CENTROID] = {false, SpvDecorationCentroid},
             [LINEAR_SAMPLE] = {false, SpvDecorationSample},
             [NO_PERSPECTIVE] = {true, 0},
             [NO_PERSPECTIVE_CENTROID] = {true, SpvDecorationCentroid},
             [NO_PERSPECTIVE_SAMPLE] = {true, SpvDecorationSample}};

/* 0 where the stage's own capability allows it. */
static SpvCapability capability_for(const struct emitter *e, const struct element *element)
{
    const struct spirv_built_in *form = &system_value(element->semantic)->spirv;
    enum stage stage = e->stage->signature.stage;
    if (form->early_capability && (stage == STAGE_VERTEX || stage == STAGE_DOMAIN))
        return e->module->minor >= 5 ? form->early_capability
                                     : SpvCapabilityShaderViewportIndexLayerEXT;
    bool is_implied = (element->semantic == SV_PRIMITIVE_ID && stage != STAGE_PIXEL) ||
                      (form->early_capability && stage == STAGE_MESH);
    return is_implied ? 0 : form->capability;
}

static void decorate_built_in(struct emitter *e, const struct element *element, Id variable)
{
    const char *extension = system_value(element->semantic)->spirv.extension;
    SpvBuiltIn name = built_in_of(element);
    if (name == SpvBuiltInBaryCoordKHR && modes[element->interpolation].is_affine)
        name = SpvBuiltInBaryCoordNoPerspKHR;
    spv_decorate(e->module, WORDS(variable, SpvDecorationBuiltIn, name));
    spv_require(e->module, capability_for(e, element));
    if (extension)
        spv_require_extension(e->module, extension);
}

static void decorate_location(struct emitter *e, const struct element *element, Id variable)
{
    const struct location *location = map_get(&e->stage->locations, element);
    spv_decorate(e->module, WORDS(variable, SpvDecorationLocation, location->first));
    if (location->component)
        spv_decorate(e->module, WORDS(variable, SpvDecorationComponent, location->component));
    if (element->blend_index >= 0)
        spv_decorate(e->module,
                     WORDS(variable, SpvDecorationIndex, (uint32_t)element->blend_index));
    if (element->stream) {
        spv_require(e->module, SpvCapabilityGeometryStreams);
        spv_decorate(e->module, WORDS(variable, SpvDecorationStream, element->stream));
    }
}

static bool shows_interpolation(const struct emitter *e, const struct element *element)
{
    if (element->point == PIXEL_INPUT)
        return !is_truth(element);
    return has_location(element) &&
           (element->point == VERTEX_OUTPUT || e->stage->signature.stage == STAGE_MESH);
}

static void decorate_interpolation(struct emitter *e, const struct element *element, Id variable)
{
    enum interpolation mode = bits_of_element(element) == 64 ? FLAT : element->interpolation;
    if (map_get(&e->stage->per_vertex, element)) {
        spv_require(e->module, SpvCapabilityFragmentBarycentricKHR);
        spv_decorate(e->module, WORDS(variable, SpvDecorationPerVertexKHR));
        return;
    }
    if (modes[mode].is_affine && has_location(element))
        spv_decorate(e->module, WORDS(variable, SpvDecorationNoPerspective));
    if (modes[mode].place)
        spv_decorate(e->module, WORDS(variable, modes[mode].place));
    if (modes[mode].place == SpvDecorationSample)
        spv_require(e->module, SpvCapabilitySampleRateShading);
}

static void decorate_rate(struct emitter *e, const struct element *element, Id variable)
{
    if (element->point == MESH_PRIMITIVE_OUTPUT)
        spv_decorate(e->module, WORDS(variable, SpvDecorationPerPrimitiveEXT));
    if (point_row(element->point)->packing == PER_PATCH &&
        interpretation_of(element) != AS_OPERATION)
        spv_decorate(e->module, WORDS(variable, SpvDecorationPatch));
}

static const char *variable_name(struct emitter *e, const struct element *element)
{
    const char *name =
        format(e->arena, "%s.var.%s", is_output(element) ? "out" : "in", element->name);
    return element->index ? format(e->arena, "%s%u", name, element->index) : name;
}

/* Those that the source never writes are among them. Only an output that is written once, and by
 * one thread, can have an initializer. */
bool is_always_zero(const struct emitter *e, const struct element *element)
{
    return (element->point == VERTEX_OUTPUT || element->point == DOMAIN_OUTPUT ||
            element->point == PIXEL_OUTPUT) &&
           !element->semantic && has_location(element) &&
           !map_get(&e->stage->written_outputs, element);
}

static Id declare_element(struct emitter *e, const struct element *element, SpvStorageClass class)
{
    Id type = variable_type_for(e, element);
    Id zero =
        is_always_zero(e, element) ? spv_constant(e->module, SpvOpConstantNull, type, NULL, 0) : 0;
    Id variable = new_global_variable(e, element, class, type, zero, variable_name(e, element));
    (has_location(element) ? decorate_location : decorate_built_in)(e, element, variable);
    if (module_option(e->arena, e->pass->module, NAMED_SEMANTICS))
        spv_decorate_with_text(e->module, variable, SpvDecorationUserSemantic,
                               strrchr(variable_name(e, element), '.') + 1);
    decorate_rate(e, element, variable);
    if (shows_interpolation(e, element))
        decorate_interpolation(e, element, variable);
    if (element->is_min16)
        spv_decorate(e->module, WORDS(variable, SpvDecorationRelaxedPrecision));
    if (has_16_bits(element))
        spv_require(e->module, SpvCapabilityStorageInputOutput16);
    if (element->decorations)
        decorate_element(e, element, variable, class);
    return variable;
}

Id variable_of(struct emitter *e, const struct element *element)
{
    SpvStorageClass class = is_output(element) ? SpvStorageClassOutput : SpvStorageClassInput;
    element = owner_of_variable(e, element);
    Id known = known_variable(e, element, class);
    return known ? known : declare_element(e, element, class);
}

static bool has_own_variable(const struct element *input)
{
    return !shares_array(input) && input->semantic != SV_CULL_PRIMITIVE &&
           input->semantic != SV_OUTPUT_POINT_ID && !never_arrives(input);
}

/* The next stage may read an output that this one never writes. */
static void declare_list(struct emitter *e, Elements list, bool declares_all)
{
    EACH (element, list) {
        const struct system_value *row = system_value(element->semantic);
        if (is_output(element)
                ? has_location(element) && (declares_all || element->semantic != SV_TARGET)
                : declares_all && has_own_variable(element))
            variable_of(e, element);
        if (!map_get(&e->is_in_interface, element))
            continue;
        if (row->traits & IS_DEPTH)
            add_mode(e, SpvExecutionModeDepthReplacing);
        if (row->spirv.mode)
            add_mode(e, row->spirv.mode);
    }
}

void declare_outputs(struct emitter *e)
{
    bool declares_all = module_option(e->arena, e->pass->module, WHOLE_INTERFACE);
    declare_list(e, e->stage->signature.inputs, declares_all);
    declare_list(e, e->stage->signature.outputs, declares_all);
    declare_list(e, e->stage->signature.patch_or_primitive, declares_all);
}
