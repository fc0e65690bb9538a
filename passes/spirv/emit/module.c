#include "spirv/emit/module.h"

enum { MAX_WORDS = UINT16_MAX, LONGEST_TEXT = 65535 };

Id spv_new_id(struct spv_module *m)
{
    return ++m->last_id;
}

uint64_t spv_hash(SpvOp opcode, Id type, const uint32_t *operands, size_t count)
{
    uint64_t hash = opcode * 1000003ULL + type;
    for (size_t i = 0; i < count; i++)
        hash = hash * 1000003 + operands[i];
    return hash % (SIZE_MAX / 2);
}

static void put_words(struct spv_module *m, Code *code, const uint32_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        PUSH(m->arena, *code, words[i]);
}

static void put_opcode(struct spv_module *m, Code *code, SpvOp opcode, size_t operands)
{
    m->is_too_long |= operands >= MAX_WORDS;
    PUSH(m->arena, *code, (uint32_t)(operands + 1) << SpvWordCountShift | opcode);
}

void spv_put(struct spv_module *m, Code *code, SpvOp opcode, const uint32_t *operands, size_t count)
{
    put_opcode(m, code, opcode, count);
    put_words(m, code, operands, count);
}

void spv_put_result(struct spv_module *m, Code *code, SpvOp opcode, Id type, Id result,
                    const uint32_t *rest, size_t count)
{
    put_opcode(m, code, opcode, count + (type ? 2 : 1));
    if (type)
        PUSH(m->arena, *code, type);
    PUSH(m->arena, *code, result);
    put_words(m, code, rest, count);
}

void spv_put_text(struct spv_module *m, Code *operands, const char *text)
{
    size_t length = MIN(strlen(text), LONGEST_TEXT);
    uint32_t *words = NEW(m->arena, uint32_t, length / 4 + 1);
    for (char *c = memcpy(words, text, length); *c; c += character_size(c))
        if (!character_size(c))
            *c = '?';
    put_words(m, operands, words, length / 4 + 1);
}

static void put_with_text(struct spv_module *m, Code *code, SpvOp opcode, const uint32_t *first,
                          size_t count, const char *text)
{
    Code operands = {0};
    put_words(m, &operands, first, count);
    spv_put_text(m, &operands, text);
    spv_put(m, code, opcode, operands.at, operands.count);
}

void spv_require_extension(struct spv_module *m, const char *name)
{
    EACH (known, m->extensions)
        if (same_text(*known, name))
            return;
    PUSH(m->arena, m->extensions, name);
}

bool spv_has_capability(const struct spv_module *m, SpvCapability first, SpvCapability last)
{
    EACH (known, m->capabilities)
        if (*known >= first && *known <= last)
            return true;
    return false;
}

void spv_require(struct spv_module *m, SpvCapability capability)
{
    enum { NEVER = 255 };
    static const struct {
        SpvCapability first, last;
        unsigned core_from;
        const char *extension;
    } extensions[] = {
#define ONLY(name) SpvCapability##name, SpvCapability##name
        {SpvCapabilityShaderNonUniform, SpvCapabilityStorageTexelBufferArrayNonUniformIndexing, 5,
         "SPV_EXT_descriptor_indexing"},
        {SpvCapabilityStorageBuffer16BitAccess, SpvCapabilityStorageInputOutput16, 3,
         "SPV_KHR_16bit_storage"},
        {ONLY(PhysicalStorageBufferAddresses), 5, "SPV_KHR_physical_storage_buffer"},
        {ONLY(VulkanMemoryModel), 5, "SPV_KHR_vulkan_memory_model"},
        {ONLY(DrawParameters), 3, "SPV_KHR_shader_draw_parameters"},
        {ONLY(FragmentBarycentricKHR), NEVER, "SPV_KHR_fragment_shader_barycentric"},
        {ONLY(StencilExportEXT), NEVER, "SPV_EXT_shader_stencil_export"},
        {ONLY(DeviceGroup), 3, "SPV_KHR_device_group"},
        {ONLY(MultiView), 3, "SPV_KHR_multiview"},
        {ONLY(RayTracingKHR), NEVER, "SPV_KHR_ray_tracing"},
        {ONLY(RayTracingNV), NEVER, "SPV_NV_ray_tracing"},
        {ONLY(RayQueryKHR), NEVER, "SPV_KHR_ray_query"},
        {ONLY(MeshShadingEXT), NEVER, "SPV_EXT_mesh_shader"},
        {ONLY(MeshShadingNV), NEVER, "SPV_NV_mesh_shader"},
        {ONLY(FragmentShadingRateKHR), NEVER, "SPV_KHR_fragment_shading_rate"},
        {ONLY(FragmentShaderShadingRateInterlockEXT), NEVER, "SPV_EXT_fragment_shader_interlock"},
        {ONLY(ShaderClockKHR), NEVER, "SPV_KHR_shader_clock"},
        {ONLY(SampleMaskPostDepthCoverage), NEVER, "SPV_KHR_post_depth_coverage"},
        {SpvCapabilityDenormPreserve, SpvCapabilitySignedZeroInfNanPreserve, 4,
         "SPV_KHR_float_controls"},
        {ONLY(Int64ImageEXT), NEVER, "SPV_EXT_shader_image_int64"},
        {ONLY(DemoteToHelperInvocationEXT), 6, "SPV_EXT_demote_to_helper_invocation"},
        {ONLY(ShaderViewportIndexLayerEXT), NEVER, "SPV_EXT_shader_viewport_index_layer"},
        {ONLY(FragmentShaderPixelInterlockEXT), NEVER, "SPV_EXT_fragment_shader_interlock"},
        {ONLY(FragmentShaderSampleInterlockEXT), NEVER, "SPV_EXT_fragment_shader_interlock"},
    };
    if (!capability || spv_has_capability(m, capability, capability))
        return;
    PUSH(m->arena, m->capabilities, capability);
    EACH_ROW (row, extensions)
        if (capability >= row->first && capability <= row->last && m->minor < row->core_from)
            spv_require_extension(m, row->extension);
}

/* In Vulkan's memory model each access says so instead. */
static bool is_banned(const struct spv_module *m, SpvDecoration decoration)
{
    return m->has_vulkan_memory && decoration == SpvDecorationCoherent;
}

void spv_decorate(struct spv_module *m, const uint32_t *operands, size_t count)
{
    if (!is_banned(m, operands[1]))
        spv_put(m, &m->sections[ANNOTATIONS], SpvOpDecorate, operands, count);
}

void spv_decorate_with_text(struct spv_module *m, Id id, SpvDecoration decoration, const char *text)
{
    if (m->minor < 4)
        spv_require_extension(m, "SPV_GOOGLE_hlsl_functionality1");
    put_with_text(m, &m->sections[ANNOTATIONS], SpvOpDecorateString, WORDS(id, decoration), text);
}

void spv_decorate_member(struct spv_module *m, const uint32_t *operands, size_t count)
{
    if (!is_banned(m, operands[2]))
        spv_put(m, &m->sections[ANNOTATIONS], SpvOpMemberDecorate, operands, count);
}

void spv_name(struct spv_module *m, Id id, const char *name)
{
    if (*name)
        put_with_text(m, &m->sections[NAMES], SpvOpName, &id, 1, name);
}

void spv_name_member(struct spv_module *m, Id id, uint32_t member, const char *name)
{
    if (*name)
        put_with_text(m, &m->sections[NAMES], SpvOpMemberName, WORDS(id, member), name);
}

Id spv_own_global(struct spv_module *m, SpvOp opcode, Id type, const uint32_t *operands,
                  size_t count)
{
    Id id = spv_new_id(m);
    spv_put_result(m, &m->sections[GLOBALS], opcode, type, id, operands, count);
    return id;
}

static Id shared_global(struct spv_module *m, SpvOp opcode, Id type, const uint32_t *operands,
                        size_t count)
{
    size_t result = type ? 2 : 1;
    uint32_t first = (uint32_t)(result + 1 + count) << SpvWordCountShift | opcode;
    uint64_t hash = spv_hash(opcode, type, operands, count);
    for (size_t at; map_get_number(&m->shared, number_key(hash), &at); hash++) {
        const uint32_t *known = m->sections[GLOBALS].at + at;
        if (known[0] == first && (!type || known[1] == type) &&
            (!count || !memcmp(known + result + 1, operands, count * sizeof *operands)))
            return known[result];
    }
    map_put_number(m->arena, &m->shared, number_key(hash), m->sections[GLOBALS].count);
    return spv_own_global(m, opcode, type, operands, count);
}

Id spv_type(struct spv_module *m, SpvOp opcode, const uint32_t *operands, size_t count)
{
    return shared_global(m, opcode, 0, operands, count);
}

static Id declare_number_type(struct spv_module *m, Type type, bool is_signed)
{
    unsigned bits = scalar_bits(type);
    if (is_kind(type, LLVMTargetExtTypeKind))
        return spv_inline_type(m, type);
    if (is_vector(type))
        return spv_type(m, SpvOpTypeVector,
                        WORDS(spv_number_type(m, scalar_of(type), is_signed), lane_count(type)));
    if (bits == 1)
        return spv_type(m, SpvOpTypeBool, NULL, 0);
    if (bits == 16)
        spv_require(m, is_float(type) ? SpvCapabilityFloat16 : SpvCapabilityInt16);
    if (bits == 64)
        spv_require(m, is_float(type) ? SpvCapabilityFloat64 : SpvCapabilityInt64);
    return is_float(type) ? spv_type(m, SpvOpTypeFloat, WORDS(bits))
                          : spv_type(m, SpvOpTypeInt, WORDS(bits, is_signed));
}

Id spv_number_type(struct spv_module *m, Type type, bool is_signed)
{
    is_signed &= integer_width(type) > 1;
    const void *key = (const char *)type + is_signed;
    size_t id;
    if (!map_get_number(&m->number_types, key, &id))
        map_put_number(m->arena, &m->number_types, key,
                       id = declare_number_type(m, type, is_signed));
    return (Id)id;
}

Id spv_value_type(struct spv_module *m, Type type, bool is_signed)
{
    if (is_void(type))
        return spv_type(m, SpvOpTypeVoid, NULL, 0);
    if (!is_array(type))
        return spv_number_type(m, type, is_signed);
    return spv_array_type(m, spv_value_type(m, member_type(type, 0), is_signed),
                          (uint32_t)member_count(type));
}

Id spv_word_type(struct spv_module *m)
{
    return spv_type(m, SpvOpTypeInt, WORDS(32, false));
}

Id spv_array_type(struct spv_module *m, Id element, uint32_t count)
{
    return spv_type(m, SpvOpTypeArray, WORDS(element, spv_word(m, count)));
}

Id spv_pointer_type(struct spv_module *m, SpvStorageClass class, Id pointee)
{
    return spv_type(m, SpvOpTypePointer, WORDS(class, pointee));
}

Id spv_constant(struct spv_module *m, SpvOp opcode, Id type, const uint32_t *operands, size_t count)
{
    return shared_global(m, opcode, type, operands, count);
}

Id spv_word(struct spv_module *m, uint32_t value)
{
    return spv_constant(m, SpvOpConstant, spv_word_type(m), &value, 1);
}

Id spv_import(struct spv_module *m, const char *set)
{
    EACH (known, m->imports)
        if (same_text(known->name, set))
            return known->id;
    if (m->minor < 6 && after_prefix(set, "NonSemantic."))
        spv_require_extension(m, "SPV_KHR_non_semantic_info");
    Id id = spv_new_id(m);
    put_with_text(m, &m->sections[IMPORTS], SpvOpExtInstImport, &id, 1, set);
    PUSH(m->arena, m->imports, (struct import){set, id});
    return id;
}

Id spv_glsl(struct spv_module *m)
{
    return spv_import(m, "GLSL.std.450");
}

Id spv_printing(struct spv_module *m)
{
    return spv_import(m, "NonSemantic.DebugPrintf");
}

SpvScope spv_device_scope(const struct spv_module *m)
{
    return m->has_vulkan_memory ? SpvScopeQueueFamily : SpvScopeDevice;
}

Id spv_string(struct spv_module *m, const char *text)
{
    Id id = spv_new_id(m);
    put_with_text(m, &m->sections[STRINGS], SpvOpString, &id, 1, text);
    return id;
}

/* Each kind of wave operation implies the capability of waves as such. */
static bool is_implied(const struct spv_module *m, SpvCapability capability)
{
    return capability == SpvCapabilityGroupNonUniform &&
           spv_has_capability(m, SpvCapabilityGroupNonUniformVote,
                              SpvCapabilityGroupNonUniformQuad);
}

static SpvAddressingModel addressing_model(const struct spv_module *m)
{
    const SpvCapability addresses = SpvCapabilityPhysicalStorageBufferAddresses;
    return spv_has_capability(m, addresses, addresses) ? SpvAddressingModelPhysicalStorageBuffer64
                                                       : SpvAddressingModelLogical;
}

Code spv_words(struct spv_module *m)
{
    Code out = {0};
    put_words(m, &out, WORDS(SpvMagicNumber, 1U << 16 | m->minor << 8, 0, m->last_id + 1, 0));
    EACH (capability, m->capabilities)
        if (!is_implied(m, *capability))
            spv_put(m, &out, SpvOpCapability, WORDS(*capability));
    EACH (extension, m->extensions)
        put_with_text(m, &out, SpvOpExtension, NULL, 0, *extension);
    for (enum spv_section section = IMPORTS; section < SECTIONS; section++) {
        put_words(m, &out, m->sections[section].at, m->sections[section].count);
        if (section == IMPORTS)
            spv_put(m, &out, SpvOpMemoryModel,
                    WORDS(addressing_model(m),
                          m->has_vulkan_memory ? SpvMemoryModelVulkan : SpvMemoryModelGLSL450));
    }
    return out;
}
