#include "model/handle_type.h"

#include "support/text.h"

#include "model/image_formats.h"

typedef const char *decoder(Type, const unsigned *numbers, struct handle_type *);

static const char *check_texel(const struct handle_type *type)
{
    if (!component_type_of(type) || lane_count(type->contents) > 4)
        return "a texel must be one to four integers or floats of 16, 32 or 64 bits";
    return NULL;
}

static void decode_access(const unsigned *numbers, struct handle_type *out)
{
    out->class = numbers[0] ? CLASS_UAV : CLASS_SRV;
    out->is_rov = numbers[0] && numbers[1];
    out->is_signed = numbers[2];
}

static const char *decode_elements(Type element, struct handle_type *out)
{
    bool is_bytes = is_void(element) || (!is_vector(element) && integer_width(element) == 8);
    out->contents = element;
    out->kind = is_bytes ? KIND_RAW_BUFFER : KIND_STRUCTURED_BUFFER;
    return is_bytes || LLVMTypeIsSized(element) ? NULL : "its element has no size";
}

static const char *typed_buffer(Type element, const unsigned *numbers, struct handle_type *out)
{
    *out = (struct handle_type){.kind = KIND_TYPED_BUFFER, .contents = element};
    decode_access(numbers, out);
    return check_texel(out);
}

static const char *raw_buffer(Type element, const unsigned *numbers, struct handle_type *out)
{
    decode_access(numbers, out);
    return decode_elements(element, out);
}

static const char *texture(Type element, const unsigned *numbers, struct handle_type *out)
{
    *out = (struct handle_type){.kind = numbers[3], .contents = element};
    decode_access(numbers, out);
    if (!is_typed(out->kind) || out->kind == KIND_TYPED_BUFFER || is_multisampled(out->kind))
        return "its last parameter is not the kind of a single-sampled texture";
    return check_texel(out);
}

static const char *ms_texture(Type element, const unsigned *numbers, struct handle_type *out)
{
    *out = (struct handle_type){.kind = numbers[3], .contents = element, .variant = numbers[1]};
    decode_access(numbers, out);
    out->is_rov = false;
    return is_multisampled(out->kind) ? check_texel(out) : "its last parameter must be 3 or 8";
}

static const char *feedback_texture(Type none, const unsigned *numbers, struct handle_type *out)
{
    *out = (struct handle_type){CLASS_UAV, numbers[1], none, .variant = numbers[0]};
    return out->variant <= 1 && is_feedback(out->kind)
               ? NULL
               : "it takes a feedback type of 0 or 1, then a kind of 17 or 18";
}

static const char *sampler(Type none, const unsigned *numbers, struct handle_type *out)
{
    *out = (struct handle_type){CLASS_SAMPLER, KIND_SAMPLER, none, .variant = numbers[0]};
    return out->variant <= 2 ? NULL : "the sampler type must be 0, 1 or 2";
}

static const char *acceleration_structure(Type none, const unsigned *numbers,
                                          struct handle_type *out)
{
    (void)numbers;
    *out = (struct handle_type){CLASS_SRV, KIND_ACCELERATION_STRUCTURE, .contents = none};
    return NULL;
}

static const char *cbuffer(Type contents, const unsigned *numbers, struct handle_type *out)
{
    (void)numbers;
    *out = (struct handle_type){CLASS_CBUFFER, KIND_CBUFFER, .contents = contents};
    if (is_target_type(contents, "dx.Layout") || is_target_type(contents, "spirv.Layout"))
        return NULL;
    return LLVMTypeIsSized(contents) ? NULL : "its contents have no size";
}

static const char *vulkan_buffer(Type contents, const unsigned *numbers, struct handle_type *out)
{
    if (numbers[0] == SpvStorageClassUniform)
        return cbuffer(contents, numbers, out);
    if (numbers[0] != SpvStorageClassStorageBuffer)
        return "the storage class must be 2 (Uniform) or 12 (StorageBuffer)";
    out->class = numbers[1] ? CLASS_UAV : CLASS_SRV;
    bool is_runtime_array = is_array(contents) && !member_count(contents);
    return decode_elements(is_runtime_array ? member_type(contents, 0) : contents, out);
}

static const char *vulkan_image(Type scalar, const unsigned *numbers, struct handle_type *out)
{
    /* By dimension, then arrayed, then multisampled. */
    static const enum resource_kind kinds[][2][2] = {
        [SpvDim1D] = {{KIND_TEXTURE_1D}, {KIND_TEXTURE_1D_ARRAY}},
        [SpvDim2D] = {{KIND_TEXTURE_2D, KIND_TEXTURE_2D_MS},
                      {KIND_TEXTURE_2D_ARRAY, KIND_TEXTURE_2D_MS_ARRAY}},
        [SpvDim3D] = {{KIND_TEXTURE_3D}},
        [SpvDimCube] = {{KIND_TEXTURE_CUBE}, {KIND_TEXTURE_CUBE_ARRAY}},
        [SpvDimBuffer] = {{KIND_TYPED_BUFFER}},
        [SpvDimSubpassData] = {{KIND_TEXTURE_2D, KIND_TEXTURE_2D_MS}},
    };
    if (numbers[0] >= COUNT(kinds) || numbers[1] > 2 || numbers[2] > 1 || numbers[3] > 1 ||
        !kinds[numbers[0]][numbers[2]][numbers[3]])
        return "Vulkan has no image of this shape";
    if (numbers[4] != 1 && numbers[4] != 2)
        return "its Sampled parameter must be 1 or 2";
    if (numbers[5] > SpvImageFormatR64i || is_vector(scalar))
        return "it needs a scalar sampled type and a known image format";
    if (!format_holds(numbers[5], scalar))
        return "its image format does not hold its sampled type";
    *out = (struct handle_type){numbers[4] == 2 && numbers[0] != SpvDimSubpassData ? CLASS_UAV
                                                                                   : CLASS_SRV,
                                kinds[numbers[0]][numbers[2]][numbers[3]], .contents = scalar};
    return check_texel(out);
}

static const char *signed_image(Type scalar, const unsigned *numbers, struct handle_type *out)
{
    const char *problem = vulkan_image(scalar, numbers, out);
    out->is_signed = true;
    return problem;
}

static const char *sampled_image(Type scalar, const unsigned *numbers, struct handle_type *out)
{
    const char *problem = vulkan_image(scalar, numbers, out);
    out->is_combined = true;
    return problem;
}

static const char *signed_sampled_image(Type scalar, const unsigned *numbers,
                                        struct handle_type *out)
{
    const char *problem = sampled_image(scalar, numbers, out);
    out->is_signed = true;
    return problem;
}

enum { MAX_NUMBERS = 7 };

static const struct {
    const char *name;
    unsigned types, fewest_numbers, most_numbers;
    decoder *decode;
} handle_types[] = {
    {"dx.RawBuffer", 1, 2, 3, raw_buffer},
    {"dx.TypedBuffer", 1, 3, 3, typed_buffer},
    {"dx.CBuffer", 1, 0, 1, cbuffer},
    {"dx.Texture", 1, 4, 4, texture},
    {"dx.MSTexture", 1, 4, 4, ms_texture},
    {"dx.FeedbackTexture", 0, 2, 2, feedback_texture},
    {"dx.Sampler", 0, 1, 1, sampler},
    {"dx.RTAccelerationStructure", 0, 0, 0, acceleration_structure},
    {"spirv.VulkanBuffer", 1, 2, 2, vulkan_buffer},
    {"spirv.Image", 1, 6, MAX_NUMBERS, vulkan_image},
    {"spirv.SampledImage", 1, 6, MAX_NUMBERS, sampled_image},
    {"spirv.SignedSampledImage", 1, 6, MAX_NUMBERS, signed_sampled_image},
    {"spirv.SignedImage", 1, 6, MAX_NUMBERS, signed_image},
    {"spirv.Sampler", 0, 0, 0, sampler},
    {"spirv.AccelerationStructure", 0, 0, 0, acceleration_structure},
};

bool is_handle(Type type)
{
    if (is_kind(type, LLVMTargetExtTypeKind))
        EACH_ROW (row, handle_types)
            if (is_target_type(type, row->name))
                return true;
    return false;
}

const char *decode_handle_type(Type type, struct handle_type *out)
{
    *out = (struct handle_type){0};
    EACH_ROW (row, handle_types) {
        if (!is_target_type(type, row->name))
            continue;
        unsigned numbers[MAX_NUMBERS] = {0};
        unsigned count = LLVMGetTargetExtTypeNumIntParams(type);
        if (LLVMGetTargetExtTypeNumTypeParams(type) != row->types || count < row->fewest_numbers ||
            count > row->most_numbers)
            return "it has the wrong number of parameters";
        for (unsigned i = 0; i < count; i++)
            numbers[i] = LLVMGetTargetExtTypeIntParam(type, i);
        return row->decode(row->types ? LLVMGetTargetExtTypeTypeParam(type, 0) : NULL, numbers,
                           out);
    }
    return "it is not a known handle type";
}

struct handle_type type_of_handle(Value handle)
{
    struct handle_type type;
    return decode_handle_type(LLVMTypeOf(handle), &type) ? (struct handle_type){0} : type;
}

bool is_typed(enum resource_kind kind)
{
    return kind >= KIND_TEXTURE_1D && kind <= KIND_TYPED_BUFFER;
}

bool is_multisampled(enum resource_kind kind)
{
    return kind == KIND_TEXTURE_2D_MS || kind == KIND_TEXTURE_2D_MS_ARRAY;
}

bool is_feedback(enum resource_kind kind)
{
    return kind == KIND_FEEDBACK_TEXTURE_2D || kind == KIND_FEEDBACK_TEXTURE_2D_ARRAY;
}

bool is_opaque(enum resource_kind kind)
{
    return kind == KIND_SAMPLER || kind == KIND_ACCELERATION_STRUCTURE;
}

enum component_type component_type_of(const struct handle_type *type)
{
    unsigned bits = scalar_bits(type->contents);
    if (bits != 16 && bits != 32 && bits != 64)
        return COMPONENT_INVALID;
    if (is_float(type->contents) && (type->is_snorm || type->is_unorm))
        return COMPONENT_SNORM_F16 + bits / 32 * 2 + type->is_unorm;
    if (is_float(type->contents))
        return COMPONENT_F16 + bits / 32;
    return COMPONENT_I16 + bits / 32 * 2 + !type->is_signed;
}

const char *class_name(enum resource_class class)
{
    static const char *const names[] = {"SRV", "UAV", "CBuffer", "Sampler"};
    return names[class];
}

char register_letter(enum resource_class class)
{
    return "tubs"[class];
}

const char *kind_name(enum resource_kind kind)
{
    static const char *const names[] = {
        [KIND_TEXTURE_1D] = "Texture1D",
        [KIND_TEXTURE_2D] = "Texture2D",
        [KIND_TEXTURE_2D_MS] = "Texture2DMS",
        [KIND_TEXTURE_3D] = "Texture3D",
        [KIND_TEXTURE_CUBE] = "TextureCube",
        [KIND_TEXTURE_1D_ARRAY] = "Texture1DArray",
        [KIND_TEXTURE_2D_ARRAY] = "Texture2DArray",
        [KIND_TEXTURE_2D_MS_ARRAY] = "Texture2DMSArray",
        [KIND_TEXTURE_CUBE_ARRAY] = "TextureCubeArray",
        [KIND_TYPED_BUFFER] = "TypedBuffer",
        [KIND_RAW_BUFFER] = "RawBuffer",
        [KIND_STRUCTURED_BUFFER] = "StructuredBuffer",
        [KIND_CBUFFER] = "CBuffer",
        [KIND_SAMPLER] = "Sampler",
        [KIND_ACCELERATION_STRUCTURE] = "RTAccelerationStructure",
        [KIND_FEEDBACK_TEXTURE_2D] = "FeedbackTexture2D",
        [KIND_FEEDBACK_TEXTURE_2D_ARRAY] = "FeedbackTexture2DArray",
    };
    return kind < COUNT(names) && names[kind] ? names[kind] : "resource of an unknown kind";
}

const char *component_name(enum component_type type)
{
    static const char *const names[] = {
        "invalid",   "i1",        "i16",       "u16",       "i32",      "u32",
        "i64",       "u64",       "f16",       "f32",       "f64",      "snorm_f16",
        "unorm_f16", "snorm_f32", "unorm_f32", "snorm_f64", "unorm_f64"};
    return names[type < COUNT(names) ? type : COMPONENT_INVALID];
}

const char *variant_name(const struct handle_type *type)
{
    static const char *const samplers[] = {"Default", "Comparison", "Mono"};
    static const char *const feedback[] = {"MinMip", "MipRegionUsed"};
    return (type->kind == KIND_SAMPLER ? samplers : feedback)[type->variant];
}
