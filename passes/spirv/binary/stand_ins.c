#include "spirv/binary/stand_ins.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_OPERANDS = UINT16_MAX - 1 };

/* From each stand-in's ID, and from the IDs of its parameters, to the stand-in. */
static struct map find_declarations(struct spv_module *m, StandIns stand_ins)
{
    struct map found = {0};
    EACH (name, m->sections[NAMES]) {
        const char *number = after_prefix(spv_text(name, 1), STAND_IN_PREFIX);
        size_t index = number ? strtoul(number, NULL, 10) : SIZE_MAX;
        if (index < stand_ins.count)
            map_put(m->arena, &found, number_key(name->operands[0]), &stand_ins.at[index]);
    }
    return found;
}

static void expand_call(struct spv_module *m, const struct stand_in *stand_in,
                        const struct spv_instruction *old)
{
    Instructions *code = &m->sections[FUNCTIONS];
    size_t before = code->count;
    Id type = old->operands[0];
    if (stand_in->capability)
        spv_require(m, stand_in->capability);
    Id result =
        stand_in->expand(&(struct call){m, stand_in, type, old->operands + 3, old->count - 3});
    if (!result)
        return;
    if (code->count == before || code->at[code->count - 1].operands[1] != result)
        spv_emit(m, SpvOpCopyObject, type, &result, 1);
    code->at[code->count - 1].operands[1] = old->operands[1];
}

static void expand_functions(struct spv_module *m, struct map *declared)
{
    Instructions old = m->sections[FUNCTIONS];
    const struct stand_in *skipped = NULL;
    m->sections[FUNCTIONS] = (Instructions){0};
    EACH (instruction, old) {
        const uint32_t *operands = instruction->operands;
        bool is_call = instruction->opcode == SpvOpFunctionCall && instruction->count >= 3;
        const struct stand_in *called = is_call ? map_get(declared, number_key(operands[2])) : NULL;
        if (instruction->opcode == SpvOpFunction && instruction->count >= 2)
            skipped = map_get(declared, number_key(operands[1]));
        if (called)
            expand_call(m, called, instruction);
        else if (!skipped)
            PUSH(m->arena, m->sections[FUNCTIONS], *instruction);
        else if (instruction->count >= 2)
            map_put(m->arena, declared, number_key(operands[1]), skipped);
    }
}

static void forget_declarations(struct spv_module *m, const struct map *declared)
{
    bool has_linkage = false;
    for (enum spv_section section = NAMES; section <= ANNOTATIONS; section++) {
        EACH (note, m->sections[section]) {
            if (note->count && map_get(declared, number_key(note->operands[0])))
                note->opcode = SpvOpNop;
            has_linkage |= note->opcode == SpvOpDecorate && note->count > 1 &&
                           note->operands[1] == SpvDecorationLinkageAttributes;
        }
    }
    EACH (capability, m->sections[CAPABILITIES])
        if (capability->count && capability->operands[0] == SpvCapabilityLinkage && !has_linkage &&
            m->sections[ENTRY_POINTS].count)
            capability->opcode = SpvOpNop;
}

static bool extend_interface(struct spv_module *m, struct spv_instruction *entry)
{
    size_t count = entry->count + m->interface.count;
    uint32_t *operands =
        memcpy(NEW(m->arena, uint32_t, count), entry->operands, entry->count * sizeof(Id));
    for (size_t i = entry->count; i < count; i++)
        operands[i] = m->interface.at[i - entry->count];
    *entry = (struct spv_instruction){entry->opcode, (uint32_t)count, operands};
    return count <= MAX_OPERANDS;
}

static bool uses_waves(const struct spv_module *m)
{
    EACH (capability, m->sections[CAPABILITIES])
        if (capability->count && capability->operands[0] >= SpvCapabilityGroupNonUniform &&
            capability->operands[0] <= SpvCapabilityGroupNonUniformQuad)
            return true;
    return false;
}

const char *expand_stand_ins(struct spv_module *m, StandIns stand_ins)
{
    struct map declared = find_declarations(m, stand_ins);
    spv_index_globals(m);
    expand_functions(m, &declared);
    forget_declarations(m, &declared);
    EACH (entry, m->sections[ENTRY_POINTS])
        if (!extend_interface(m, entry))
            return "an entry point has more variables than SPIR-V can list";
    if (uses_waves(m) && !spv_version_is_at_least(m, 3))
        return "wave operations need SPIR-V 1.3; raise the target to Vulkan 1.1";
    return NULL;
}
