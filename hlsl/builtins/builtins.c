#include "hlsl/builtins/builtins.h"

#include <math.h>

const struct scalar_row scalar_rows[SCALAR_COUNT] = {
#define SCALAR(id, ...) {__VA_ARGS__},
#include "hlsl/builtins/scalars.def"
#undef SCALAR
};

static const struct object_row objects[] = {
#define OBJECT(name, argument, letter, kind, methods, ...)                                         \
    {name, argument, letter, kind, methods, .traits = __VA_ARGS__},
#include "hlsl/builtins/objects.def"
#undef OBJECT
};

static double inverse(double x)
{
    return 1 / x;
}

static double inverse_root(double x)
{
    return 1 / sqrt(x);
}

static double fraction(double x)
{
    return x - floor(x);
}

static double saturated(double x)
{
    return fmin(fmax(x, 0), 1);
}

const struct intrinsic intrinsics[] = {
#define METHOD(families, name, signature, scalars, ...)                                            \
    {families, name, signature, scalars, NULL, NO_CARGO},
#define FUNCTION(...) METHOD(0, __VA_ARGS__)
#define FOLDED(name, signature, scalars, lowering, word, fold)                                     \
    {0, name, signature, scalars, fold, NO_CARGO},
#define CARRIER(cargo, name, signature, scalars, ...) {0, name, signature, scalars, NULL, cargo},
#include "hlsl/builtins/intrinsics.def"
};

static const struct {
    const char *name;
    struct builtin meaning;
} others[] = {
    {"void", {.kind = VOID_TYPE}},
    {"vector", {.kind = VECTOR_TEMPLATE}},
    {"matrix", {.kind = MATRIX_TEMPLATE}},
    {"vk::BufferPointer", {VULKAN_TEMPLATE, .value = BUFFER_POINTER}},
    {"vk::SpirvType", {VULKAN_TEMPLATE, .value = SIZED_SPIRV_TYPE}},
    {"vk::SpirvOpaqueType", {VULKAN_TEMPLATE, .value = OPAQUE_SPIRV_TYPE}},
    {"vk::integral_constant", {VULKAN_TEMPLATE, .value = INTEGRAL_CONSTANT}},
    {"vk::Literal", {VULKAN_TEMPLATE, .value = SPIRV_LITERAL}},
    {"vk::ext_type", {VULKAN_TEMPLATE, .value = NUMBERED_SPIRV_TYPE}},
    {"vk::ext_result_id", {VULKAN_TEMPLATE, .value = SPIRV_RESULT}},
    {"ResourceDescriptorHeap", {.kind = DESCRIPTOR_HEAP}},
    {"SamplerDescriptorHeap", {.kind = DESCRIPTOR_HEAP}},
    {"RayDesc", {STRUCT_TYPE, .members = "float3 Origin float TMin float3 Direction float TMax"}},
    {"BuiltInTriangleIntersectionAttributes", {STRUCT_TYPE, .members = "float2 barycentrics"}},
    {"SAMPLER_FEEDBACK_MIN_MIP", {STRUCT_TYPE, .members = ""}},
    {"SAMPLER_FEEDBACK_MIP_REGION_USED", {STRUCT_TYPE, .members = ""}},
#define CONSTANT(name, number) {name, {UINT_CONSTANT, .value = number}},
#include "hlsl/builtins/constants.def"
};

static const struct {
    const char *name, *same_as;
    bool needs_16_bits;
} aliases[] = {
    {"dword", "uint", false},          {"int32_t", "int", false},
    {"uint32_t", "uint", false},       {"float32_t", "float", false},
    {"float64_t", "double", false},    {"sampler", "SamplerState", false},
    {"RAY_FLAG", "uint", false},       {"COMMITTED_STATUS", "uint", false},
    {"CANDIDATE_TYPE", "uint", false}, {"half", "float16_t", true},
};

static struct builtin *declare(struct session *s, Name name, struct builtin meaning)
{
    struct builtin *builtin = NEW(s->arena, struct builtin, 1);
    *builtin = meaning;
    name->builtin = builtin;
    return builtin;
}

bool is_promoted(enum scalar scalar)
{
    return scalar_rows[scalar].bits == 16 && after_prefix(scalar_rows[scalar].name, "min");
}

void declare_builtins(struct session *s)
{
    for (enum scalar i = 0; i < SCALAR_COUNT; i++)
        if (s->options->has_16_bit_types || !is_promoted(i))
            declare(s, name_for(s, scalar_rows[i].name),
                    (struct builtin){NUMERIC_TYPE, .scalar = i});
    EACH_ROW (row, objects)
        declare(s, name_for(s, row->name), (struct builtin){OBJECT_TYPE, .object = row});
    for (size_t i = 0; s->is_for_vulkan && i < COUNT(objects); i++)
        if (after_prefix(objects[i].name, "vk::"))
            name_for(s, after_prefix(objects[i].name, "vk::"))->builtin =
                name_for(s, objects[i].name)->builtin;
    EACH_ROW (row, others)
        name_for(s, row->name)->builtin = &row->meaning;
    EACH_ROW (row, aliases)
        if (!row->needs_16_bits || s->options->has_16_bit_types)
            declare(s, name_for(s, row->name), *name_for(s, row->same_as)->builtin);
    EACH_ROW (row, intrinsics) {
        Name name = name_for(s, row->name);
        struct builtin *builtin =
            name->builtin ? (struct builtin *)name->builtin : declare(s, name, (struct builtin){0});
        PUSH(s->arena, builtin->intrinsics, row);
    }
}

static unsigned dimension(char digit)
{
    return digit >= '1' && digit <= '4' ? (unsigned)(digit - '0') : 0;
}

/* Names such as `float3x4` are made when they are first met. */
const struct builtin *builtin_named(struct session *s, Name name)
{
    const char *end = name->text + name->length;
    if (name->builtin || name->length < 4 || !dimension(end[-1]))
        return name->builtin;
    unsigned rows = end[-2] == 'x' ? dimension(end[-3]) : 0;
    const struct builtin *base = intern(s, name->text, name->length - (rows ? 3 : 1))->builtin;
    if (!base || base->kind != NUMERIC_TYPE || base->columns)
        return NULL;
    struct builtin *shaped = declare(s, name, *base);
    shaped->rows = rows;
    shaped->columns = dimension(end[-1]);
    return shaped;
}

bool is_builtin_type(const struct builtin *builtin)
{
    return builtin && builtin->kind >= VOID_TYPE && builtin->kind <= STRUCT_TYPE;
}

bool is_builtin_template(const struct builtin *builtin)
{
    if (builtin && builtin->kind == OBJECT_TYPE)
        return builtin->object->argument || builtin->object->traits & TAKES_A_COUNT;
    return builtin && (builtin->kind == VECTOR_TEMPLATE || builtin->kind == MATRIX_TEMPLATE ||
                       builtin->kind == VULKAN_TEMPLATE);
}
