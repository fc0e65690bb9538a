#include "dxil/container/parts.h"

#include "dxil/container/digest.h"
#include "dxil/program/flags.h"

#include <string.h>

void add_words(struct arena *arena, Text *text, const uint32_t *words, size_t count)
{
    append_bytes(arena, text, words, count * sizeof *words);
}

void write_features(const struct shader *s, Text *out)
{
    uint64_t features = feature_bits(s->program->entries.at[0].flags);
    append_bytes(s->arena, out, &features, sizeof features);
}

static uint32_t binding_type(const struct record *record)
{
    enum { SAMPLER = 1, CBUFFER, SRV_TYPED, UAV_TYPED = 6, RAW_STEP = 1, STRUCTURED_STEP };
    if (record->class == CLASS_SAMPLER || record->class == CLASS_CBUFFER)
        return record->class == CLASS_SAMPLER ? SAMPLER : CBUFFER;
    uint32_t typed = record->class == CLASS_UAV ? UAV_TYPED : SRV_TYPED;
    if (record->kind == KIND_STRUCTURED_BUFFER)
        return typed + STRUCTURED_STEP + record->has_counter;
    bool is_raw = record->kind == KIND_RAW_BUFFER || record->kind == KIND_ACCELERATION_STRUCTURE;
    return typed + (is_raw ? RAW_STEP : 0);
}

static void write_bindings(const struct shader *s, Text *out)
{
    enum { BINDING_BYTES = 24 };
    Records records = s->program->records;
    ADD_WORDS(s->arena, out, (uint32_t)records.count);
    if (records.count)
        ADD_WORDS(s->arena, out, BINDING_BYTES);
    for (unsigned position = 0; position < CLASS_COUNT; position++)
        EACH (record, records)
            if (record->class == class_in_binding_order(position))
                ADD_WORDS(s->arena, out, binding_type(record), record->space, record->lower_bound,
                          last_register(record), record->kind, record->has_atomic_64);
}

/* The runtime information of PSV0, version 3. Version 2 ends before the name. */
struct runtime_info {
    uint8_t stage_info[16];
    uint32_t fewest_lanes, most_lanes;
    uint8_t stage, uses_view_id, for_other_stages[2];
    uint8_t input_elements, output_elements, patch_elements, input_rows, output_rows[4];
    uint32_t threads[3];
    uint32_t name;
};

static bool runs_for_each_sample(PackedElements inputs)
{
    EACH (packed, inputs)
        if (packed->element.interpolation >= LINEAR_SAMPLE ||
            packed->element.semantic == SV_SAMPLE_INDEX)
            return true;
    return false;
}

static struct runtime_info describe_entry(struct arena *arena, const struct entry_point *entry,
                                          struct element_tables *tables)
{
    const unsigned *lanes = entry->wave_sizes;
    unsigned most = lanes[1] ? lanes[1] : lanes[0];
    struct runtime_info info = {
        .stage_info = {has_semantic(entry->outputs, SV_POSITION, SV_POSITION) ||
                           has_semantic(entry->outputs, SV_DEPTH, SV_DEPTH_GREATER_EQUAL),
                       runs_for_each_sample(entry->inputs)},
        .fewest_lanes = lanes[0],
        .most_lanes = most ? most : UINT32_MAX,
        .stage = entry->stage,
        .input_elements = entry->inputs.count,
        .output_elements = entry->outputs.count,
        .threads = {entry->threads[0], entry->threads[1], entry->threads[2]},
    };
    append_bytes(arena, &tables->strings, "", 1);
    info.input_rows = describe_elements(arena, entry->inputs, tables);
    info.output_rows[0] = describe_elements(arena, entry->outputs, tables);
    info.name = (uint32_t)tables->strings.count;
    return info;
}

static void add_table(struct arena *arena, Text *out, Text table, size_t size)
{
    ADD_WORDS(arena, out, (uint32_t)size);
    append_bytes(arena, out, table.count ? table.at : "", table.count);
}

void write_pipeline_state(const struct shader *s, Text *out)
{
    enum { ELEMENT_BYTES = 16 };
    const struct entry_point *entry = &s->program->entries.at[0];
    bool has_name = s->program->validator >= 8;
    struct element_tables tables = {0};
    const struct runtime_info info = describe_entry(s->arena, entry, &tables);
    uint32_t size = has_name ? sizeof info : offsetof(struct runtime_info, name);
    ADD_WORDS(s->arena, out, size);
    append_bytes(s->arena, out, &info, size);
    write_bindings(s, out);

    append_bytes(s->arena, &tables.strings, entry->name, has_name ? strlen(entry->name) + 1 : 0);
    append_bytes(s->arena, &tables.strings, "\0\0", -tables.strings.count % 4);
    add_table(s->arena, out, tables.strings, tables.strings.count);
    add_table(s->arena, out, tables.indices, tables.indices.count / 4);
    if (tables.elements.count)
        add_table(s->arena, out, tables.elements, ELEMENT_BYTES);
    /* Which outputs each input reaches matters only with SV_ViewID, and may be left empty. */
    for (unsigned i = 0; i < 4 * info.input_rows * ((info.output_rows[0] + 7U) / 8); i++)
        ADD_WORDS(s->arena, out, 0);
}

/* A flag that would say that the source is hashed too, then the hash. */
void write_hash(const struct shader *s, Text *out)
{
    uint32_t words[1 + DIGEST_WORDS] = {0};
    md5(s->bitcode, s->bitcode_words, words + 1);
    add_words(s->arena, out, words, COUNT(words));
}

void write_program(const struct shader *s, Text *out)
{
    enum { HEADER_WORDS = PROGRAM_HEADER_BYTES / 4, BITCODE_OFFSET = 16 };
    const struct shader_model *model = &s->program->model;
    uint32_t words = (uint32_t)s->bitcode_words;
    ADD_WORDS(s->arena, out, model->stage << 16 | 6 << 4 | model->minor, HEADER_WORDS + words,
              FOUR_CC("DXIL"), 1 << 8 | model->minor, BITCODE_OFFSET, 4 * words);
    add_words(s->arena, out, s->bitcode, words);
}
