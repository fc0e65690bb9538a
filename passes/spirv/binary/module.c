#include "spirv/binary/module.h"

#include <string.h>

enum { MAGIC, VERSION, GENERATOR, BOUND, SCHEMA, HEADER_WORDS };

static enum spv_section section_of(SpvOp opcode)
{
    static const struct {
        SpvOp opcode;
        enum spv_section section;
    } sections[] = {
        {SpvOpCapability, CAPABILITIES},
        {SpvOpExtension, EXTENSIONS},
        {SpvOpExtInstImport, MODELS},
        {SpvOpMemoryModel, MODELS},
        {SpvOpEntryPoint, ENTRY_POINTS},
        {SpvOpExecutionMode, MODES},
        {SpvOpExecutionModeId, MODES},
        {SpvOpString, SOURCES},
        {SpvOpSource, SOURCES},
        {SpvOpSourceExtension, SOURCES},
        {SpvOpName, NAMES},
        {SpvOpMemberName, NAMES},
        {SpvOpDecorate, ANNOTATIONS},
        {SpvOpMemberDecorate, ANNOTATIONS},
        {SpvOpDecorateId, ANNOTATIONS},
        {SpvOpDecorateString, ANNOTATIONS},
        {SpvOpFunction, FUNCTIONS},
    };
    EACH_ROW (row, sections)
        if (row->opcode == opcode)
            return row->section;
    return GLOBALS;
}

bool spv_read(struct arena *arena, const void *bytes, size_t size, struct spv_module *out)
{
    size_t count = size / 4;
    if (size % 4 || count < HEADER_WORDS)
        return false;
    uint32_t *words = memcpy(NEW(arena, uint32_t, count), bytes, size);
    *out = (struct spv_module){arena, words[VERSION], words[GENERATOR], .bound = words[BOUND]};
    enum spv_section section = CAPABILITIES;
    for (size_t at = HEADER_WORDS; at < count;) {
        uint32_t length = words[at] >> SpvWordCountShift;
        SpvOp opcode = words[at] & SpvOpCodeMask;
        if (!length || length > count - at)
            return false;
        section = section == FUNCTIONS ? FUNCTIONS : section_of(opcode);
        PUSH(arena, out->sections[section],
             (struct spv_instruction){opcode, length - 1, words + at + 1});
        at += length;
    }
    return words[MAGIC] == SpvMagicNumber;
}

Text spv_write(const struct spv_module *m)
{
    const uint32_t header[HEADER_WORDS] = {SpvMagicNumber, m->version, m->generator, m->bound};
    Text out = {0};
    append_bytes(m->arena, &out, header, sizeof header);
    EACH_ROW (section, m->sections) {
        EACH (instruction, *section) {
            uint32_t first = (instruction->count + 1) << SpvWordCountShift | instruction->opcode;
            if (instruction->opcode == SpvOpNop)
                continue;
            append_bytes(m->arena, &out, &first, sizeof first);
            append_bytes(m->arena, &out, instruction->operands, instruction->count * sizeof first);
        }
    }
    return out;
}

bool spv_version_is_at_least(const struct spv_module *m, unsigned minor)
{
    return m->version >= (1U << 16 | minor << 8);
}

void spv_lower_version(struct spv_module *m, unsigned minor)
{
    struct map is_listed = {0};
    m->version = 1U << 16 | minor << 8;
    EACH (global, m->sections[GLOBALS])
        if (global->opcode == SpvOpVariable && global->count > 2 &&
            (global->operands[2] == SpvStorageClassInput ||
             global->operands[2] == SpvStorageClassOutput))
            map_add(m->arena, &is_listed, number_key(global->operands[1]));
    EACH (entry, m->sections[ENTRY_POINTS]) {
        uint32_t kept = 3 + (uint32_t)strlen(spv_text(entry, 2)) / 4;
        for (uint32_t i = kept; i < entry->count; i++)
            if (map_get(&is_listed, number_key(entry->operands[i])))
                entry->operands[kept++] = entry->operands[i];
        entry->count = MIN(kept, entry->count);
    }
}

static void mend_text(struct spv_instruction *instruction, uint32_t operand)
{
    for (char *c = (char *)spv_text(instruction, operand); *c; c += character_size(c))
        if (!character_size(c))
            *c = '?';
}

void spv_mend_names(struct spv_module *m)
{
    EACH (entry, m->sections[ENTRY_POINTS])
        mend_text(entry, 2);
    EACH (name, m->sections[NAMES])
        mend_text(name, name->opcode == SpvOpName ? 1 : 2);
    EACH (decoration, m->sections[ANNOTATIONS])
        if (decoration->count > 2 && decoration->opcode == SpvOpDecorate &&
            decoration->operands[1] == SpvDecorationLinkageAttributes)
            mend_text(decoration, 2);
}

Id spv_new_id(struct spv_module *m)
{
    return m->bound++;
}

void spv_add_with_text(struct spv_module *m, enum spv_section section, SpvOp opcode,
                       const uint32_t *operands, size_t count, const char *text)
{
    enum { LONGEST_TEXT = 65535 };
    size_t length = text ? MIN(strlen(text), LONGEST_TEXT) : 0;
    size_t total = count + (text ? length / 4 + 1 : 0);
    uint32_t *words = NEW(m->arena, uint32_t, total);
    if (count)
        memcpy(words, operands, count * sizeof *words);
    if (text)
        memcpy(words + count, text, length);
    PUSH(m->arena, m->sections[section], (struct spv_instruction){opcode, (uint32_t)total, words});
}

void spv_add(struct spv_module *m, enum spv_section section, SpvOp opcode, const uint32_t *operands,
             size_t count)
{
    spv_add_with_text(m, section, opcode, operands, count, NULL);
}

const char *spv_text(const struct spv_instruction *instruction, uint32_t operand)
{
    const char *text = (const char *)(instruction->operands + MIN(operand, instruction->count));
    return operand < instruction->count &&
                   memchr(text, 0, 4 * (size_t)(instruction->count - operand))
               ? text
               : "";
}
