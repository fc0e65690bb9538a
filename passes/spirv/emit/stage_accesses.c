/* Loads and stores of the elements of a signature, and inputs that are evaluated elsewhere. */
#include "spirv/emit/interface.h"
#include "spirv/legal/operations.h"

static SpvStorageClass class_of(const struct element *element)
{
    return is_output(element) ? SpvStorageClassOutput : SpvStorageClassInput;
}

/* The type and sign of what a variable holds, without an ID. */
static struct number number_in(const struct element *element, Type type)
{
    return (struct number){0, type, is_signed_element(element) && integer_width(type) > 1};
}

static Id pointer_into(struct emitter *e, SpvStorageClass class, struct number held, Code chain)
{
    if (chain.count == 1)
        return chain.at[0];
    Id pointee = spv_number_type(e->module, held.type, held.is_signed);
    return emit_pure(e, SpvOpAccessChain, spv_pointer_type(e->module, class, pointee), chain.at,
                     chain.count);
}

static struct number load_at(struct emitter *e, struct number held, Id pointer)
{
    held.id =
        emit_shared_load(e, spv_number_type(e->module, held.type, held.is_signed), pointer, true);
    return held;
}

static Id own_control_point(struct emitter *e)
{
    return load_built_in(e, SpvBuiltInInvocationId, spv_word_type(e->module));
}

/* A pixel shader's plain load of an input that is also read at vertices takes the first. */
static Code chain_to_vertex(struct emitter *e, const struct stage_access *a)
{
    Code chain = {0};
    Id variable = variable_of(e, a->element);
    PUSH(e->arena, chain, variable);
    if (!vertices_of(e, a->element))
        return chain;
    Id vertex = !a->vertex && a->stored ? own_control_point(e)
                                        : value_of(e, a->vertex ? a->vertex : u32(e->pass, 0));
    PUSH(e->arena, chain, vertex);
    return chain;
}

/* The index in an array of `length` parts, each of `below` rows, among `rows` in all. */
static Id index_for_row(struct emitter *e, Value row, uint32_t rows, uint32_t length,
                        uint32_t below)
{
    if (is_constant_int(row))
        return spv_word(e->module, constant_u32(row) / below % length);
    Id index = below > 1 ? emit_with_word(e, SpvOpUDiv, value_of(e, row), below) : value_of(e, row);
    return length * below < rows ? emit_with_word(e, SpvOpUMod, index, length) : index;
}

static Code chain_to_row(struct emitter *e, const struct stage_access *a)
{
    Code chain = chain_to_vertex(e, a);
    Code lengths = dimensions_of(e, a->element);
    uint32_t below = a->element->rows;
    EACH (length, lengths) {
        Id index = index_for_row(e, a->row, a->element->rows, *length, below /= *length);
        PUSH(e->arena, chain, index);
    }
    return chain;
}

static Id pointer_to_shared(struct emitter *e, const struct stage_access *a, struct number held,
                            unsigned lane)
{
    Code chain = chain_to_vertex(e, a);
    uint32_t lanes = a->element->lanes;
    uint32_t start = start_in_array(e, a->element) + a->first_lane + lane;
    Id index =
        is_constant_int(a->row)
            ? spv_word(e->module, start + constant_u32(a->row) * lanes)
            : emit_with_word(e, SpvOpIAdd, emit_with_word(e, SpvOpIMul, value_of(e, a->row), lanes),
                             start);
    PUSH(e->arena, chain, index);
    return pointer_into(e, class_of(a->element), held, chain);
}

static void store_lane(struct emitter *e, Id pointer, struct number held, Value value,
                       unsigned index)
{
    struct lane lane = lane_of(e, value, index);
    Id scalar = with_sign(e, gather_lanes(e, held.type, &lane, 1), held.is_signed);
    emit_statement(e, SpvOpStore, WORDS(pointer, scalar));
}

static struct number access_shared(struct emitter *e, const struct stage_access *a)
{
    struct lane lanes[4];
    struct number held = number_in(owner_of_variable(e, a->element), scalar_of(a->type));
    for (unsigned i = 0; i < lane_count(a->type); i++) {
        Id pointer = pointer_to_shared(e, a, held, i);
        if (a->stored)
            store_lane(e, pointer, held, a->stored, i);
        else
            lanes[i] = (struct lane){.holder = load_at(e, held, pointer)};
    }
    return a->stored ? (struct number){0} : gather_lanes(e, held.type, lanes, lane_count(a->type));
}

void store_lanes(struct emitter *e, Code chain, struct number row, Value value, unsigned first)
{
    if (LLVMTypeOf(value) == row.type) {
        Id pointer = pointer_into(e, SpvStorageClassOutput, row, chain);
        emit_statement(e, SpvOpStore, WORDS(pointer, value_with_sign(e, value, row.is_signed)));
        return;
    }
    row.type = scalar_of(row.type);
    PUSH(e->arena, chain, 0);
    for (unsigned i = 0; i < lane_count(LLVMTypeOf(value)); i++) {
        chain.at[chain.count - 1] = spv_word(e->module, first + i);
        store_lane(e, pointer_into(e, SpvStorageClassOutput, row, chain), row, value, i);
    }
}

static void store_row(struct emitter *e, const struct stage_access *a)
{
    const struct element *owner = owner_of_variable(e, a->element);
    struct number row = number_in(owner, row_type(e, owner));
    Code chain = chain_to_row(e, a);
    if (row.type != e->pass->i1) {
        store_lanes(e, chain, row, a->stored, a->first_lane);
        return;
    }
    Id truth = emit_pure(e, SpvOpINotEqual, type_of(e, row.type),
                         WORDS(value_of(e, a->stored), spv_word(e->module, 0)));
    emit_statement(e, SpvOpStore, WORDS(pointer_into(e, SpvStorageClassOutput, row, chain), truth));
}

static Id load_row(struct emitter *e, const struct stage_access *a, struct result *result)
{
    if (a->element->semantic == SV_OUTPUT_POINT_ID)
        return own_control_point(e);
    /* A culled primitive has no pixels. */
    if (a->element->semantic == SV_CULL_PRIMITIVE)
        return spv_word(e->module, 0);
    struct number row = number_in(a->element, row_type(e, a->element));
    row = load_at(e, row, pointer_into(e, class_of(a->element), row, chain_to_row(e, a)));
    if (row.type == e->pass->i1)
        return emit_pure(e, SpvOpSelect, spv_word_type(e->module),
                         WORDS(row.id, spv_word(e->module, 1), spv_word(e->module, 0)));
    *(row.type == a->type ? &result->number : &result->holder) = row;
    return 0;
}

Id emit_stage_access(struct emitter *e, Value call)
{
    const struct stage_access a = stage_access(&e->stage->signature, call);
    if (shares_array(a.element))
        result_of(e, call)->number = access_shared(e, &a);
    else if (!a.stored)
        return load_row(e, &a, result_of(e, call));
    else if (!is_always_zero(e, a.element))
        store_row(e, &a);
    return 0;
}

Id emit_stream_call(struct emitter *e, Value call)
{
    SpvOp opcode = operation_of(call)->spirv.number;
    if (e->stage->properties.streams == 1) {
        emit_statement(e, opcode, NULL, 0);
        return 0;
    }
    spv_require(e->module, SpvCapabilityGeometryStreams);
    emit_statement(e, opcode == SpvOpEmitVertex ? SpvOpEmitStreamVertex : SpvOpEndStreamPrimitive,
                   WORDS(value_of(e, operand(call, 0))));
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

static struct number evaluate(struct emitter *e, Value call, Type row, Id pointer)
{
    const Id operands[] = {spv_glsl(e->module), operation_of(call)->spirv.number, pointer,
                           operand_count(call) > 1 ? place_in_pixel(e, operand(call, 1)) : 0};
    return (struct number){
        emit_pure(e, SpvOpExtInst, type_of(e, row), operands, 2 + operand_count(call)), row, false};
}

static struct number evaluate_shared(struct emitter *e, Value call, const struct stage_access *a)
{
    struct lane lanes[4];
    struct number held = number_in(a->element, scalar_of(a->type));
    for (unsigned i = 0; i < lane_count(a->type); i++) {
        Id pointer = pointer_to_shared(e, a, held, i);
        lanes[i] = (struct lane){.holder = evaluate(e, call, held.type, pointer)};
    }
    return gather_lanes(e, held.type, lanes, lane_count(a->type));
}

static struct number evaluate_input(struct emitter *e, Value call, Value load)
{
    if (!is_stage_access(load))
        return evaluate(e, call, LLVMTypeOf(load),
                        built_in_variable(e, constant_u32(operand(load, 0)), LLVMTypeOf(load),
                                          SpvStorageClassInput));
    struct stage_access input = stage_access(&e->stage->signature, load);
    if (shares_array(input.element))
        return evaluate_shared(e, call, &input);
    struct number row = number_in(input.element, input.type);
    input.vertex = is_shader_call(call, "stage.evaluate.vertex") ? operand(call, 1) : NULL;
    Id pointer = pointer_into(e, SpvStorageClassInput, row, chain_to_row(e, &input));
    return input.vertex ? load_at(e, row, pointer) : evaluate(e, call, row.type, pointer);
}

Id emit_interpolation(struct emitter *e, Value call)
{
    Value lane = operand(call, 0);
    Value load = input_behind(lane);
    struct number row = evaluate_input(e, call, load);
    result_of(e, call)->holder = row;
    result_of(e, call)->first_lane = lane == load ? 0 : constant_u32(operand(lane, 1));
    return 0;
}
