/* The parts ISG1, OSG1 and PSG1, and the same elements as PSV0 repeats them. */
#include "bridge/io.h"
#include "dxil/container/parts.h"

#include <string.h>

struct signature_row {
    uint32_t stream, name, index, system_value, component, row;
    uint8_t mask, usage, padding[2];
    uint32_t precision;
};

static uint8_t component_of(const struct element *e)
{
    static const uint8_t types[] = {[COMPONENT_BOOL] = 1, [COMPONENT_U32] = 1, [COMPONENT_I32] = 2,
                                    [COMPONENT_F32] = 3,  [COMPONENT_U16] = 4, [COMPONENT_I16] = 5,
                                    [COMPONENT_F16] = 6};
    return e->component < COUNT(types) ? types[e->component] : 0;
}

static uint32_t precision_of(const struct shader *s, const struct element *e)
{
    static const uint8_t least[] = {[COMPONENT_F16] = 1, [COMPONENT_I16] = 4, [COMPONENT_U16] = 5};
    return s->program->has_minimum_precision && e->component < COUNT(least) ? least[e->component]
                                                                            : 0;
}

static uint32_t add_name(struct arena *arena, Text *names, const char *name)
{
    size_t at = 0;
    while (at < names->count && !same_text(names->at + at, name))
        at += strlen(names->at + at) + 1;
    if (at == names->count)
        append_bytes(arena, names, name, strlen(name) + 1);
    return (uint32_t)at;
}

static bool comes_before(const void *left, const void *right)
{
    const struct signature_row *a = left;
    const struct signature_row *b = right;
    if (a->stream != b->stream)
        return a->stream < b->stream;
    return a->row != b->row ? a->row < b->row : a->name < b->name;
}

static uint32_t system_value_number(const struct entry_point *entry, const struct element *e,
                                    unsigned row)
{
    enum { TRIANGLE_STEP = 2, LINE_DETAIL = 15, LINE_DENSITY };
    unsigned number = system_value(e->semantic)->container_number;
    if (e->semantic != SV_TESS_FACTOR && e->semantic != SV_INSIDE_TESS_FACTOR)
        return number;
    if (entry->properties.domain == ISOLINE_DOMAIN)
        return row ? LINE_DETAIL : LINE_DENSITY;
    return number + (entry->properties.domain == TRIANGLE_DOMAIN ? TRIANGLE_STEP : 0);
}

static void write_signature(const struct shader *s, enum side side, Text *out)
{
    const struct entry_point *entry = s->program->entries.at;
    enum { HEADER_BYTES = 8 };
    struct arena *arena = s->arena;
    VEC(struct signature_row *) rows = {0};
    Text names = {0};
    EACH (packed, entry->sides[side]) {
        const struct element *e = &packed->element;
        bool is_output = point_row(e->point)->is_output;
        unsigned column = packed->column == NO_REGISTER ? 0 : packed->column % 4;
        unsigned used = packed->used_lanes << column;
        for (unsigned i = 0; i < e->rows; i++) {
            PUSH(arena, rows, NEW(arena, struct signature_row, 1));
            *rows.at[rows.count - 1] =
                (struct signature_row){e->stream,
                                       add_name(arena, &names, e->name),
                                       index_of_row(e, i),
                                       system_value_number(entry, e, i),
                                       component_of(e),
                                       packed->row + (packed->row == NO_REGISTER ? 0 : i),
                                       ((1U << e->lanes) - 1) << column,
                                       .usage = is_output ? ~used & 15 : used,
                                       .precision = precision_of(s, e)};
        }
    }
    io_sort_like_dxc((const void **)rows.at, rows.count, comes_before);
    ADD_WORDS(arena, out, (uint32_t)rows.count, HEADER_BYTES);
    EACH (row, rows) {
        (*row)->name += HEADER_BYTES + rows.count * sizeof **row;
        append_bytes(arena, out, *row, sizeof **row);
    }
    append_bytes(arena, out, names.at ? names.at : "", names.count);
    append_bytes(arena, out, "\0\0", -names.count % 4);
}

void write_inputs(const struct shader *s, Text *out)
{
    write_signature(s, INPUT_SIDE, out);
}

void write_outputs(const struct shader *s, Text *out)
{
    write_signature(s, OUTPUT_SIDE, out);
}

void write_patches_or_primitives(const struct shader *s, Text *out)
{
    write_signature(s, PATCH_OR_PRIMITIVE_SIDE, out);
}

/* Elements share a run of indices that is already in the table. */
static uint32_t add_indices(struct arena *arena, Text *table, const struct element *e)
{
    Text own = {0};
    for (unsigned i = 0; i < e->rows; i++)
        ADD_WORDS(arena, &own, index_of_row(e, i));
    for (size_t at = 0; own.count && at + own.count <= table->count; at += 4)
        if (memcmp(table->at + at, own.at, own.count) == 0)
            return (uint32_t)at / 4;
    append_bytes(arena, table, own.count ? own.at : "", own.count);
    return (uint32_t)(table->count - own.count) / 4;
}

void describe_elements(struct arena *arena, PackedElements elements, struct element_tables *tables)
{
    enum { IS_ALLOCATED = 0x40 };
    EACH (packed, elements) {
        const struct element *e = &packed->element;
        bool is_placed = packed->row != NO_REGISTER;
        const uint8_t bytes[8] = {e->rows,
                                  is_placed ? packed->row : 0,
                                  e->lanes | (is_placed ? IS_ALLOCATED | packed->column << 4 : 0),
                                  e->semantic,
                                  component_of(e),
                                  e->interpolation,
                                  e->stream << 4 | (packed->indexed_lanes & 15)};
        ADD_WORDS(arena, &tables->elements, e->semantic ? 0 : (uint32_t)tables->strings.count,
                  add_indices(arena, &tables->indices, e));
        append_bytes(arena, &tables->elements, bytes, sizeof bytes);
        append_bytes(arena, &tables->strings, e->name, e->semantic ? 0 : strlen(e->name) + 1);
    }
}
