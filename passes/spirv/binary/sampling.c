/* Operations on textures. The arguments are the texture's index, then one for each letter of the
 * operation (see model/texture_call.h). A sampler's is its index. */
#include "model/texture_call.h"
#include "spirv/binary/stand_ins.h"

#include <string.h>

struct operands {
    Id at[12];
    size_t count, mask_position;
};

static Id argument(const struct call *call, enum value_type role)
{
    int position = position_in(call->stand_in->texture->types, role);
    return position < 0 ? 0 : call->arguments[position];
}

static void add(struct operands *out, Id id)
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
    add(out, id);
}

static Id sampled_image(const struct call *call)
{
    struct spv_module *m = call->module;
    const struct stand_in *s = call->stand_in;
    Id image = image_of(call);
    Id sampler = load_descriptor(
        m, (struct descriptor_use){s->sampler, argument(call, T_SAMPLER), s->sampler_indexing});
    Id type = spv_type(m, SpvOpTypeSampledImage, WORDS(image_type(m, s->descriptor)));
    return derived_from_descriptor(m, s->indexing | s->sampler_indexing,
                                   spv_emit(m, SpvOpSampledImage, type, WORDS(image, sampler)));
}

static Id constant_offset(const struct call *call)
{
    struct spv_module *m = call->module;
    Value offset = call->stand_in->constant;
    int values[3];
    if (!offset || !read_offsets(offset, values) || !(values[0] | values[1] | values[2]))
        return 0;
    unsigned lanes = lane_count(LLVMTypeOf(offset));
    Id scalar = spv_number_type(m, scalar_of(LLVMTypeOf(offset)), true);
    Id parts[3];
    for (unsigned i = 0; i < lanes; i++)
        parts[i] = spv_constant(m, SpvOpConstant, scalar, WORDS((uint32_t)values[i]));
    return lanes == 1 ? parts[0]
                      : spv_constant(m, SpvOpConstantComposite,
                                     spv_number_type(m, LLVMTypeOf(offset), true), parts, lanes);
}

static Id sample(const struct call *call)
{
    struct spv_module *m = call->module;
    SpvOp opcode = call->stand_in->texture->spirv.number;
    Id varying_offset = call->stand_in->constant ? 0 : argument(call, T_OFFSET);
    struct operands out = {{sampled_image(call), argument(call, T_COORDINATES)}, .count = 2};
    add(&out, argument(call, argument(call, T_REFERENCE) ? T_REFERENCE : T_CHANNEL));
    add_optional(&out, SpvImageOperandsBiasMask, argument(call, T_BIAS));
    add_optional(&out, SpvImageOperandsLodMask,
                 opcode == SpvOpImageSampleDrefExplicitLod
                     ? spv_constant(m, SpvOpConstant, call->type, WORDS(0))
                     : argument(call, T_LEVEL));
    add_optional(&out, SpvImageOperandsGradMask, argument(call, T_DDX));
    add(&out, argument(call, T_DDY));
    add_optional(&out, SpvImageOperandsConstOffsetMask, constant_offset(call));
    add_optional(&out, SpvImageOperandsOffsetMask, varying_offset);
    add_optional(&out, SpvImageOperandsMinLodMask, argument(call, T_CLAMP));
    if (varying_offset)
        spv_require(m, SpvCapabilityImageGatherExtended);
    if (argument(call, T_CLAMP))
        spv_require(m, SpvCapabilityMinLod);
    Id type = argument(call, T_REFERENCE) ? call->type : texel_type(call);
    return spv_as_type(m, spv_emit(m, opcode, type, out.at, out.count), type, call->type);
}

static Id calculate_lod(const struct call *call)
{
    struct spv_module *m = call->module;
    spv_require(m, SpvCapabilityImageQuery);
    Id both = spv_emit(m, SpvOpImageQueryLod, spv_type(m, SpvOpTypeVector, WORDS(call->type, 2)),
                       WORDS(sampled_image(call), argument(call, T_COORDINATES)));
    return spv_emit(m, SpvOpCompositeExtract, call->type,
                    WORDS(both, !call->stand_in->texture->variant));
}

static Id load_texel(const struct call *call)
{
    return read_image(call, argument(call, T_MIP));
}

static Id query_size(const struct call *call)
{
    struct spv_module *m = call->module;
    Id image = image_of(call);
    Id sizes = image_size(call, image, argument(call, T_MIP));
    if (lane_count(operand_type(call, -1)) == call->stand_in->texture->variant)
        return sizes;
    Id count = spv_emit(m, argument(call, T_MIP) ? SpvOpImageQueryLevels : SpvOpImageQuerySamples,
                        spv_word_type(m), &image, 1);
    return spv_emit(m, SpvOpCompositeConstruct, call->type, WORDS(sizes, count));
}

Id expand_texture_call(const struct call *call)
{
    static expander *const actions[] = {[SAMPLE] = sample,
                                        [GATHER] = sample,
                                        [CALCULATE_LOD] = calculate_lod,
                                        [LOAD_TEXEL] = load_texel,
                                        [STORE_TEXEL] = expand_image_write,
                                        [QUERY_SIZE] = query_size};
    return actions[call->stand_in->texture->action](call);
}
