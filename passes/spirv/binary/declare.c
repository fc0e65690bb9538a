#include "spirv/binary/declare.h"

#include <string.h>

/* A constant's result comes after its type. */
static uint32_t result_position(SpvOp opcode)
{
    return opcode == SpvOpConstant || opcode == SpvOpConstantComposite;
}

static bool is_same(const struct spv_instruction *a, const struct spv_instruction *b)
{
    bool same = a->opcode == b->opcode && a->count == b->count;
    for (uint32_t i = 0; same && i < a->count; i++)
        same = i == result_position(a->opcode) || a->operands[i] == b->operands[i];
    return same;
}

/* The first global that equals the one at `position`, which may be that one itself. */
static size_t first_like(struct spv_module *m, size_t position)
{
    const struct spv_instruction *globals = m->sections[GLOBALS].at;
    const struct spv_instruction *wanted = &globals[position];
    uintptr_t hash = wanted->opcode;
    for (uint32_t i = 0; i < wanted->count; i++)
        hash = hash * 1000003 + (i == result_position(wanted->opcode) ? 0 : wanted->operands[i]);
    size_t known;
    for (hash %= SIZE_MAX / 2; map_get_number(&m->shared, number_key(hash), &known); hash++)
        if (is_same(&globals[known], wanted))
            return known;
    map_put_number(m->arena, &m->shared, number_key(hash), position);
    return position;
}

void spv_index_globals(struct spv_module *m)
{
    Id word_type = 0;
    for (size_t i = 0; i < m->sections[GLOBALS].count; i++) {
        struct spv_instruction *global = &m->sections[GLOBALS].at[i];
        if (global->opcode == SpvOpTypeInt && global->count == 3 && global->operands[1] == 32)
            word_type = global->operands[0];
        /* A struct's member must be chosen by an OpConstant. */
        if (global->opcode == SpvOpConstantNull && global->count == 2 &&
            global->operands[0] == word_type) {
            uint32_t *operands =
                memcpy(NEW(m->arena, uint32_t, 3), global->operands, 2 * sizeof(Id));
            *global = (struct spv_instruction){SpvOpConstant, 3, operands};
        }
        bool is_type = global->opcode >= SpvOpTypeVoid && global->opcode <= SpvOpTypePointer;
        if ((is_type || global->opcode == SpvOpConstant) &&
            global->count > result_position(global->opcode))
            first_like(m, i);
    }
}

void spv_require_extension(struct spv_module *m, const char *name)
{
    EACH (known, m->sections[EXTENSIONS])
        if (same_text(spv_text(known, 0), name))
            return;
    spv_add_with_text(m, EXTENSIONS, SpvOpExtension, NULL, 0, name);
}

void spv_require(struct spv_module *m, SpvCapability capability)
{
    enum { NEVER = 255 };
    static const struct {
        SpvCapability first, last;
        unsigned core_from;
        const char *extension;
    } extensions[] = {
        {SpvCapabilityShaderNonUniform, SpvCapabilityStorageTexelBufferArrayNonUniformIndexing, 5,
         "SPV_EXT_descriptor_indexing"},
        {SpvCapabilityStorageBuffer16BitAccess, SpvCapabilityStorageInputOutput16, 3,
         "SPV_KHR_16bit_storage"},
        {SpvCapabilityInt64ImageEXT, SpvCapabilityInt64ImageEXT, NEVER,
         "SPV_EXT_shader_image_int64"},
    };
    EACH (known, m->sections[CAPABILITIES])
        if (known->count && known->operands[0] == capability)
            return;
    spv_add(m, CAPABILITIES, SpvOpCapability, WORDS(capability));
    EACH_ROW (row, extensions)
        if (capability >= row->first && capability <= row->last &&
            !spv_version_is_at_least(m, row->core_from))
            spv_require_extension(m, row->extension);
}

void spv_decorate(struct spv_module *m, const uint32_t *operands, size_t count)
{
    spv_add(m, ANNOTATIONS, SpvOpDecorate, operands, count);
}

/* Adds an instruction whose operands are `type` if it is not 0, a new ID, then the rest. */
static Id add_result(struct spv_module *m, enum spv_section section, SpvOp opcode, Id type,
                     const uint32_t *rest, size_t count)
{
    uint32_t first = type ? 2 : 1;
    uint32_t *operands = NEW(m->arena, uint32_t, first + count);
    operands[0] = type;
    operands[first - 1] = spv_new_id(m);
    if (count)
        memcpy(operands + first, rest, count * sizeof *rest);
    PUSH(m->arena, m->sections[section],
         (struct spv_instruction){opcode, first + (uint32_t)count, operands});
    return operands[first - 1];
}

/* Takes back the global just added if there is one like it. */
static Id share_last(struct spv_module *m)
{
    Instructions *globals = &m->sections[GLOBALS];
    const struct spv_instruction *first = &globals->at[first_like(m, globals->count - 1)];
    if (first != &globals->at[globals->count - 1]) {
        globals->count--;
        m->bound--;
    }
    return first->operands[result_position(first->opcode)];
}

Id spv_own_type(struct spv_module *m, SpvOp opcode, const uint32_t *operands, size_t count)
{
    return add_result(m, GLOBALS, opcode, 0, operands, count);
}

Id spv_type(struct spv_module *m, SpvOp opcode, const uint32_t *operands, size_t count)
{
    spv_own_type(m, opcode, operands, count);
    return share_last(m);
}

Id spv_number_type(struct spv_module *m, Type type, bool is_signed)
{
    unsigned bits = scalar_bits(type);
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

Id spv_word_type(struct spv_module *m)
{
    return spv_type(m, SpvOpTypeInt, WORDS(32, false));
}

Id spv_pointer_type(struct spv_module *m, SpvStorageClass class, Id pointee)
{
    return spv_type(m, SpvOpTypePointer, WORDS(class, pointee));
}

Id spv_constant(struct spv_module *m, SpvOp opcode, Id type, const uint32_t *operands, size_t count)
{
    add_result(m, GLOBALS, opcode, type, operands, count);
    return share_last(m);
}

Id spv_word(struct spv_module *m, uint32_t value)
{
    return spv_constant(m, SpvOpConstant, spv_word_type(m), &value, 1);
}

Id spv_variable(struct spv_module *m, SpvStorageClass class, Id pointee, const char *name)
{
    Id variable =
        add_result(m, GLOBALS, SpvOpVariable, spv_pointer_type(m, class, pointee), WORDS(class));
    if (*name)
        spv_add_with_text(m, NAMES, SpvOpName, &variable, 1, name);
    if (class == SpvStorageClassInput || class == SpvStorageClassOutput ||
        spv_version_is_at_least(m, 4))
        PUSH(m->arena, m->interface, variable);
    return variable;
}

Id spv_emit(struct spv_module *m, SpvOp opcode, Id type, const uint32_t *operands, size_t count)
{
    return add_result(m, FUNCTIONS, opcode, type, operands, count);
}

Id spv_as_type(struct spv_module *m, Id value, Id from, Id to)
{
    return from == to ? value : spv_emit(m, SpvOpBitcast, to, &value, 1);
}
