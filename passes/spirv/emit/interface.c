/* Inputs and outputs: the elements of the signature, and built-in variables. Their types,
 * locations and decorations are DXC's, so that stages of the two compilers link. */
#include "model/source.h"
#include "spirv/emit/emitter.h"
#include "spirv/legal/operations.h"

static bool is_output(const struct element *element)
{
    return point_row(element->point)->is_output;
}

static SpvStorageClass class_of(const struct element *element)
{
    return is_output(element) ? SpvStorageClassOutput : SpvStorageClassInput;
}

static Elements neighbours_of(const struct emitter *e, const struct element *element)
{
    return is_output(element) ? e->signature.outputs : e->signature.inputs;
}

static bool is_built_in(const struct element *element)
{
    return built_in_at(element->semantic, element->point) != NO_BUILT_IN;
}

static bool is_signed(const struct element *element)
{
    return element->component == COMPONENT_I32 || element->component == COMPONENT_I16;
}

static Type row_type(const struct emitter *e, const struct element *element)
{
    const struct pass *p = e->pass;
    bool is_real = element->component >= COMPONENT_F16;
    if (system_value(element->semantic)->type.scalar == TRUTH_SCALAR ||
        element->semantic == SV_INNER_COVERAGE)
        return p->i1;
    if (has_16_bits(element))
        return sequence_of(is_real ? p->f16 : p->i16, element->lanes);
    return sequence_of(is_real ? p->f32 : p->i32, element->lanes);
}

/* The lengths of the arrays and the matrix that the rows make, outermost first. */
static Code dimensions_of(struct emitter *e, const struct element *element)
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

static Id element_type(struct emitter *e, const struct element *element)
{
    Type row = row_type(e, element);
    Code lengths = dimensions_of(e, element);
    Id type = spv_number_type(e->module, row, is_signed(element));
    if (element->matrix_rows > 1 && is_float(row) && is_vector(row))
        type = matrix_type(e, row, lengths.at[--lengths.count]);
    while (lengths.count)
        type = spv_array_type(e->module, type, lengths.at[--lengths.count]);
    return map_get(&e->per_vertex, element) ? spv_array_type(e->module, type, 3) : type;
}

/* Locations count up in the order of declaration. */
static uint32_t location_of(const struct emitter *e, const struct element *wanted)
{
    uint32_t location = 0;
    if (wanted->location >= 0)
        return (uint32_t)wanted->location;
    if (wanted->semantic == SV_TARGET)
        return wanted->index;
    for (const struct element *other = neighbours_of(e, wanted).at; other < wanted; other++)
        location += other->semantic ? 0 : other->rows;
    return location;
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

static void decorate_built_in(struct emitter *e, const struct element *element, Id variable)
{
    const struct system_value *row = system_value(element->semantic);
    SpvCapability capability = row->spirv.capability;
    if (row->spirv.early_capability &&
        (e->signature.stage == STAGE_VERTEX || e->signature.stage == STAGE_DOMAIN))
        capability = e->module->minor >= 5 ? row->spirv.early_capability
                                           : SpvCapabilityShaderViewportIndexLayerEXT;
    SpvBuiltIn name = built_in_at(element->semantic, element->point);
    if (name == SpvBuiltInBaryCoordKHR && modes[element->interpolation].is_affine)
        name = SpvBuiltInBaryCoordNoPerspKHR;
    spv_decorate(e->module, WORDS(variable, SpvDecorationBuiltIn, name));
    spv_require(e->module, capability);
    if (row->spirv.extension)
        spv_require_extension(e->module, row->spirv.extension);
}

static void decorate_interpolation(struct emitter *e, const struct element *element, Id variable)
{
    SpvDecoration place = modes[element->interpolation].place;
    if (map_get(&e->per_vertex, element)) {
        spv_require(e->module, SpvCapabilityFragmentBarycentricKHR);
        spv_decorate(e->module, WORDS(variable, SpvDecorationPerVertexKHR));
        return;
    }
    if (is_built_in(element) && (is_output(element) || row_type(e, element) == e->pass->i1))
        return;
    if (modes[element->interpolation].is_affine && !is_built_in(element))
        spv_decorate(e->module, WORDS(variable, SpvDecorationNoPerspective));
    if (place)
        spv_decorate(e->module, WORDS(variable, place));
    if (place == SpvDecorationSample)
        spv_require(e->module, SpvCapabilitySampleRateShading);
}

static const char *variable_name(struct emitter *e, const struct element *element)
{
    const char *name =
        format(e->arena, "%s.var.%s", is_output(element) ? "out" : "in", element->name);
    return element->index ? format(e->arena, "%s%u", name, element->index) : name;
}

void survey_signature(struct emitter *e)
{
    Values reads = calls_to(e->arena, e->pass->module, "stage.evaluate.vertex");
    EACH (read, reads)
        map_add(e->arena, &e->per_vertex,
                element_accessed(&e->signature, input_behind(operand(*read, 0))));
    Values stores = calls_to(e->arena, e->pass->module, "stage.store");
    EACH (store, stores)
        if (!LLVMIsNull(operand(*store, 2)))
            map_add(e->arena, &e->written_outputs, element_accessed(&e->signature, *store));
}

/* Such an output needs no store. Those that the source never writes are among them. */
static bool is_always_zero(struct emitter *e, const struct element *element)
{
    return is_output(element) && !element->semantic && !map_get(&e->written_outputs, element);
}

static Id declare_element(struct emitter *e, const struct element *element, Id type)
{
    Id zero =
        is_always_zero(e, element) ? spv_constant(e->module, SpvOpConstantNull, type, NULL, 0) : 0;
    Id variable =
        new_global_variable(e, element, class_of(element), type, zero, variable_name(e, element));
    if (is_built_in(element))
        decorate_built_in(e, element, variable);
    else
        spv_decorate(e->module, WORDS(variable, SpvDecorationLocation, location_of(e, element)));
    if (element->blend_index >= 0)
        spv_decorate(e->module,
                     WORDS(variable, SpvDecorationIndex, (uint32_t)element->blend_index));
    if (module_option(e->arena, e->pass->module, NAMED_SEMANTICS))
        spv_decorate_with_text(e->module, variable, SpvDecorationUserSemantic,
                               strrchr(variable_name(e, element), '.') + 1);
    decorate_interpolation(e, element, variable);
    if (element->is_min16)
        spv_decorate(e->module, WORDS(variable, SpvDecorationRelaxedPrecision));
    if (has_16_bits(element))
        spv_require(e->module, SpvCapabilityStorageInputOutput16);
    return variable;
}

static Id variable_of(struct emitter *e, const struct element *element)
{
    Id known = known_variable(e, element, class_of(element));
    return known ? known : declare_element(e, element, element_type(e, element));
}

/* The next stage may read an output that this one never writes. */
void declare_outputs(struct emitter *e)
{
    if (stage_of(e->function) != e->signature.stage)
        return;
    bool declares_all = module_option(e->arena, e->pass->module, WHOLE_INTERFACE);
    EACH (element, e->signature.inputs)
        if (declares_all && !system_value(element->semantic)->spirv.is_array)
            variable_of(e, element);
    EACH (element, e->signature.outputs) {
        const struct system_value *row = system_value(element->semantic);
        if (!element->semantic || (declares_all && element->semantic == SV_TARGET))
            variable_of(e, element);
        if (!map_get(&e->is_in_interface, element))
            continue;
        if (row->traits & IS_DEPTH)
            add_mode(e, SpvExecutionModeDepthReplacing);
        if (row->spirv.mode)
            add_mode(e, row->spirv.mode);
    }
}

static Id pointer_into(struct emitter *e, const struct element *element, Type type, Code chain)
{
    Id pointee = spv_number_type(e->module, type, is_signed(element));
    return chain.count == 1 ? chain.at[0]
                            : emit_pure(e, SpvOpAccessChain,
                                        spv_pointer_type(e->module, class_of(element), pointee),
                                        chain.at, chain.count);
}

/* The vertex counts only for an input that is read at vertices, and may be null for the first. */
static Id pointer_to_row(struct emitter *e, const struct element *element, uint32_t row,
                         Value vertex)
{
    Code lengths = dimensions_of(e, element);
    size_t first = map_get(&e->per_vertex, element) != NULL;
    Code chain = {NEW(e->arena, Id, 2 + lengths.count), 1 + first + lengths.count, 0};
    chain.at[0] = variable_of(e, element);
    if (first)
        chain.at[1] = value_of(e, vertex ? vertex : u32(e->pass, 0));
    for (size_t i = lengths.count; i; row /= lengths.at[--i])
        chain.at[first + i] = spv_word(e->module, row % lengths.at[i - 1]);
    return pointer_into(e, element, row_type(e, element), chain);
}

/* All the elements of the semantic make one array, in the order of their indices. */
static Id pointer_to_shared(struct emitter *e, const struct element *element, uint32_t number)
{
    const struct element *first = NULL;
    Elements all = neighbours_of(e, element);
    uint32_t length = 0;
    EACH (other, all) {
        if (other->semantic != element->semantic)
            continue;
        first = first ? first : other;
        length += other->rows * other->lanes;
        number += other->index < element->index ? other->rows * other->lanes : 0;
    }
    Type scalar = scalar_of(row_type(e, element));
    Id type = spv_number_type(e->module, scalar, is_signed(element));
    Id array = known_variable(e, first, class_of(element));
    array = array ? array : declare_element(e, first, spv_array_type(e->module, type, length));
    return pointer_into(e, element, scalar,
                        (Code){(Id[]){array, spv_word(e->module, number)}, 2, 0});
}

static struct number load_input(struct emitter *e, const struct element *element, Type type,
                                Id pointer)
{
    Id own_type = spv_number_type(e->module, type, is_signed(element));
    return (struct number){emit_shared_load(e, own_type, pointer, true), type, is_signed(element)};
}

static struct number access_lanes(struct emitter *e, const struct element *element, uint32_t row,
                                  Value stored)
{
    struct lane lanes[4];
    Type scalar = scalar_of(row_type(e, element));
    for (unsigned i = 0; i < element->lanes; i++) {
        Id pointer = pointer_to_shared(e, element, row * element->lanes + i);
        if (!stored) {
            lanes[i] = (struct lane){.holder = load_input(e, element, scalar, pointer)};
            continue;
        }
        lanes[i] = lane_of(e, stored, i);
        Id value = with_sign(e, gather_lanes(e, scalar, &lanes[i], 1), is_signed(element));
        emit_statement(e, SpvOpStore, WORDS(pointer, value));
    }
    return stored ? (struct number){0} : gather_lanes(e, scalar, lanes, element->lanes);
}

Id emit_stage_access(struct emitter *e, Value call)
{
    const struct element *element = element_accessed(&e->signature, call);
    Value stored = is_output(element) ? operand(call, 2) : NULL;
    uint32_t row = constant_u32(operand(call, 1));
    if (stored && LLVMIsNull(stored) && is_always_zero(e, element))
        return 0;
    if (system_value(element->semantic)->spirv.is_array) {
        result_of(e, call)->number = access_lanes(e, element, row, stored);
        return 0;
    }
    Id pointer = pointer_to_row(e, element, row, NULL);
    if (stored) {
        emit_statement(e, SpvOpStore,
                       WORDS(pointer, value_with_sign(e, stored, is_signed(element))));
        return 0;
    }
    struct number input = load_input(e, element, row_type(e, element), pointer);
    if (input.type == e->pass->i1)
        return emit_pure(e, SpvOpSelect, spv_word_type(e->module),
                         WORDS(input.id, spv_word(e->module, 1), spv_word(e->module, 0)));
    result_of(e, call)->number = input;
    return 0;
}

/* Vulkan takes an offset in pixels, where HLSL has sixteenths in the low four bits. */
static Id place_in_pixel(struct emitter *e, Value place)
{
    if (!is_vector(LLVMTypeOf(place)))
        return value_of(e, place);
    Type floats = LLVMVectorType(e->pass->f32, 2);
    Id steps = emit_pure(e, SpvOpBitFieldSExtract, type_of(e, LLVMTypeOf(place)),
                         WORDS(value_of(e, place), spv_word(e->module, 0), spv_word(e->module, 4)));
    Id real_steps = emit_pure(e, SpvOpConvertSToF, type_of(e, floats), WORDS(steps));
    return emit_pure(e, SpvOpFMul, type_of(e, floats),
                     WORDS(real_steps, value_of(e, real(floats, 1.0 / 16))));
}

Id emit_interpolation(struct emitter *e, Value call)
{
    Value lane = operand(call, 0);
    Value load = input_behind(lane);
    const struct element *element = element_accessed(&e->signature, load);
    Value place = operand_count(call) > 1 ? operand(call, 1) : NULL;
    Id pointer = pointer_to_row(e, element, constant_u32(operand(load, 1)), place);
    Type row = row_type(e, element);
    if (map_get(&e->per_vertex, element)) {
        result_of(e, call)->holder = load_input(e, element, row, pointer);
    } else {
        const Id operands[] = {spv_glsl(e->module), operation_of(call)->spirv.number, pointer,
                               place ? place_in_pixel(e, place) : 0};
        result_of(e, call)->holder = (struct number){
            emit_pure(e, SpvOpExtInst, type_of(e, row), operands, 2 + operand_count(call)), row,
            false};
    }
    result_of(e, call)->first_lane = lane == load ? 0 : constant_u32(operand(lane, 1));
    return 0;
}
