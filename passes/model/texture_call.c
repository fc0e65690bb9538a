#include "model/texture_call.h"
#include "model/binding.h"

static Value operand_as(const struct operation *operation, Value call, enum value_type role)
{
    int position = position_in(operation->types, role);
    return position < 0 ? NULL : operand(call, (unsigned)position);
}

bool read_texture_call(Value call, struct texture_call *out)
{
    const struct operation *operation = operation_of(call);
    if (!operation || !operation->action)
        return false;
    bool feeds_back = operation->action == WRITE_FEEDBACK;
    *out = (struct texture_call){
        .operation = operation,
        .call = call,
        .feedback = feeds_back ? operand(call, 0) : NULL,
        .texture = operand(call, feeds_back),
        .sampler = operand_as(operation, call, T_SAMPLER),
        .coordinates = operand_as(operation, call, T_COORDINATES),
        .texel = operand_as(operation, call, T_TEXEL),
        .offset = operand_as(operation, call, T_OFFSET),
        .bias = operand_as(operation, call, T_BIAS),
        .level = operand_as(operation, call, T_LEVEL),
        .mip = operand_as(operation, call, T_MIP),
        .ddx = operand_as(operation, call, T_DDX),
        .ddy = operand_as(operation, call, T_DDY),
        .reference = operand_as(operation, call, T_REFERENCE),
        .clamp = operand_as(operation, call, T_CLAMP),
        .channel = operand_as(operation, call, T_CHANNEL),
        .value = operand_as(operation, call, T_VALUE),
    };
    if (out->sampler && LLVMIsAConstant(out->sampler) && type_of_handle(out->texture).is_combined)
        out->sampler = NULL;
    return true;
}

static bool is_for_multisampled(const struct texture_call *t)
{
    return position_in(t->operation->types, T_MS_TEXTURE) == 0;
}

bool is_texture(enum resource_kind kind)
{
    return is_typed(kind) && kind != KIND_TYPED_BUFFER;
}

bool is_cube(enum resource_kind kind)
{
    return kind == KIND_TEXTURE_CUBE || kind == KIND_TEXTURE_CUBE_ARRAY;
}

bool is_layered(enum resource_kind kind)
{
    return (kind >= KIND_TEXTURE_1D_ARRAY && kind <= KIND_TEXTURE_CUBE_ARRAY) ||
           kind == KIND_FEEDBACK_TEXTURE_2D_ARRAY;
}

unsigned axis_count(enum resource_kind kind)
{
    if (is_feedback(kind))
        return 2;
    if (kind == KIND_TEXTURE_1D || kind == KIND_TEXTURE_1D_ARRAY || !is_texture(kind))
        return 1;
    return kind == KIND_TEXTURE_3D || is_cube(kind) ? 3 : 2;
}

unsigned size_count(enum resource_kind kind)
{
    return axis_count(kind) - is_cube(kind) + is_layered(kind);
}

bool threads_form_quads(const unsigned threads[3])
{
    return threads[1] == 1 && threads[2] == 1 ? threads[0] % 4 == 0
                                              : threads[0] % 2 == 0 && threads[1] % 2 == 0;
}

bool read_offsets(Value offset, int out[3])
{
    for (unsigned i = 0; i < 3; i++) {
        bool is_there = offset && i < lane_count(LLVMTypeOf(offset));
        if (is_there && !LLVMIsAConstant(offset))
            return false;
        Value part = is_there ? offset : NULL;
        if (part && is_vector(LLVMTypeOf(part)))
            part = LLVMGetAggregateElement(offset, i);
        out[i] = part && is_constant_int(part) ? (int)constant_u32(part) : 0;
    }
    return true;
}

static bool has_lanes(Value value, unsigned count)
{
    return !value || lane_count(LLVMTypeOf(value)) == count;
}

static const char *kind_problem(const struct texture_call *t, const struct handle_type *type)
{
    enum texture_action action = t->operation->action;
    bool is_for_samples = is_for_multisampled(t);
    if (!is_texture(type->kind))
        return "is not a texture";
    if (is_for_samples != is_multisampled(type->kind) &&
        (action != QUERY_SIZE || t->mip || is_for_samples))
        return is_for_samples ? "is not multisampled"
                              : "is multisampled, so it can only be loaded from by sample";
    if (t->coordinates && type->class != CLASS_SRV)
        return "is writable, so it cannot be sampled";
    if (t->value && type->class != CLASS_UAV)
        return "is read-only";
    if (action == QUERY_SIZE && t->mip && type->class == CLASS_UAV)
        return "is writable, so it has no levels";
    if (t->texel && is_cube(type->kind))
        return "is a cube, so it can only be sampled";
    if (action == GATHER && axis_count(type->kind) - is_cube(type->kind) != 2)
        return "cannot be gathered from; that needs a 2D texture or a cube";
    if (t->reference && (type->kind == KIND_TEXTURE_3D || !is_float(type->contents)))
        return "cannot be compared with; that needs floats, and fewer than three dimensions";
    return action == SAMPLE && scalar_bits(type->contents) == 64
               ? "has 64 bits, so it cannot be sampled"
               : NULL;
}

static const char *shape_problem(const struct texture_call *t, const struct handle_type *type)
{
    enum texture_action action = t->operation->action;
    unsigned axes = axis_count(type->kind);
    unsigned all = axes + (is_layered(type->kind) && action != CALCULATE_LOD);
    Type data = LLVMTypeOf(t->value ? t->value : t->call);
    if (!has_lanes(t->coordinates, all) || !has_lanes(t->texel, all) || !has_lanes(t->ddx, axes) ||
        !has_lanes(t->ddy, axes) || (!is_cube(type->kind) && !has_lanes(t->offset, axes)))
        return "has another number of dimensions than the operands";
    if (action == WRITE_FEEDBACK)
        return NULL;
    if (action == QUERY_SIZE)
        return t->operation->variant == size_count(type->kind) && integer_width(data) == 32 &&
                       lane_count(data) ==
                           t->operation->variant + (t->mip || is_for_multisampled(t))
                   ? NULL
                   : "has another number of sizes than the result";
    if (action == CALCULATE_LOD)
        return is_among(data, OF_F32) && !is_vector(data)
                   ? NULL
                   : "has a level of detail that is one float";
    bool is_split = scalar_bits(type->contents) == 64 && integer_width(data) == 32;
    bool fits = t->reference ? is_float(data) && lane_count(data) == (action == GATHER ? 4 : 1)
                             : is_split || scalar_of(data) == scalar_of(type->contents);
    return fits ? NULL : "has texels of another type than the operation";
}

static const char *constant_problem(struct arena *arena, const struct texture_call *t,
                                    enum resource_kind kind)
{
    int offsets[3];
    int limit = t->operation->action == GATHER ? 32 : 8;
    if (t->channel && (!is_constant_int(t->channel) || constant_u32(t->channel) > 3))
        return "is gathered from with a channel that is not a constant from 0 to 3";
    if (!read_offsets(t->offset, offsets))
        return is_cube(kind) ? "is a cube, so it takes no offset" : NULL;
    EACH_ROW (offset, offsets) {
        if (*offset && is_cube(kind))
            return "is a cube, so it takes no offset";
        if (*offset < -limit || *offset >= limit)
            return format(arena, "is given the offset %d, but an offset must be from %d to %d",
                          *offset, -limit, limit - 1);
    }
    return NULL;
}

static const char *sampler_problem(const struct texture_call *t)
{
    enum { COMPARISON = 1 };
    struct handle_type sampler = type_of_handle(t->sampler);
    if (sampler.kind != KIND_SAMPLER)
        return "is not a sampler";
    /* Vulkan's samplers are all of one type. */
    if (is_target_type(LLVMTypeOf(t->sampler), "spirv.Sampler") ||
        t->operation->action == CALCULATE_LOD || (sampler.variant == COMPARISON) == !!t->reference)
        return NULL;
    return t->reference ? "cannot compare; use a SamplerComparisonState"
                        : "can only compare; use a SamplerState";
}

static const char *feedback_problem(const struct texture_call *t)
{
    enum resource_kind kind = type_of_handle(t->feedback).kind;
    if (!is_feedback(kind))
        return "is not a feedback texture";
    if (is_layered(kind))
        return type_of_handle(t->texture).kind == KIND_TEXTURE_2D_ARRAY
                   ? NULL
                   : "can only record the sampling of a Texture2DArray";
    return type_of_handle(t->texture).kind == KIND_TEXTURE_2D
               ? NULL
               : "can only record the sampling of a Texture2D";
}

const char *texture_call_problem(struct arena *arena, const struct texture_call *t)
{
    struct handle_type type = type_of_handle(t->texture);
    const char *problem = t->feedback ? feedback_problem(t) : NULL;
    if (problem)
        return format(arena, "resource %s %s", handle_label(arena, t->feedback), problem);
    problem = kind_problem(t, &type);
    problem = problem ? problem : shape_problem(t, &type);
    problem = problem ? problem : constant_problem(arena, t, type.kind);
    if (problem)
        return format(arena, "resource %s %s", handle_label(arena, t->texture), problem);
    problem = t->sampler ? sampler_problem(t) : NULL;
    return problem ? format(arena, "resource %s %s", handle_label(arena, t->sampler), problem)
                   : NULL;
}

Value texel_source(Value lane)
{
    Value call = LLVMIsAExtractElementInst(lane) ? operand(lane, 0) : lane;
    const struct operation *operation = operation_of(call);
    return operation && operation->usage == USE_READ && operation->action != CALCULATE_LOD ? call
                                                                                           : NULL;
}
