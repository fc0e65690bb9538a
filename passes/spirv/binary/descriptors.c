#include "spirv/binary/descriptors.h"

#define INDEXING(name)                                                                             \
    SpvCapability##name##ArrayDynamicIndexing, SpvCapability##name##ArrayNonUniformIndexing

static const struct {
    SpvStorageClass class;
    SpvCapability dynamic, non_uniform;
} kinds[] = {
    [SAMPLER] = {SpvStorageClassUniformConstant, INDEXING(SampledImage)},
    [SAMPLED_IMAGE] = {SpvStorageClassUniformConstant, INDEXING(SampledImage)},
    [STORAGE_IMAGE] = {SpvStorageClassUniformConstant, INDEXING(StorageImage)},
    [UNIFORM_TEXEL_BUFFER] = {SpvStorageClassUniformConstant, INDEXING(UniformTexelBuffer)},
    [STORAGE_TEXEL_BUFFER] = {SpvStorageClassUniformConstant, INDEXING(StorageTexelBuffer)},
    [UNIFORM_BUFFER] = {SpvStorageClassUniform, INDEXING(UniformBuffer)},
    [STORAGE_BUFFER] = {SpvStorageClassStorageBuffer, INDEXING(StorageBuffer)},
    [PUSH_CONSTANTS] = {.class = SpvStorageClassPushConstant},
};

bool is_buffer(const struct descriptor *d)
{
    return d->kind >= UNIFORM_BUFFER;
}

static bool is_extended_format(SpvImageFormat format)
{
    return (format > SpvImageFormatRgba8Snorm && format < SpvImageFormatRgba32i) ||
           (format > SpvImageFormatR32i && format < SpvImageFormatRgba32ui) ||
           (format > SpvImageFormatR32ui && format < SpvImageFormatR64ui);
}

static void require_image(struct spv_module *m, const struct descriptor *d)
{
    const uint32_t *image = d->image;
    if (image[IMAGE_DIMENSION] == SpvDim1D)
        spv_require(m, d->is_writable ? SpvCapabilityImage1D : SpvCapabilitySampled1D);
    if (image[IMAGE_DIMENSION] == SpvDimBuffer)
        spv_require(m, d->is_writable ? SpvCapabilityImageBuffer : SpvCapabilitySampledBuffer);
    if (image[IMAGE_DIMENSION] == SpvDimCube && image[IMAGE_ARRAYED])
        spv_require(m,
                    d->is_writable ? SpvCapabilityImageCubeArray : SpvCapabilitySampledCubeArray);
    if (image[IMAGE_MULTISAMPLED] && d->is_writable)
        spv_require(m, SpvCapabilityStorageImageMultisample);
    if (image[IMAGE_MULTISAMPLED] && d->is_writable && image[IMAGE_ARRAYED])
        spv_require(m, SpvCapabilityImageMSArray);
    if (is_extended_format(image[IMAGE_FORMAT]))
        spv_require(m, SpvCapabilityStorageImageExtendedFormats);
    if (scalar_bits(d->element) == 64)
        spv_require(m, SpvCapabilityInt64ImageEXT);
}

Id image_type(struct spv_module *m, const struct descriptor *d)
{
    const uint32_t *image = d->image;
    return spv_type(m, SpvOpTypeImage,
                    WORDS(spv_number_type(m, d->element, d->is_signed), image[0], image[1],
                          image[2], image[3], image[4], image[5]));
}

static Id block_type(struct spv_module *m, const struct descriptor *d)
{
    Id element = spv_number_type(m, d->element, false);
    Id array = d->length ? spv_own_type(m, SpvOpTypeArray, WORDS(element, spv_word(m, d->length)))
                         : spv_own_type(m, SpvOpTypeRuntimeArray, &element, 1);
    Id block = spv_own_type(m, SpvOpTypeStruct, &array, 1);
    spv_decorate(m, WORDS(array, SpvDecorationArrayStride,
                          lane_count(d->element) * scalar_bits(d->element) / 8));
    spv_decorate(m, WORDS(block, SpvDecorationBlock));
    spv_add(m, ANNOTATIONS, SpvOpMemberDecorate, WORDS(block, 0, SpvDecorationOffset, 0));
    if (d->kind != STORAGE_BUFFER)
        return block;
    if (!d->is_writable)
        spv_add(m, ANNOTATIONS, SpvOpMemberDecorate, WORDS(block, 0, SpvDecorationNonWritable));
    if (scalar_bits(d->element) == 16)
        spv_require(m, SpvCapabilityStorageBuffer16BitAccess);
    if (!spv_version_is_at_least(m, 3))
        spv_require_extension(m, "SPV_KHR_storage_buffer_storage_class");
    return block;
}

static Id descriptor_type(struct spv_module *m, const struct descriptor *d)
{
    if (is_buffer(d))
        return block_type(m, d);
    if (d->kind == SAMPLER)
        return spv_type(m, SpvOpTypeSampler, NULL, 0);
    require_image(m, d);
    return d->has_sampler ? spv_type(m, SpvOpTypeSampledImage, WORDS(image_type(m, d)))
                          : image_type(m, d);
}

static void declare(struct spv_module *m, struct descriptor *d)
{
    Id type = d->type = descriptor_type(m, d);
    if (d->count > 1) {
        type = spv_type(m, SpvOpTypeArray, WORDS(type, spv_word(m, d->count)));
    } else if (!d->count) {
        type = spv_type(m, SpvOpTypeRuntimeArray, &type, 1);
        spv_require(m, SpvCapabilityRuntimeDescriptorArray);
    }
    d->variable = spv_variable(m, kinds[d->kind].class, type, d->name);
    if (d->kind == PUSH_CONSTANTS)
        return;
    spv_decorate(m, WORDS(d->variable, SpvDecorationDescriptorSet, d->set));
    spv_decorate(m, WORDS(d->variable, SpvDecorationBinding, d->binding));
    if (d->is_coherent)
        spv_decorate(m, WORDS(d->variable, SpvDecorationCoherent));
    if (d->is_aliased)
        spv_decorate(m, WORDS(d->variable, SpvDecorationAliased));
}

Id derived_from_descriptor(struct spv_module *m, unsigned indexing, Id id)
{
    if (indexing & NON_UNIFORM_INDEX)
        spv_decorate(m, WORDS(id, SpvDecorationNonUniform));
    return id;
}

static Id checked_index(struct spv_module *m, struct descriptor_use use)
{
    if (use.indexing & DYNAMIC_INDEX)
        spv_require(m, kinds[use.descriptor->kind].dynamic);
    if (!(use.indexing & NON_UNIFORM_INDEX))
        return use.index;
    spv_require(m, SpvCapabilityShaderNonUniform);
    spv_require(m, kinds[use.descriptor->kind].non_uniform);
    /* Some drivers look at the index. Its other uses may be uniform, so a copy is marked. */
    return use.indexing & DYNAMIC_INDEX
               ? derived_from_descriptor(
                     m, use.indexing, spv_emit(m, SpvOpCopyObject, spv_word_type(m), &use.index, 1))
               : use.index;
}

Id descriptor_pointer(struct spv_module *m, struct descriptor_use use, Id pointee, const Id *path,
                      size_t length)
{
    struct descriptor *d = use.descriptor;
    if (!d->variable)
        declare(m, d);
    VEC(Id) chain = {0};
    PUSH(m->arena, chain, d->variable);
    if (d->count != 1)
        PUSH(m->arena, chain, checked_index(m, use));
    if (length)
        PUSH(m->arena, chain, spv_word(m, 0));
    for (size_t i = 0; i < length; i++)
        PUSH(m->arena, chain, path[i]);
    if (chain.count == 1)
        return d->variable;
    Id type = spv_pointer_type(m, kinds[d->kind].class, length ? pointee : d->type);
    return derived_from_descriptor(m, use.indexing,
                                   spv_emit(m, SpvOpAccessChain, type, chain.at, chain.count));
}

Id load_descriptor(struct spv_module *m, struct descriptor_use use)
{
    Id pointer = descriptor_pointer(m, use, 0, NULL, 0);
    return derived_from_descriptor(m, use.indexing,
                                   spv_emit(m, SpvOpLoad, use.descriptor->type, &pointer, 1));
}
