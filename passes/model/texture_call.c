#include "model/texture_call.h"
#include "model/binding.h"

#include <stddef.h>
#include <string.h>

static const struct texture_operation operations[] = {
    {"resource.sample", "sco", SAMPLE, true, 0},
    {"resource.sample.clamp", "scok", SAMPLE, true, 0},
    {"resource.samplebias", "scbo", SAMPLE, true, 0},
    {"resource.samplebias.clamp", "scbok", SAMPLE, true, 0},
    {"resource.samplegrad", "scxyo", SAMPLE, false, 0},
    {"resource.samplegrad.clamp", "scxyok", SAMPLE, false, 0},
    {"resource.samplelevel", "sclo", SAMPLE, false, 0},
    {"resource.samplecmp", "scro", SAMPLE, true, 0},
    {"resource.samplecmp.clamp", "scrok", SAMPLE, true, 0},
    {"resource.samplecmplevelzero", "scro", SAMPLE, false, 0},
    {"resource.gather", "scno", GATHER, false, 0},
    {"resource.gather.cmp", "scrno", GATHER, false, 0},
    {"resource.gather.cmp", "scro", GATHER, false, 0},
    {"resource.calculate.lod", "sc", CALCULATE_LOD, true, true},
    {"resource.calculate.lod.unclamped", "sc", CALCULATE_LOD, true, false},
    {"resource.load.level", "tmo", LOAD_TEXEL, false, 0},
    {"resource.load.ms", "tmo", LOAD_TEXEL, false, 0},
    {"resource.store.texture", "tv", STORE_TEXEL, false, 0},
    {"resource.getdimensions.xy", "", QUERY_SIZE, false, 2},
    {"resource.getdimensions.xyz", "", QUERY_SIZE, false, 3},
    {"resource.getdimensions.levels.x", "m", QUERY_SIZE, false, 1},
    {"resource.getdimensions.levels.xy", "m", QUERY_SIZE, false, 2},
    {"resource.getdimensions.levels.xyz", "m", QUERY_SIZE, false, 3},
    {"resource.getdimensions.ms.xy", "", QUERY_SIZE, false, 2},
    {"resource.getdimensions.ms.xyz", "", QUERY_SIZE, false, 3},
};

/* A sort is f or i for one `float` or `i32`, F or I for up to four, H for a handle, N for numbers.
 */
static const struct role {
    char letter, sort;
    size_t member;
} roles[] = {
#define ROLE(letter, sort, member) {letter, sort, offsetof(struct texture_call, member)}
    ROLE('s', 'H', sampler),   ROLE('c', 'F', coordinates), ROLE('t', 'I', texel),
    ROLE('o', 'I', offset),    ROLE('b', 'f', bias),        ROLE('l', 'f', level),
    ROLE('m', 'i', mip),       ROLE('x', 'F', ddx),         ROLE('y', 'F', ddy),
    ROLE('r', 'f', reference), ROLE('k', 'f', clamp),       ROLE('n', 'i', channel),
    ROLE('v', 'N', value),
};

static bool is_of_sort(Type type, char sort)
{
    if (sort == 'H')
        return is_handle(type);
    if (!scalar_bits(type) || lane_count(type) > (sort >= 'a' ? 1 : 4))
        return false;
    return sort == 'N' || type_letter(scalar_of(type)) == (sort | ('a' ^ 'A'));
}

static bool read_operands(Value call, const struct texture_operation *operation,
                          struct texture_call *out)
{
    if (operand_count(call) != 1 + strlen(operation->operands))
        return false;
    *out = (struct texture_call){operation, call, .texture = operand(call, 0)};
    bool fits = is_handle(LLVMTypeOf(out->texture)) &&
                (operation->action == STORE_TEXEL ? is_void(LLVMTypeOf(call))
                                                  : is_of_sort(LLVMTypeOf(call), 'N'));
    for (unsigned i = 0; operation->operands[i]; i++) {
        const struct role *role = roles;
        while (role->letter != operation->operands[i])
            role++;
        *(Value *)((char *)out + role->member) = operand(call, 1 + i);
        fits &= is_of_sort(LLVMTypeOf(operand(call, 1 + i)), role->sort);
    }
    return fits;
}

bool read_texture_call(Value call, struct texture_call *out)
{
    const char *name = shader_intrinsic(call);
    if (!after_prefix(name, "resource.") || !operand_count(call) || is_known_call(call))
        return false;
    EACH_ROW (operation, operations)
        if (same_text(operation->name, name) && read_operands(call, operation, out))
            return true;
    return false;
}

const char *texture_operation_in(const char *spelling)
{
    const char *longest = NULL;
    EACH_ROW (operation, operations) {
        const char *rest = after_prefix(spelling, operation->name);
        if (rest && strchr(".$", *rest) && (!longest || strlen(operation->name) > strlen(longest)))
            longest = operation->name;
    }
    return longest;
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
    return kind >= KIND_TEXTURE_1D_ARRAY && kind <= KIND_TEXTURE_CUBE_ARRAY;
}

unsigned axis_count(enum resource_kind kind)
{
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
        Value part = !is_there                       ? NULL
                     : is_vector(LLVMTypeOf(offset)) ? LLVMGetAggregateElement(offset, i)
                                                     : offset;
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
    bool is_for_samples = strstr(t->operation->name, ".ms");
    if (!is_texture(type->kind))
        return "is not a texture";
    if (is_for_samples != is_multisampled(type->kind) &&
        (action != QUERY_SIZE || t->mip || is_for_samples))
        return is_for_samples ? "is not multisampled"
                              : "is multisampled, so it can only be loaded from by sample";
    if (t->sampler && type->class != CLASS_SRV)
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
    if (action == QUERY_SIZE)
        return t->operation->variant == size_count(type->kind) && integer_width(data) == 32 &&
                       lane_count(data) ==
                           t->operation->variant + (t->mip || strstr(t->operation->name, ".ms"))
                   ? NULL
                   : "has another number of sizes than the result";
    if (action == CALCULATE_LOD)
        return is_of_sort(data, 'f') ? NULL : "has a level of detail that is one float";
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
        (sampler.variant == COMPARISON) == !!t->reference)
        return NULL;
    return t->reference ? "cannot compare; use a SamplerComparisonState"
                        : "can only compare; use a SamplerState";
}

const char *texture_call_problem(struct arena *arena, const struct texture_call *t)
{
    struct handle_type type = type_of_handle(t->texture);
    const char *problem = kind_problem(t, &type);
    problem = problem ? problem : shape_problem(t, &type);
    problem = problem ? problem : constant_problem(arena, t, type.kind);
    if (problem)
        return format(arena, "resource %s %s", handle_label(arena, t->texture), problem);
    problem = t->sampler ? sampler_problem(t) : NULL;
    return problem ? format(arena, "resource %s %s", handle_label(arena, t->sampler), problem)
                   : NULL;
}
