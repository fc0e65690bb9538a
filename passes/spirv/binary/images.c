/* Texels and sizes. */
#include "spirv/binary/stand_ins.h"

Id image_of(const struct call *call)
{
    struct spv_module *m = call->module;
    const struct descriptor *d = call->stand_in->descriptor;
    Id loaded = load_descriptor(m, descriptor_used(call));
    if (!d->has_sampler)
        return loaded;
    return derived_from_descriptor(m, call->stand_in->indexing,
                                   spv_emit(m, SpvOpImage, image_type(m, d), &loaded, 1));
}

static bool has_levels(const struct descriptor *d)
{
    return d->kind == SAMPLED_IMAGE && !d->image[IMAGE_MULTISAMPLED];
}

Id texel_type(const struct call *call)
{
    const struct descriptor *d = call->stand_in->descriptor;
    return spv_number_type(call->module, LLVMVectorType(d->element, 4), d->is_signed);
}

Id read_image(const struct call *call, Id level_or_sample)
{
    struct spv_module *m = call->module;
    const struct descriptor *d = call->stand_in->descriptor;
    bool has_samples = d->image[IMAGE_MULTISAMPLED];
    const Id operands[] = {image_of(call), call->arguments[1],
                           has_samples ? SpvImageOperandsSampleMask : SpvImageOperandsLodMask,
                           level_or_sample ? level_or_sample : spv_word(m, 0)};
    if (d->is_writable && d->image[IMAGE_FORMAT] == SpvImageFormatUnknown)
        spv_require(m, SpvCapabilityStorageImageReadWithoutFormat);
    Id texel = spv_emit(m, d->is_writable ? SpvOpImageRead : SpvOpImageFetch, texel_type(call),
                        operands, has_levels(d) || has_samples ? 4 : 2);
    return spv_as_type(m, texel, texel_type(call), call->type);
}

Id expand_image_read(const struct call *call)
{
    return read_image(call, 0);
}

Id expand_image_write(const struct call *call)
{
    struct spv_module *m = call->module;
    if (call->stand_in->descriptor->image[IMAGE_FORMAT] == SpvImageFormatUnknown)
        spv_require(m, SpvCapabilityStorageImageWriteWithoutFormat);
    Id texel = spv_as_type(m, call->arguments[2], spv_number_type(m, operand_type(call, 2), false),
                           texel_type(call));
    spv_add(m, FUNCTIONS, SpvOpImageWrite, WORDS(image_of(call), call->arguments[1], texel));
    return 0;
}

static uint32_t size_lanes(const struct descriptor *d)
{
    static const uint32_t lanes[] = {
        [SpvDim1D] = 1, [SpvDim2D] = 2, [SpvDim3D] = 3, [SpvDimCube] = 2, [SpvDimBuffer] = 1};
    return lanes[d->image[IMAGE_DIMENSION]] + d->image[IMAGE_ARRAYED];
}

Id image_size(const struct call *call, Id image, Id level)
{
    struct spv_module *m = call->module;
    const struct descriptor *d = call->stand_in->descriptor;
    Id word = spv_word_type(m);
    spv_require(m, SpvCapabilityImageQuery);
    return spv_emit(m, has_levels(d) ? SpvOpImageQuerySizeLod : SpvOpImageQuerySize,
                    size_lanes(d) > 1 ? spv_type(m, SpvOpTypeVector, WORDS(word, size_lanes(d)))
                                      : word,
                    (const Id[]){image, level ? level : spv_word(m, 0)}, 1 + has_levels(d));
}

/* The first dimension only. */
Id expand_size_query(const struct call *call)
{
    struct spv_module *m = call->module;
    const struct descriptor *d = call->stand_in->descriptor;
    if (is_buffer(d))
        return spv_emit(m, SpvOpArrayLength, call->type,
                        WORDS(descriptor_pointer(m, descriptor_used(call), 0, NULL, 0), 0));
    Id size = image_size(call, image_of(call), 0);
    return size_lanes(d) > 1 ? spv_emit(m, SpvOpCompositeExtract, call->type, WORDS(size, 0))
                             : size;
}
