/* Ray shaders: their built-ins, the variables of their ray data, and the calls that hand those on.
 */
#include "spirv/emit/rays.h"

#include "spirv/emit/descriptors.h"

static bool is_older(struct emitter *e)
{
    return has_older_rays(e->arena, e->pass->module);
}

SpvCapability ray_tracing_capability(struct emitter *e)
{
    return is_older(e) ? SpvCapabilityRayTracingNV : SpvCapabilityRayTracingKHR;
}

Id whole_ray_type(struct emitter *e, Value call)
{
    unsigned lanes = operation_of(call)->variant;
    Type scalar = LLVMTypeOf(call);
    if (lanes == TRANSFORM_LANES)
        return matrix_type(e, LLVMVectorType(scalar, TRANSFORM_ROWS), lanes / TRANSFORM_ROWS);
    return type_of(e, sequence_of(scalar, lanes));
}

Id lane_of_ray_value(struct emitter *e, Value call, Id whole)
{
    unsigned lanes = operation_of(call)->variant;
    struct result *result = result_of(e, call);
    if (lanes == 1)
        return whole;
    result->first_lane = ray_lane_of(call);
    if (lanes == TRANSFORM_LANES)
        result->matrix = (struct matrix){whole, LLVMVectorType(LLVMTypeOf(call), TRANSFORM_ROWS),
                                         lanes / TRANSFORM_ROWS};
    else
        result->holder = (struct number){whole, LLVMVectorType(LLVMTypeOf(call), lanes), false};
    return 0;
}

Id emit_ray_value(struct emitter *e, Value call)
{
    SpvBuiltIn name = operation_of(call)->spirv.number;
    bool has_hit = ray_parameter_kind(stage_of(e->function), 1) == HIT_ATTRIBUTES;
    if (name == SpvBuiltInRayTmaxKHR && has_hit && is_older(e))
        name = SpvBuiltInHitTNV;
    if (name == SpvBuiltInRayGeometryIndexKHR)
        spv_require(e->module, SpvCapabilityRayTracingKHR);
    return lane_of_ray_value(e, call, load_built_in(e, name, whole_ray_type(e, call)));
}

/* The contents may be null. */
static Id data_type(struct emitter *e, Type type, const struct contents *c)
{
    if (!is_aggregate(type))
        return spv_number_type(e->module, type, c && c->is_signed && scalar_bits(type) > 1);
    if (c && c->kind == HOLDS_MATRIX)
        return matrix_type(e, member_type(type, 0), c->count);
    if (is_array(type))
        return spv_array_type(e->module, data_type(e, member_type(type, 0), c ? c->element : NULL),
                              (uint32_t)member_count(type));
    Id *members = NEW(e->arena, Id, member_count(type) + 1);
    for (unsigned i = 0; i < member_count(type); i++)
        members[i] = data_type(e, member_type(type, i), c ? c->members.at[i].contents : NULL);
    return spv_type(e->module, SpvOpTypeStruct, members, member_count(type));
}

struct data_variable {
    Id id;
    SpvStorageClass class;
};

static struct data_variable variable_of(struct emitter *e, struct ray_data data)
{
    static const SpvStorageClass classes[][2] = {
        [RAY_PAYLOAD] = {SpvStorageClassRayPayloadKHR, SpvStorageClassIncomingRayPayloadKHR},
        [HIT_ATTRIBUTES] = {SpvStorageClassHitAttributeKHR, SpvStorageClassHitAttributeKHR},
        [CALLABLE_DATA] = {SpvStorageClassCallableDataKHR, SpvStorageClassIncomingCallableDataKHR}};
    struct pass *p = e->pass;
    struct ray_parameters parameters = ray_parameters_of(e->arena, e->function);
    bool is_given = is_ray_parameter(&parameters, data.position);
    const void *key = node_of(
        p, LIST(string_node(p, RAY_DATA_METADATA), u32(p, data.position), u32(p, is_given)));
    SpvStorageClass class = classes[data.kind][is_given];
    Id id = known_variable(e, key, class);
    if (!id)
        id = new_global_variable(e, key, class,
                                 data_type(e, data.type, ray_data_contents(e->arena, data)), 0,
                                 ray_data_word(data.kind));
    return (struct data_variable){id, class};
}

/* A shader's payload must have its caller's type even if it is never touched. */
void declare_ray_parameters(struct emitter *e)
{
    struct ray_parameters parameters = ray_parameters_of(e->arena, e->function);
    if (parameters.at[0].kind)
        variable_of(e, parameters.at[0]);
}

static Id emit_data_access(struct emitter *e, Value call)
{
    struct ray_member member = ray_member_of(e->arena, call);
    struct data_variable variable = variable_of(e, ray_data_of(e->arena, call));
    bool has_sign = is_signed_member(ray_data_of(e->arena, call), &member);
    Id type = spv_number_type(e->module, member.type, has_sign);
    Code chain = {0};
    PUSH(e->arena, chain, variable.id);
    EACH (index, member.indices)
        PUSH(e->arena, chain, value_of(e, *index));
    Id pointer = emit_pure(e, SpvOpAccessChain, spv_pointer_type(e->module, variable.class, type),
                           chain.at, chain.count);
    if (member.stored)
        emit_statement(e, SpvOpStore, WORDS(pointer, value_with_sign(e, member.stored, has_sign)));
    else
        result_of(e, call)->number =
            (struct number){emit_shared_load(e, type, pointer, false), member.type, has_sign};
    return 0;
}

/* The older instructions name a variable by its location. Each class counts those from 0. */
static Id location_of(struct emitter *e, struct data_variable variable, enum ray_data_kind kind)
{
    struct pass *p = e->pass;
    const void *counter = node_of(p, LIST(string_node(p, ray_data_word(kind))));
    const void *key = node_of(p, LIST((Value)counter, u32(p, variable.id)));
    size_t location = 0;
    if (!map_get_number(&e->globals, key, &location)) {
        if (!map_get_number(&e->globals, counter, &location))
            location = 0;
        map_put_number(e->arena, &e->globals, counter, location + 1);
        map_put_number(e->arena, &e->globals, key, location);
        spv_decorate(e->module, WORDS(variable.id, SpvDecorationLocation, (uint32_t)location));
    }
    return spv_word(e->module, (uint32_t)location);
}

static Id emit_handing_on(struct emitter *e, Value call, SpvOp opcode)
{
    struct ray_data data = ray_data_of(e->arena, call);
    struct data_variable variable = variable_of(e, data);
    Code operands = {0};
    for (unsigned i = 0; i + 1 < operand_count(call); i++) {
        Value given = operand(call, i);
        Id id = is_handle(LLVMTypeOf(given)) ? load_descriptor(e, use_whole_descriptor(e, given))
                                             : value_of(e, given);
        PUSH(e->arena, operands, id);
    }
    if (data.kind == HIT_ATTRIBUTES) {
        e->writes++;
        return emit(e, opcode, type_of(e, LLVMTypeOf(call)), operands.at, operands.count);
    }
    PUSH(e->arena, operands, is_older(e) ? location_of(e, variable, data.kind) : variable.id);
    emit_statement(e, opcode, operands.at, operands.count);
    return 0;
}

static SpvOp opcode_for(struct emitter *e, Value call)
{
    static const struct {
        SpvOp newer, older;
    } pairs[] = {{SpvOpTraceRayKHR, SpvOpTraceNV},
                 {SpvOpExecuteCallableKHR, SpvOpExecuteCallableNV},
                 {SpvOpIgnoreIntersectionKHR, SpvOpIgnoreIntersectionNV},
                 {SpvOpTerminateRayKHR, SpvOpTerminateRayNV}};
    SpvOp opcode = operation_of(call)->spirv.number;
    EACH_ROW (pair, pairs)
        if (pair->newer == opcode && is_older(e))
            return pair->older;
    return opcode;
}

Id emit_ray_step(struct emitter *e, Value call)
{
    SpvOp opcode = opcode_for(e, call);
    if (opcode == SpvOpLoad || opcode == SpvOpStore)
        return emit_data_access(e, call);
    if (!ends_hit_shader(call))
        return emit_handing_on(e, call, opcode);
    emit_statement(e, opcode, NULL, 0);
    if (is_older(e)) /* Those do not end their block. */
        emit_statement(e, SpvOpReturn, NULL, 0);
    return 0;
}
