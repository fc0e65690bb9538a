/* What inline SPIR-V adds to the module as a whole, and the validation that it makes necessary. */
#include "common/base/address.h"
#include "spirv/emit/emit.h"
#include "spirv/emit/inline.h"

enum { HEADER_WORDS = 5 };

static Values requirements_of(struct emitter *e)
{
    Values nodes = named_metadata(e->arena, e->pass->module, REQUIRES_METADATA);
    Values all = {0};
    EACH (node, nodes) {
        Values parts = metadata_operands(e->arena, *node);
        EACH (part, parts)
            PUSH(e->arena, all, *part);
    }
    return all;
}

void begin_inline_spirv(struct emitter *e)
{
    Values required = requirements_of(e);
    EACH (each, required)
        e->module->has_vulkan_memory |= *each && is_constant_int(*each) &&
                                        constant_u32(*each) == SpvCapabilityVulkanMemoryModel;
    Values calls = calls_to(e->arena, e->pass->module, "inline");
    EACH (call, calls) {
        struct inline_instruction source;
        if (!read_inline_instruction(e->arena, *call, &source))
            continue;
        EACH (each, source.operands)
            if (each->kind == INLINE_REFERENCE && each->is_signed)
                map_add(e->arena, &e->module->signed_variables,
                        root_of(operand(*call, each->word)));
    }
}

/* A module has these if it has their types, and else would ask a device for them in vain. */
static bool comes_with_type(SpvCapability capability)
{
    return capability == SpvCapabilityInt16 || capability == SpvCapabilityInt64 ||
           capability == SpvCapabilityFloat64;
}

static bool add_requirements(struct emitter *e)
{
    Values required = requirements_of(e);
    EACH (each, required) {
        if (*each && is_constant_int(*each) && constant_u32(*each) > LAST_ENUMERANT)
            fail(e->pass, NULL, "SPIR-V has no capability %u", constant_u32(*each));
        else if (*each && is_constant_int(*each))
            spv_require(e->module, comes_with_type(constant_u32(*each)) ? 0 : constant_u32(*each));
        else if (*metadata_text(e->arena, *each))
            spv_require_extension(e->module, metadata_text(e->arena, *each));
        else
            fail(e->pass, NULL,
                 "!" REQUIRES_METADATA " lists numbers of capabilities and names of extensions");
    }
    return required.count;
}

static void decorate_resource(struct emitter *e, const struct resource *resource)
{
    Value name = LLVMIsAGlobalVariable(operand(resource->calls.at[0], BINDING_NAME));
    Value node = name ? global_metadata(name, DECORATIONS_METADATA) : NULL;
    InlineDecorations decorations = {0};
    if (node && !read_inline_decorations(e->arena, node, 0, &decorations))
        fail(e->pass, name, "its !" DECORATIONS_METADATA " is malformed; see docs/inline-spirv.md");
    EACH_ROW (by_resource, e->descriptors) {
        const void *descriptor = map_get(by_resource, resource);
        size_t id;
        if (descriptor && map_get_number(&e->globals, descriptor, &id))
            decorate_inline(e, (Id)id, decorations);
    }
}

static size_t length_at(const uint32_t *instruction)
{
    return *instruction >> SpvWordCountShift;
}

/* The modes for floats stand once for each width, which is their operand. */
static bool is_same_mode(const uint32_t *a, const uint32_t *b)
{
    uint32_t mode = a[2] == SpvExecutionModeLocalSizeId ? SpvExecutionModeLocalSize : a[2];
    uint32_t other = b[2] == SpvExecutionModeLocalSizeId ? SpvExecutionModeLocalSize : b[2];
    bool has_width = mode >= SpvExecutionModeDenormPreserve &&
                     mode <= SpvExecutionModeRoundingModeRTZ && length_at(a) > 3 &&
                     length_at(b) > 3;
    return a[1] == b[1] && mode == other && (!has_width || a[3] == b[3]);
}

/* An inline mode takes the place of an equal one, and of the same mode of the entry point's own.
 * Two inline ones that differ are left for the validator. */
static void add_inline_modes(struct spv_module *m)
{
    Code own = m->sections[MODES];
    Code *all = &m->sections[MODES];
    *all = (Code){0};
    for (int is_own = 0; is_own < 2; is_own++) {
        Code from = is_own ? own : m->inline_modes;
        size_t inline_end = all->count;
        for (size_t at = 0; at < from.count; at += length_at(from.at + at)) {
            const uint32_t *mode = from.at + at;
            bool is_there = false;
            for (size_t k = 0; k < (is_own ? inline_end : all->count); k += length_at(all->at + k))
                is_there |= is_own ? is_same_mode(mode, all->at + k)
                                   : *mode == all->at[k] &&
                                         !memcmp(mode, all->at + k, length_at(mode) * sizeof *mode);
            if (!is_there)
                spv_put(m, all, *mode & SpvOpCodeMask, mode + 1, length_at(mode) - 1);
        }
    }
}

/* The call that made the instruction of that number, which counts from 1; or null. */
static Value origin_of(const struct spv_module *m, Code binary, size_t number)
{
    size_t at = HEADER_WORDS;
    for (; number > 1 && at < binary.count; number--)
        at += length_at(binary.at + at);
    EACH (each, m->inlined)
        if (number && each->words.count <= binary.count - at &&
            !memcmp(each->words.at, binary.at + at, each->words.count * sizeof *binary.at))
            return each->call;
    return NULL;
}

static void validate(struct emitter *e, Code binary)
{
    struct spv_module *m = e->module;
    bool is_linked = spv_has_capability(m, SpvCapabilityLinkage, SpvCapabilityLinkage);
    size_t number;
    const char *flaw = locate_flaw(e->arena, is_linked ? "" : LLVMGetTarget(e->pass->module),
                                   binary.at, binary.count * sizeof *binary.at, &number);
    if (flaw)
        fail(e->pass, origin_of(m, binary, number), "the inline SPIR-V is not valid: %s", flaw);
}

Code finish_with_inline_spirv(struct emitter *e)
{
    struct spv_module *m = e->module;
    bool has_inline = add_requirements(e) || m->inlined.count;
    EACH (each, e->resources.all) {
        const struct handle_type *type = &(*each)->binding.type;
        decorate_resource(e, *each);
        if (m->has_vulkan_memory && is_typed(type->kind) && (type->is_coherent || type->is_rov))
            fail(e->pass, (*each)->calls.at[0],
                 "a coherent image is not supported with the capability VulkanMemoryModel");
    }
    if (!m->is_too_long)
        add_inline_modes(m);
    Code binary = spv_words(m);
    if ((has_inline || m->has_inline_decorations) && !e->pass->faults->lines.count)
        validate(e, binary);
    return binary;
}
