#include "model/ray_calls.h"

#include "model/contents.h"
#include "model/handle_type.h"
#include "model/operations.h"
#include "model/source.h"

enum { FORCES_TWO_STATES = 0x400 }; /* A flag for opacity micromaps. */

static const char *const handing_on[] = {[RAY_PAYLOAD] = "ray.trace",
                                         [HIT_ATTRIBUTES] = "ray.report.hit",
                                         [CALLABLE_DATA] = "ray.call.shader"};

bool is_ray_call(Value call)
{
    return after_prefix(shader_intrinsic(call), "ray.") && is_reserved_call(call);
}

bool ends_hit_shader(Value call)
{
    return is_shader_call(call, "ray.ignore.hit") || is_shader_call(call, "ray.accept.hit");
}

bool asks_for_place_in_wave(Value call)
{
    const struct operation *operation = operation_of(call);
    SpvBuiltIn name =
        operation && operation->spirv.kind == SPIRV_BUILT_IN ? operation->spirv.number : 0;
    return name == SpvBuiltInSubgroupLocalInvocationId || name == SpvBuiltInSubgroupSize ||
           (operation && operation->dxil.opcode == OP_WAVE_LANE_INDEX);
}

Value query_of(Value call)
{
    const char *name = after_prefix(shader_intrinsic(call), "ray.query.");
    if (!name || same_text(name, "allocate") || !is_reserved_call(call))
        return NULL;
    return operand(call, same_text(name, "trace"));
}

static bool accesses_data(Value call)
{
    return after_prefix(shader_intrinsic(call), "ray.data.");
}

static enum ray_data_kind kind_handed_on(Value call)
{
    for (enum ray_data_kind kind = RAY_PAYLOAD; kind < COUNT(handing_on); kind++)
        if (is_shader_call(call, handing_on[kind]))
            return kind;
    return NO_RAY_DATA;
}

struct ray_data ray_data_of(struct arena *arena, Value call)
{
    if (!is_ray_call(call) || (!accesses_data(call) && !kind_handed_on(call)))
        return (struct ray_data){0};
    Value position = operand(call, accesses_data(call) ? 0 : operand_count(call) - 1);
    return is_constant_int(position)
               ? ray_data_at(arena, LLVMGetGlobalParent(function_of(call)), constant_u32(position))
               : (struct ray_data){0};
}

bool hands_on(struct arena *arena, Value function, struct ray_data data)
{
    Values calls = calls_to(arena, LLVMGetGlobalParent(function), handing_on[data.kind]);
    EACH (call, calls)
        if (function_of(*call) == function && is_ray_call(*call) &&
            ray_data_of(arena, *call).position == data.position)
            return true;
    return false;
}

unsigned stages_handing_on(enum ray_data_kind kind)
{
    return operation_named(handing_on[kind])->stages;
}

static bool leads_into(Type type, Value index)
{
    if (LLVMTypeOf(index) != integer_type(type, 32))
        return false;
    if (!is_aggregate(type))
        return is_vector(type) && is_constant_int(index) && constant_u32(index) < lane_count(type);
    return is_constant_int(index) ? constant_u32(index) < member_count(type) : is_array(type);
}

struct ray_member ray_member_of(struct arena *arena, Value call)
{
    struct ray_data data = ray_data_of(arena, call);
    struct ray_member member = {data.type,
                                .stored = is_void(LLVMTypeOf(call)) ? operand(call, 1) : NULL};
    for (unsigned i = member.stored ? 2 : 1; i < operand_count(call); i++) {
        Value index = operand(call, i);
        if (!member.type || !leads_into(member.type, index))
            return (struct ray_member){0};
        unsigned position = is_kind(member.type, LLVMStructTypeKind) ? constant_u32(index) : 0;
        member.type =
            is_vector(member.type) ? scalar_of(member.type) : member_type(member.type, position);
        PUSH(arena, member.indices, index);
    }
    return member.type && !is_aggregate(member.type) ? member : (struct ray_member){0};
}

/* In an arena of its own, since each access reads all of the contents. */
bool is_signed_member(struct ray_data data, const struct ray_member *member)
{
    if (is_float(member->type) || scalar_bits(member->type) == 1)
        return false;
    struct arena *arena = arena_create();
    const struct contents *c = ray_data_contents(arena, data);
    for (const Value *index = member->indices.at; c && c->kind != HOLDS_NUMBERS; index++)
        c = c->element ? c->element : c->members.at[constant_u32(*index)].contents;
    bool is_signed = c && c->is_signed;
    arena_dispose(arena);
    return is_signed;
}

unsigned ray_lane_of(Value call)
{
    unsigned lanes = operation_of(call)->variant;
    unsigned last = operand_count(call) - 1;
    if (lanes == TRANSFORM_LANES)
        return constant_u32(operand(call, last)) * TRANSFORM_ROWS +
               constant_u32(operand(call, last - 1));
    return lanes > 1 ? constant_u32(operand(call, last)) : 0;
}

static bool is_below(Value index, unsigned limit)
{
    return is_constant_int(index) && constant_u32(index) < limit;
}

static bool names_a_lane(Value call)
{
    unsigned lanes = operation_of(call)->variant;
    unsigned last = operand_count(call) - 1;
    if (lanes == TRANSFORM_LANES)
        return is_below(operand(call, last - 1), TRANSFORM_ROWS) &&
               is_below(operand(call, last), TRANSFORM_LANES / TRANSFORM_ROWS);
    return lanes <= 1 || is_below(operand(call, last), lanes);
}

static const char *trace_problem(Value call)
{
    unsigned origin = (unsigned)position_in(operation_of(call)->types, T_FLOATS);
    Type vector = LLVMVectorType(LLVMTypeOf(operand(call, origin + 1)), 3);
    if (type_of_handle(operand(call, 0)).kind != KIND_ACCELERATION_STRUCTURE)
        return "a ray is traced through an acceleration structure, and no other resource";
    return LLVMTypeOf(operand(call, origin)) == vector &&
                   LLVMTypeOf(operand(call, origin + 2)) == vector
               ? NULL
               : "a ray's origin and direction are vectors of three floats";
}

static Type moved_type(struct arena *arena, Module module, Type member)
{
    if (scalar_bits(member) != 16 || !module_option(arena, module, MINIMUM_PRECISION))
        return member;
    return with_lanes_of(member, is_float(member)
                                     ? LLVMFloatTypeInContext(LLVMGetTypeContext(member))
                                     : integer_type(member, 32));
}

static const char *access_problem(struct arena *arena, Value call, struct ray_data data)
{
    Value function = function_of(call);
    struct ray_member member = ray_member_of(arena, call);
    struct ray_parameters parameters = ray_parameters_of(arena, function);
    if (!member.type || moved_type(arena, LLVMGetGlobalParent(function), member.type) !=
                            LLVMTypeOf(member.stored ? member.stored : call))
        return "these indices lead to no member of this type in the ray data";
    return member.stored && data.kind == HIT_ATTRIBUTES &&
                   is_ray_parameter(&parameters, data.position)
               ? "a hit shader cannot write to its attributes"
               : NULL;
}

static const char *data_problem(struct arena *arena, Value call)
{
    struct ray_data data = ray_data_of(arena, call);
    if (!data.kind)
        return "this needs the constant position of a node of !" RAY_DATA_METADATA
               " with a struct of numbers; see docs/rays.md";
    if (accesses_data(call))
        return access_problem(arena, call, data);
    return data.kind == kind_handed_on(call)
               ? NULL
               : "this hands on another kind of ray data than its node declares";
}

const char *ray_flags_problem(Value flags)
{
    return is_constant_int(flags) && constant_u32(flags) & FORCES_TWO_STATES
               ? "opacity micromaps need shader model 6.9, which is not supported"
               : NULL;
}

const char *ray_call_problem(struct arena *arena, Value call)
{
    if (!is_ray_call(call))
        return NULL;
    if (!names_a_lane(call))
        return "this takes a constant lane, or a constant row and column, within its value";
    if (is_shader_call(call, "ray.query.allocate"))
        return is_constant_int(operand(call, 0)) ? ray_flags_problem(operand(call, 0))
                                                 : "the flags of a ray query must be constant";
    if (query_of(call) && LLVMIsAConstant(query_of(call)))
        return "this uses a ray query that is never given one";
    const char *problem = operation_of(call)->usage ? trace_problem(call) : NULL;
    return !problem && (accesses_data(call) || kind_handed_on(call)) ? data_problem(arena, call)
                                                                     : problem;
}

const char *ray_entry_problem(struct arena *arena, Value function)
{
    static const char *const problems[] = {
        [NO_RAY_DATA] = "\"" RAY_PARAMETERS_ATTRIBUTE "\" lists more than this stage is given",
        [RAY_PAYLOAD] =
            "\"" RAY_PARAMETERS_ATTRIBUTE "\" must start with the position of a payload",
        [HIT_ATTRIBUTES] =
            "\"" RAY_PARAMETERS_ATTRIBUTE "\" must end with the position of attributes",
        [CALLABLE_DATA] = "\"" RAY_PARAMETERS_ATTRIBUTE "\" must be the position of callable data"};
    struct ray_parameters parameters = ray_parameters_of(arena, function);
    enum stage stage = is_entry_point(function) ? stage_of(function) : UNKNOWN_STAGE;
    for (unsigned i = 0; i < MAX_RAY_PARAMETERS; i++) {
        enum ray_data_kind wanted = ray_parameter_kind(stage, i);
        if (parameters.at[i].kind != wanted || (!wanted && i < parameters.count))
            return problems[wanted];
    }
    return NULL;
}
