#include "model/system_values.h"

#include <strings.h>

/* The words of system_values.def. */
#define ANY_TYPE {NULL, ANY_SCALAR, 0}
#define BOOL {"bool", TRUTH_SCALAR, 1}
#define UINT {"uint", WORD_SCALAR, 1}
#define UINTS {"uints", WORD_SCALAR, 0}
#define FLOAT {"float", REAL_SCALAR, 1}
#define FLOAT3 {"float3", REAL_SCALAR, 3}
#define FLOAT4 {"float4", REAL_SCALAR, 4}
#define FLOATS {"floats", REAL_SCALAR, 0}

#define BUILT_IN(input_, output_, capability_)                                                     \
    .spirv.input = SpvBuiltIn##input_, .spirv.output = SpvBuiltIn##output_,                        \
    .spirv.capability = SpvCapability##capability_
#define BEFORE_GEOMETRY(capability) .spirv.early_capability = SpvCapability##capability
#define EXTENSION(name) .spirv.extension = name
#define MODE(name) .spirv.mode = SpvExecutionMode##name
#define ARRAY .spirv.is_array = true

#define AS(interpretation, set) .points[AS_##interpretation] = (set)
#define AT(point) (1 << point)

enum {
    EARLIER_VERTICES = AT(HULL_POINT_INPUT) | AT(DOMAIN_POINT_INPUT) | AT(GEOMETRY_VERTEX_INPUT),
    BETWEEN_STAGES = EARLIER_VERTICES | AT(VERTEX_OUTPUT) | AT(HULL_POINT_OUTPUT) |
                     AT(DOMAIN_OUTPUT) | AT(GEOMETRY_OUTPUT) | AT(PIXEL_INPUT),
    PATCHES = AT(PATCH_OUTPUT) | AT(DOMAIN_INPUT),
    GROUP_INPUTS = AT(COMPUTE_INPUT) | AT(MESH_INPUT) | AT(AMPLIFICATION_INPUT),
};

static const struct system_value values[SEMANTIC_COUNT] = {
    [USER_SEMANTIC] = {BUILT_IN(Max, Max, Shader),
                       AS(USER, AT(VERTEX_INPUT) | BETWEEN_STAGES | PATCHES |
                                    AT(MESH_VERTEX_OUTPUT) | AT(MESH_PRIMITIVE_OUTPUT))},
#define SYSTEM_VALUE(id, number, ...) [number] = {__VA_ARGS__},
#include "model/system_values.def"
};

static const struct point_row points[SIGNATURE_POINT_COUNT] = {
    [VERTEX_INPUT] = {"a vertex shader's input", false, .packing = ROW_BY_ROW},
    [VERTEX_OUTPUT] = {"a vertex shader's output", true, .packing = PER_VERTEX},
    [PATCH_INPUT] = {"a patch constant function's input", false, .packing = NOT_PACKED},
    [HULL_INPUT] = {"a hull shader's input", false, .packing = NOT_PACKED},
    [HULL_POINT_INPUT] = {"in a hull shader's input patch", false, .packing = PER_VERTEX, true,
                          HULL_INPUT},
    [HULL_POINT_OUTPUT] = {"a hull shader's output", true, .packing = PER_VERTEX, true},
    [PATCH_OUTPUT] = {"a patch constant", true, .packing = PER_PATCH},
    [DOMAIN_INPUT] = {"a domain shader's input", false, .packing = PER_PATCH},
    [DOMAIN_POINT_INPUT] = {"in a domain shader's input patch", false, .packing = PER_VERTEX, true,
                            DOMAIN_INPUT},
    [DOMAIN_OUTPUT] = {"a domain shader's output", true, .packing = PER_VERTEX},
    [GEOMETRY_VERTEX_INPUT] = {"in a geometry shader's input vertex", false, .packing = PER_VERTEX,
                               true, GEOMETRY_INPUT},
    [GEOMETRY_INPUT] = {"a geometry shader's input", false, .packing = NOT_PACKED},
    [GEOMETRY_OUTPUT] = {"a geometry shader's output", true, .packing = PER_VERTEX},
    [PIXEL_INPUT] = {"a pixel shader's input", false, .packing = PER_VERTEX},
    [PIXEL_OUTPUT] = {"a pixel shader's output", true, .packing = BY_TARGET},
    [COMPUTE_INPUT] = {"a compute shader's input", false, .packing = NOT_PACKED},
    [MESH_INPUT] = {"a mesh shader's input", false, .packing = NOT_PACKED},
    [MESH_VERTEX_OUTPUT] = {"in a mesh shader's vertex", true, .packing = PER_VERTEX, true},
    [MESH_PRIMITIVE_OUTPUT] = {"in a mesh shader's primitive", true, .packing = PER_VERTEX, true},
    [AMPLIFICATION_INPUT] = {"an amplification shader's input", false, .packing = NOT_PACKED},
};

const struct system_value *system_value(enum semantic semantic)
{
    return &values[semantic];
}

const struct point_row *point_row(enum signature_point point)
{
    return &points[point];
}

enum semantic semantic_named(const char *name)
{
    for (enum semantic semantic = USER_SEMANTIC + 1; semantic < SEMANTIC_COUNT; semantic++)
        if (strcasecmp(values[semantic].name, name) == 0)
            return semantic;
    return USER_SEMANTIC;
}

enum interpretation interpretation_at(enum semantic semantic, enum signature_point point)
{
    for (enum interpretation each = AS_USER; each < INTERPRETATION_COUNT; each++)
        if (values[semantic].points[each] & AT(point))
            return each;
    return NOT_ALLOWED;
}

/* A stage that reads an earlier one's vertices finds them as they were written. */
SpvBuiltIn built_in_at(enum semantic semantic, enum signature_point point)
{
    const struct spirv_built_in *form = &values[semantic].spirv;
    if (interpretation_at(semantic, point) <= AS_USER)
        return NO_BUILT_IN;
    return points[point].is_output || EARLIER_VERTICES & AT(point) ? form->output : form->input;
}
