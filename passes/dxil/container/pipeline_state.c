/* The part PSV0: what Direct3D checks a pipeline against without reading the code. */
#include "dxil/container/parts.h"
#include "dxil/program/flags.h"
#include "dxil/program/stage_state.h"
#include "dxil/program/view_state.h"

#include <string.h>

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
    uint32_t stage_info[4];
    uint32_t fewest_lanes, most_lanes;
    uint8_t stage, uses_view_id;
    uint16_t more_stage_info;
    uint8_t input_elements, output_elements, patch_elements, input_rows, output_rows[MAX_STREAMS];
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

static uint32_t shared_bytes(struct pass *p)
{
    uint64_t bytes = 0;
    Values variables = globals_in_space(p->arena, p->module, DX_GROUPSHARED_SPACE);
    EACH (variable, variables)
        if (LLVMGetFirstUse(*variable))
            bytes += size_of(p->module, LLVMGlobalGetValueType(*variable));
    return (uint32_t)bytes;
}

static void describe_stage(const struct shader *shader, const struct entry_point *entry,
                           struct runtime_info *info)
{
    const struct stage_properties *s = &entry->properties;
    PackedElements outputs = entry->sides[OUTPUT_SIDE];
    uint32_t has_position = has_semantic(outputs, SV_POSITION, SV_POSITION);
    uint32_t has_depth = has_semantic(outputs, SV_DEPTH, SV_DEPTH_GREATER_EQUAL);
    uint32_t patch_rows = rows_spanned(entry->sides[PATCH_OR_PRIMITIVE_SIDE], 0);
    uint32_t topology = topology_number(entry);
    const struct {
        uint32_t words[4], more;
    } stages[STAGE_COUNT] = {
        [STAGE_PIXEL] = {{has_depth | runs_for_each_sample(entry->sides[INPUT_SIDE]) << 8}, 0},
        [STAGE_VERTEX] = {{has_position}, 0},
        [STAGE_GEOMETRY] = {{primitive_number(s), topology, entry->stream_mask, has_position},
                            s->most_vertices},
        [STAGE_HULL] = {{s->input_vertices, s->output_points, s->domain, topology}, patch_rows},
        [STAGE_DOMAIN] = {{s->input_vertices, has_position, s->domain}, patch_rows},
        [STAGE_MESH] = {{shared_bytes(shader->pass), 0, entry->payload_bytes,
                         s->most_vertices | s->most_primitives << 16},
                        patch_rows | topology << 8},
        [STAGE_AMPLIFICATION] = {{entry->payload_bytes}, 0},
    };
    memcpy(info->stage_info, stages[entry->stage % STAGE_COUNT].words, sizeof info->stage_info);
    info->more_stage_info = stages[entry->stage % STAGE_COUNT].more;
}

static struct runtime_info describe_entry(const struct shader *s, const struct entry_point *entry,
                                          struct element_tables *tables)
{
    const unsigned *lanes = entry->wave_sizes;
    unsigned most = lanes[1] ? lanes[1] : lanes[0];
    struct runtime_info info = {
        .fewest_lanes = lanes[0],
        .most_lanes = most ? most : UINT32_MAX,
        .stage = entry->stage,
        .uses_view_id = entry->flags >> VIEW_ID & 1,
        .input_elements = entry->sides[INPUT_SIDE].count,
        .output_elements = entry->sides[OUTPUT_SIDE].count,
        .patch_elements = entry->sides[PATCH_OR_PRIMITIVE_SIDE].count,
        .input_rows = rows_spanned(entry->sides[INPUT_SIDE], 0),
        .threads = {entry->threads[0], entry->threads[1], entry->threads[2]},
    };
    describe_stage(s, entry, &info);
    for (unsigned stream = 0; stream < MAX_STREAMS; stream++)
        info.output_rows[stream] = rows_spanned(entry->sides[OUTPUT_SIDE], stream);
    append_bytes(s->arena, &tables->strings, "", 1);
    EACH_ROW (side, entry->sides)
        describe_elements(s->arena, *side, tables);
    info.name = (uint32_t)tables->strings.count;
    return info;
}

/* Here the masks for the view come first, and the sources are rounded up to whole registers. */
static void write_dependencies(const struct shader *s, const struct entry_point *entry, Text *out)
{
    struct view_state state;
    read_view_state(s->arena, s->pass->module, entry, &state);
    EACH (table, state.tables)
        if (table->has_view_mask)
            add_words(s->arena, out, state.words.at + table->view_mask, table->mask_words);
    EACH (table, state.tables) {
        add_words(s->arena, out, state.words.at + table->source_masks,
                  (size_t)table->sources * table->mask_words);
        for (unsigned i = 0; i < -table->sources % 4 * table->mask_words; i++)
            ADD_WORDS(s->arena, out, 0);
    }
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
    const struct runtime_info info = describe_entry(s, entry, &tables);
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
    write_dependencies(s, entry, out);
}
