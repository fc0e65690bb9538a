/* Samples, texels and sizes. */
#include "model/image_formats.h"
#include "model/texture_call.h"
#include "spirv/emit/descriptors.h"

struct operands {
    Id at[12];
    size_t count, mask_position;
};

static void add_id(struct operands *out, Id id)
{
    if (id)
        out->at[out->count++] = id;
}

/* They must be added in the order of their bits. */
static void add_optional(struct operands *out, SpvImageOperandsMask bit, Id id)
{
    if (!id)
        return;
    if (!out->mask_position)
        out->mask_position = out->count++;
    out->at[out->mask_position] |= bit;
    add_id(out, id);
}

static Id id_if_any(struct emitter *e, Value value)
{
    return value ? number_of(e, value).id : 0;
}

static Id image_of(struct emitter *e, struct descriptor_use use)
{
    const struct descriptor *d = use.descriptor;
    Id loaded = load_descriptor(e, use);
    if (d->type == d->image_type)
        return loaded;
    return mark_derived(e, use.is_non_uniform, emit_pure(e, SpvOpImage, d->image_type, &loaded, 1));
}

/* The source may name the two halves of one descriptor apart. */
static bool is_own_sampler(struct emitter *e, struct descriptor_use texture, Value sampler)
{
    const struct binding *image = &texture.descriptor->binding;
    const struct resource *resource = map_get(&e->resources.by_call, sampler);
    Value index = binds_an_array(sampler) ? operand(sampler, BINDING_INDEX) : NULL;
    if (index && is_shader_call(index, "resource.nonuniformindex"))
        index = operand(index, 0);
    return image->type.is_combined && resource->binding.space == image->space &&
           resource->binding.lower_bound == image->lower_bound && index == texture.index;
}

/* It must be made in the block of its use. */
static Id sampled_image(struct emitter *e, struct descriptor_use texture, Value sampler_handle)
{
    if (!sampler_handle || is_own_sampler(e, texture, sampler_handle))
        return load_descriptor(e, texture);
    struct descriptor_use sampler = use_whole_descriptor(e, sampler_handle);
    Id type = spv_type(e->module, SpvOpTypeSampledImage, &texture.descriptor->image_type, 1);
    Id image = image_of(e, texture);
    Id both = emit_in_block(e, SpvOpSampledImage, type, WORDS(image, load_descriptor(e, sampler)));
    return mark_derived(e, texture.is_non_uniform || sampler.is_non_uniform, both);
}

static struct number with_width(struct emitter *e, struct number number, Type scalar)
{
    Type type = with_lanes_of(number.type, scalar);
    if (type == number.type)
        return number;
    SpvOp on_integers = number.is_signed ? SpvOpSConvert : SpvOpUConvert;
    Id id = emit_pure(e, is_float(type) ? SpvOpFConvert : on_integers,
                      spv_number_type(e->module, type, number.is_signed), &number.id, 1);
    return (struct number){id, type, number.is_signed};
}

static bool is_asked_for_status(Value value, bool may_be_vector)
{
    EACH_USE (use, value) {
        Value user = LLVMGetUser(use);
        if (is_shader_call(user, "resource.is.mapped") ||
            (may_be_vector && LLVMIsAExtractElementInst(user) && is_asked_for_status(user, false)))
            return true;
    }
    return false;
}

static Id emit_sparse(struct emitter *e, Value call, SpvOp opcode, Id type,
                      const struct operands *operands)
{
    static const SpvOp sparse[] = {
        [SpvOpImageSampleImplicitLod] = SpvOpImageSparseSampleImplicitLod,
        [SpvOpImageSampleExplicitLod] = SpvOpImageSparseSampleExplicitLod,
        [SpvOpImageSampleDrefImplicitLod] = SpvOpImageSparseSampleDrefImplicitLod,
        [SpvOpImageSampleDrefExplicitLod] = SpvOpImageSparseSampleDrefExplicitLod,
        [SpvOpImageFetch] = SpvOpImageSparseFetch,
        [SpvOpImageGather] = SpvOpImageSparseGather,
        [SpvOpImageDrefGather] = SpvOpImageSparseDrefGather,
        [SpvOpImageRead] = SpvOpImageSparseRead};
    Id word = spv_word_type(e->module);
    Id both = emit(e, sparse[opcode], spv_type(e->module, SpvOpTypeStruct, WORDS(word, type)),
                   operands->at, operands->count);
    result_of(e, call)->status = emit(e, SpvOpCompositeExtract, word, WORDS(both, 0));
    return emit(e, SpvOpCompositeExtract, type, WORDS(both, 1));
}

Id emit_status(struct emitter *e, Value call)
{
    return emit(e, SpvOpImageSparseTexelsResident, type_of(e, e->pass->i1),
                &result_of(e, texel_source(operand(call, 0)))->status, 1);
}

/* Emits an instruction that gives a texel, of which the call takes the first lanes. */
static Id give_texel(struct emitter *e, Value call, SpvOp opcode, struct number texel,
                     const struct operands *operands)
{
    Id type = spv_number_type(e->module, texel.type, texel.is_signed);
    texel.id = is_asked_for_status(call, true)
                   ? emit_sparse(e, call, opcode, type, operands)
                   : emit(e, opcode, type, operands->at, operands->count);
    result_of(e, call)->holder = with_width(e, texel, scalar_of(LLVMTypeOf(call)));
    return 0;
}

static struct number texel_of(const struct descriptor *d)
{
    return (struct number){0, d->texel, d->binding.type.is_signed};
}

static Id constant_offset(struct emitter *e, Value offset)
{
    int lanes[3];
    bool is_any = offset && read_offsets(offset, lanes) && (lanes[0] | lanes[1] | lanes[2]);
    return is_any ? constant_of(e, offset, true) : 0;
}

static SpvOp sampling_opcode(const struct texture_call *t)
{
    bool is_implicit = t->operation->convergence == CONVERGENCE_DERIVATIVES;
    if (t->operation->action == GATHER)
        return t->reference ? SpvOpImageDrefGather : SpvOpImageGather;
    if (t->reference)
        return is_implicit ? SpvOpImageSampleDrefImplicitLod : SpvOpImageSampleDrefExplicitLod;
    return is_implicit ? SpvOpImageSampleImplicitLod : SpvOpImageSampleExplicitLod;
}

static Id sample(struct emitter *e, const struct texture_call *t, struct descriptor_use use)
{
    SpvOp opcode = sampling_opcode(t);
    Value level = opcode == SpvOpImageSampleDrefExplicitLod && !t->level && !t->ddx
                      ? real(e->pass->f32, 0)
                      : t->level;
    Id varying_offset = LLVMIsAConstant(t->offset) ? 0 : id_if_any(e, t->offset);
    struct operands out = {.count = 1};
    add_id(&out, id_if_any(e, t->coordinates));
    add_id(&out, id_if_any(e, t->reference ? t->reference : t->channel));
    add_optional(&out, SpvImageOperandsBiasMask, id_if_any(e, t->bias));
    add_optional(&out, SpvImageOperandsLodMask, id_if_any(e, level));
    add_optional(&out, SpvImageOperandsGradMask, id_if_any(e, t->ddx));
    add_id(&out, id_if_any(e, t->ddy));
    add_optional(&out, SpvImageOperandsConstOffsetMask, constant_offset(e, t->offset));
    add_optional(&out, SpvImageOperandsOffsetMask, varying_offset);
    add_optional(&out, SpvImageOperandsMinLodMask, id_if_any(e, t->clamp));
    out.at[0] = sampled_image(e, use, t->sampler);
    if (varying_offset)
        spv_require(e->module, SpvCapabilityImageGatherExtended);
    if (t->clamp)
        spv_require(e->module, SpvCapabilityMinLod);
    struct number texel = texel_of(use.descriptor);
    if (t->reference && t->operation->action != GATHER)
        texel.type = e->pass->f32;
    return give_texel(e, t->call, opcode, texel, &out);
}

static Id calculate_lod(struct emitter *e, const struct texture_call *t, struct descriptor_use use)
{
    spv_require(e->module, SpvCapabilityImageQuery);
    Id coordinates = id_if_any(e, t->coordinates);
    Id both = emit(e, SpvOpImageQueryLod, type_of(e, LLVMVectorType(e->pass->f32, 2)),
                   WORDS(sampled_image(e, use, t->sampler), coordinates));
    return emit_pure(e, SpvOpCompositeExtract, type_of(e, e->pass->f32),
                     WORDS(both, !t->operation->variant));
}

static bool has_levels(const struct descriptor *d)
{
    return d->kind == SAMPLED_IMAGE && !d->image[IMAGE_MULTISAMPLED];
}

/* An offset is simply added, so that it need not be constant. A layer has none. */
static Id offset_texel(struct emitter *e, const struct texture_call *t)
{
    struct lane lanes[3];
    Type type = LLVMTypeOf(t->texel);
    Id texel = id_if_any(e, t->texel);
    if (!t->offset || LLVMIsNull(t->offset))
        return texel;
    for (unsigned i = 0; i < lane_count(type); i++)
        lanes[i] = i < lane_count(LLVMTypeOf(t->offset))
                       ? lane_of(e, t->offset, i)
                       : (struct lane){.constant = u32(e->pass, 0)};
    Id offset = gather_lanes(e, e->pass->i32, lanes, lane_count(type)).id;
    return emit_pure(e, SpvOpIAdd, type_of(e, type), WORDS(texel, offset));
}

static Id load_texel(struct emitter *e, const struct texture_call *t, struct descriptor_use use)
{
    const struct descriptor *d = use.descriptor;
    struct operands out = {{image_of(e, use)}, .count = 1};
    add_id(&out, offset_texel(e, t));
    if (has_levels(d) || d->image[IMAGE_MULTISAMPLED])
        add_optional(&out, has_levels(d) ? SpvImageOperandsLodMask : SpvImageOperandsSampleMask,
                     id_if_any(e, t->mip ? t->mip : u32(e->pass, 0)));
    if (d->is_writable && d->image[IMAGE_FORMAT] == SpvImageFormatUnknown)
        spv_require(e->module, SpvCapabilityStorageImageReadWithoutFormat);
    return give_texel(e, t->call,
                      d->is_writable || d->kind == INPUT_ATTACHMENT ? SpvOpImageRead
                                                                    : SpvOpImageFetch,
                      texel_of(d), &out);
}

static Id store_texel(struct emitter *e, const struct texture_call *t, struct descriptor_use use)
{
    const struct descriptor *d = use.descriptor;
    bool is_signed = d->binding.type.is_signed;
    if (d->image[IMAGE_FORMAT] == SpvImageFormatUnknown)
        spv_require(e->module, SpvCapabilityStorageImageWriteWithoutFormat);
    struct number texel = first_lanes(e, t->value, format_lanes(d->image[IMAGE_FORMAT]));
    texel = (struct number){with_sign(e, texel, is_signed), texel.type, is_signed};
    texel = with_width(e, texel, scalar_of(d->texel));
    Id place = id_if_any(e, t->texel);
    struct operands out = {{image_of(e, use), place, texel.id}, .count = 3};
    add_optional(&out, SpvImageOperandsSampleMask, id_if_any(e, t->mip));
    emit_statement(e, SpvOpImageWrite, out.at, out.count);
    return 0;
}

static struct number image_size(struct emitter *e, struct descriptor_use use, Value level)
{
    const struct descriptor *d = use.descriptor;
    Type type = sequence_of(e->pass->i32, size_count(d->binding.type.kind));
    Id operands[2] = {image_of(e, use)};
    operands[1] = id_if_any(e, level ? level : u32(e->pass, 0));
    spv_require(e->module, SpvCapabilityImageQuery);
    return (struct number){emit_pure(e,
                                     has_levels(d) ? SpvOpImageQuerySizeLod : SpvOpImageQuerySize,
                                     type_of(e, type), operands, 1 + has_levels(d)),
                           type, false};
}

static Id query_size(struct emitter *e, const struct texture_call *t, struct descriptor_use use)
{
    struct number sizes = image_size(e, use, t->mip);
    if (sizes.type == LLVMTypeOf(t->call))
        return sizes.id;
    Id count = emit_pure(e, t->mip ? SpvOpImageQueryLevels : SpvOpImageQuerySamples,
                         spv_word_type(e->module), WORDS(image_of(e, use)));
    return emit_pure(e, SpvOpCompositeConstruct, type_of(e, LLVMTypeOf(t->call)),
                     WORDS(sizes.id, count));
}

Id emit_texture_call(struct emitter *e, Value call)
{
    static Id (*const actions[])(struct emitter *, const struct texture_call *,
                                 struct descriptor_use) = {
        [SAMPLE] = sample,         [GATHER] = sample,           [CALCULATE_LOD] = calculate_lod,
        [LOAD_TEXEL] = load_texel, [STORE_TEXEL] = store_texel, [QUERY_SIZE] = query_size};
    struct texture_call t;
    read_texture_call(call, &t);
    return actions[t.operation->action](e, &t, use_whole_descriptor(e, t.texture));
}

Id emit_texel_access(struct emitter *e, Value call)
{
    bool stores = is_void(LLVMTypeOf(call));
    const struct texture_call t = {
        .call = call, .texel = operand(call, 1), .value = stores ? operand(call, 2) : NULL};
    return (stores ? store_texel : load_texel)(e, &t, use_whole_descriptor(e, operand(call, 0)));
}

/* The first dimension only. */
Id emit_size_query(struct emitter *e, Value call)
{
    struct descriptor_use use = use_whole_descriptor(e, operand(call, 0));
    if (use.descriptor->contents)
        return emit_pure(e, SpvOpArrayLength, spv_word_type(e->module),
                         WORDS(descriptor_pointer(e, use, 0, NULL, 0), 0));
    result_of(e, call)->holder = image_size(e, use, NULL);
    return 0;
}
