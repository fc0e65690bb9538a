#include "spirv/emit/descriptors.h"

#include "model/image_formats.h"
#include "model/ray_data.h"

#include "spirv/emit/image_types.h"
#include "spirv/legal/blocks.h"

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
    [INPUT_ATTACHMENT] = {SpvStorageClassUniformConstant, INDEXING(InputAttachment)},
    [UNIFORM_BUFFER] = {SpvStorageClassUniform, INDEXING(UniformBuffer)},
    [STORAGE_BUFFER] = {SpvStorageClassStorageBuffer, INDEXING(StorageBuffer)},
    [ACCELERATION_STRUCTURE] = {.class = SpvStorageClassUniformConstant},
    [PUSH_CONSTANTS] = {.class = SpvStorageClassPushConstant},
    [SHADER_RECORD] = {.class = SpvStorageClassShaderRecordBufferKHR},
};

static void require_image(struct spv_module *m, const struct descriptor *d)
{
    const uint32_t *image = d->image;
    if (image[IMAGE_DIMENSION] == SpvDim1D)
        spv_require(m, d->is_writable ? SpvCapabilityImage1D : SpvCapabilitySampled1D);
    if (image[IMAGE_DIMENSION] == SpvDimBuffer)
        spv_require(m, d->is_writable ? SpvCapabilityImageBuffer : SpvCapabilitySampledBuffer);
    if (image[IMAGE_DIMENSION] == SpvDimCube && image[IMAGE_ARRAYED] && d->is_writable)
        spv_require(m, SpvCapabilityImageCubeArray);
    if (image[IMAGE_MULTISAMPLED] && d->is_writable)
        spv_require(m, SpvCapabilityStorageImageMultisample);
    if (image[IMAGE_MULTISAMPLED] && d->is_writable && image[IMAGE_ARRAYED])
        spv_require(m, SpvCapabilityImageMSArray);
    if (d->kind == INPUT_ATTACHMENT)
        spv_require(m, SpvCapabilityInputAttachment);
    if (is_extended_format(image[IMAGE_FORMAT]))
        spv_require(m, SpvCapabilityStorageImageExtendedFormats);
    if (scalar_bits(d->texel) == 64)
        spv_require(m, SpvCapabilityInt64ImageEXT);
}

static void describe_image(struct emitter *e, struct descriptor *d, bool has_atomics)
{
    static const enum descriptor_kind image_kinds[2][2] = {{SAMPLED_IMAGE, UNIFORM_TEXEL_BUFFER},
                                                           {STORAGE_IMAGE, STORAGE_TEXEL_BUFFER}};
    const uint32_t *image = d->image;
    Type scalar = d->binding.type.contents;
    for (unsigned i = 0; i < IMAGE_PARAMETERS; i++)
        d->image[i] = LLVMGetTargetExtTypeIntParam(d->binding.handle, i);
    d->kind = image_kinds[d->is_writable][image[IMAGE_DIMENSION] == SpvDimBuffer];
    if (image[IMAGE_DIMENSION] == SpvDimSubpassData)
        d->kind = INPUT_ATTACHMENT;
    if (d->binding.type.format)
        d->image[IMAGE_FORMAT] = d->binding.type.format - 1;
    /* Atomics need a format of their own width. */
    if (has_atomics && !d->binding.type.format && !is_float(scalar))
        d->image[IMAGE_FORMAT] =
            format_for(scalar_bits(scalar), 1, false, d->binding.type.is_signed);
    d->texel = LLVMVectorType(texel_scalar(&d->binding.type), 4);
    require_image(e->module, d);
    d->image_type = spv_image_type(e->module, &d->binding.type, image);
    d->type = spv_bound_image_type(e->module, &d->binding.type, d->image_type);
}

static void describe_acceleration_structure(struct emitter *e, struct descriptor *d)
{
    d->kind = ACCELERATION_STRUCTURE;
    d->type = spv_type(e->module, SpvOpTypeAccelerationStructureKHR, NULL, 0);
}

static const struct contents *view_contents(struct emitter *e, Type array, const char *name)
{
    struct contents *both = NEW(e->arena, struct contents, 2);
    both[1] = (struct contents){HOLDS_NUMBERS, .type = member_type(array, 0)};
    both[0] = (struct contents){HOLDS_ARRAY, name, .element = &both[1],
                                .count = (uint32_t)member_count(array),
                                .stride = (uint32_t)extent_of(&both[1])};
    return both;
}

static void describe_block(struct emitter *e, struct descriptor *d, Value owner,
                           enum block_access access)
{
    if (!is_binding(owner))
        d->kind = is_shader_record(owner) ? SHADER_RECORD : PUSH_CONSTANTS;
    else
        d->kind = d->binding.type.kind == KIND_CBUFFER ? UNIFORM_BUFFER : STORAGE_BUFFER;
    Type array = is_binding(owner) ? handle_contents(d->binding.handle) : push_constant_view(owner);
    d->contents =
        access == BY_MEMBER ? block_contents(e->pass, owner) : view_contents(e, array, "");
}

/* A buffer that is written at two widths has two variables. */
static bool is_aliased(const struct emitter *e, const struct resource *resource)
{
    const struct binding *own = &resource->binding;
    size_t at = resource->id;
    while (e->resources.all.at[at] != resource)
        at++;
    for (size_t i = at ? at - 1 : 1; i <= at + 1 && i < e->resources.all.count; i += 2) {
        const struct binding *other = &e->resources.all.at[i]->binding;
        if (other->type.class == CLASS_UAV && own->type.class == CLASS_UAV &&
            other->space == own->space && other->lower_bound == own->lower_bound)
            return true;
    }
    return false;
}

static void declare_variable(struct emitter *e, const struct descriptor *d,
                             const struct resource *resource)
{
    struct spv_module *m = e->module;
    Id type = d->type;
    if (d->binding.size == UNBOUNDED) {
        type = spv_type(m, SpvOpTypeRuntimeArray, &type, 1);
        spv_require(m, SpvCapabilityRuntimeDescriptorArray);
    } else if (d->binding.size > 1) {
        type = spv_array_type(m, type, d->binding.size);
    }
    Id variable = new_global_variable(e, d, d->class, type, 0, d->binding.name);
    if (!resource)
        return;
    spv_decorate(m, WORDS(variable, SpvDecorationDescriptorSet, d->binding.space));
    spv_decorate(m, WORDS(variable, SpvDecorationBinding, d->binding.lower_bound));
    if (d->kind == INPUT_ATTACHMENT)
        spv_decorate(m, WORDS(variable, SpvDecorationInputAttachmentIndex,
                              MAX(d->binding.type.attachment, 1) - 1));
    if (d->binding.type.is_coherent || d->binding.type.is_rov)
        spv_decorate(m, WORDS(variable, SpvDecorationCoherent));
    if (d->is_writable && is_aliased(e, resource))
        spv_decorate(m, WORDS(variable, SpvDecorationAliased));
}

static const struct descriptor *declare(struct emitter *e, Value owner,
                                        const struct resource *resource, enum block_access access)
{
    struct descriptor *d = NEW(e->arena, struct descriptor, 1);
    d->binding = resource ? resource->binding : (struct binding){.name = name_of(owner), .size = 1};
    d->is_writable = d->binding.type.class == CLASS_UAV;
    if (d->binding.type.kind == KIND_SAMPLER)
        d->type = spv_type(e->module, SpvOpTypeSampler, NULL, 0);
    else if (d->binding.type.kind == KIND_ACCELERATION_STRUCTURE)
        describe_acceleration_structure(e, d);
    else if (is_typed(d->binding.type.kind))
        describe_image(e, d, resource && resource->usage & USE_ATOMIC);
    else
        describe_block(e, d, owner, access);
    d->class = kinds[d->kind].class;
    /* Before SPIR-V 1.3, the class of storage buffers is an extension. */
    if (d->kind == STORAGE_BUFFER && e->module->minor < 3)
        d->class = SpvStorageClassUniform;
    if (d->contents)
        d->type = block_type(e, d);
    declare_variable(e, d, resource);
    return d;
}

struct descriptor_use use_descriptor(struct emitter *e, Value owner, enum block_access access)
{
    const struct resource *resource = map_get(&e->resources.by_call, owner);
    const void *key = resource ? (const void *)resource : owner;
    struct descriptor_use use = {.descriptor = map_get(&e->descriptors[access], key)};
    if (!use.descriptor)
        map_put(e->arena, &e->descriptors[access], key,
                use.descriptor = declare(e, owner, resource, access));
    use.index = resource && binds_an_array(owner) ? operand(owner, BINDING_INDEX) : NULL;
    use.is_non_uniform = use.index && is_shader_call(use.index, "resource.nonuniformindex");
    if (use.is_non_uniform)
        use.index = operand(use.index, 0);
    return use;
}

static bool is_reached_by(const struct resource *resource, bool (*is_way_in)(Value))
{
    EACH (call, resource->calls)
        EACH_USE (use, *call)
            if (is_way_in(LLVMGetUser(use)))
                return true;
    return false;
}

/* A buffer of scalars has the type of a view, yet if it is only measured it keeps its members. */
static bool is_flat_view(struct emitter *e, Value binding)
{
    const struct resource *resource = map_get(&e->resources.by_call, binding);
    if (!view_element(LLVMTypeOf(binding)) || is_reached_by(resource, is_member_pointer))
        return false;
    const struct contents *declared = declared_contents(e->pass->faults, contents_holder(binding));
    return !declared || declared->stride != element_stride(e->pass, binding) ||
           resource->binding.type.kind == KIND_CBUFFER ||
           is_reached_by(resource, is_resource_pointer);
}

struct descriptor_use use_whole_descriptor(struct emitter *e, Value binding)
{
    return use_descriptor(e, binding, is_flat_view(e, binding) ? BY_VIEW : BY_MEMBER);
}

Id mark_derived(struct emitter *e, bool is_non_uniform, Id id)
{
    if (is_non_uniform && map_add(e->arena, &e->non_uniform, number_key(id)))
        spv_decorate(e->module, WORDS(id, SpvDecorationNonUniform));
    return id;
}

static Id checked_index(struct emitter *e, struct descriptor_use use)
{
    bool is_dynamic = !is_constant_int(use.index);
    if (is_dynamic)
        spv_require(e->module, kinds[use.descriptor->kind].dynamic);
    if (use.is_non_uniform) {
        spv_require(e->module, SpvCapabilityShaderNonUniform);
        spv_require(e->module, kinds[use.descriptor->kind].non_uniform);
    }
    struct number index = number_of(e, use.index);
    if (!use.is_non_uniform || !is_dynamic)
        return index.id;
    /* Some drivers look at the index. Its other uses may be uniform, so a copy is marked. */
    Id type = spv_number_type(e->module, index.type, index.is_signed);
    return mark_derived(e, true, emit_pure(e, SpvOpCopyObject, type, &index.id, 1));
}

Id descriptor_pointer(struct emitter *e, struct descriptor_use use, Id pointee, const Id *path,
                      size_t length)
{
    const struct descriptor *d = use.descriptor;
    Code chain = {0};
    PUSH(e->arena, chain, known_variable(e, d, d->class));
    if (use.index)
        PUSH(e->arena, chain, checked_index(e, use));
    if (length && d->contents->kind == HOLDS_ARRAY)
        PUSH(e->arena, chain, spv_word(e->module, 0));
    for (size_t i = 0; i < length; i++)
        PUSH(e->arena, chain, path[i]);
    if (chain.count == 1)
        return chain.at[0];
    Id type = spv_pointer_type(e->module, d->class, length ? pointee : d->type);
    return mark_derived(e, use.is_non_uniform,
                        emit_pure(e, SpvOpAccessChain, type, chain.at, chain.count));
}

Id load_descriptor(struct emitter *e, struct descriptor_use use)
{
    Id pointer = descriptor_pointer(e, use, 0, NULL, 0);
    return mark_derived(e, use.is_non_uniform,
                        emit_shared_load(e, use.descriptor->type, pointer, true));
}

/* A held element stands for uses that are not there to see, so its array counts as indexed. */
Id emit_hold(struct emitter *e, Value call)
{
    struct descriptor_use use = use_whole_descriptor(e, operand(call, 0));
    if (use.index && !use.is_non_uniform)
        spv_require(e->module, kinds[use.descriptor->kind].dynamic);
    if (use.descriptor->kind == ACCELERATION_STRUCTURE &&
        !spv_has_capability(e->module, SpvCapabilityRayTracingKHR, SpvCapabilityRayTracingKHR))
        spv_require(e->module, SpvCapabilityRayQueryKHR);
    if (use.descriptor->contents)
        descriptor_pointer(e, use, 0, NULL, 0);
    else
        load_descriptor(e, use);
    return 0;
}
