/* The table of bindings that heads DXC's listings. */
#include "dxil/program/record.h"

static const char *format_column(const struct record *record)
{
    if (record->kind == KIND_RAW_BUFFER || record->kind == KIND_STRUCTURED_BUFFER)
        return record->kind == KIND_RAW_BUFFER ? "byte" : "struct";
    if (is_feedback(record->kind))
        return variant_name(
            &(struct handle_type){.kind = record->kind, .variant = !!record->variant});
    return record->component ? component_name(record->component) : "NA";
}

static const char *dimension_column(struct arena *arena, const struct record *record)
{
    static const char *const names[] = {
        [KIND_TEXTURE_1D] = "1d",
        [KIND_TEXTURE_2D] = "2d",
        [KIND_TEXTURE_2D_MS] = "2dMS",
        [KIND_TEXTURE_3D] = "3d",
        [KIND_TEXTURE_CUBE] = "cube",
        [KIND_TEXTURE_1D_ARRAY] = "1darray",
        [KIND_TEXTURE_2D_ARRAY] = "2darray",
        [KIND_TEXTURE_2D_MS_ARRAY] = "2darrayMS",
        [KIND_TEXTURE_CUBE_ARRAY] = "cubearray",
        [KIND_TYPED_BUFFER] = "buf",
        [KIND_ACCELERATION_STRUCTURE] = "ras",
        [KIND_FEEDBACK_TEXTURE_2D] = "fbtex2d",
        [KIND_FEEDBACK_TEXTURE_2D_ARRAY] = "fbtex2darray",
    };
    if (record->kind == KIND_RAW_BUFFER || record->kind == KIND_STRUCTURED_BUFFER) {
        if (record->class == CLASS_SRV)
            return "r/o";
        return record->has_counter ? "r/w+cnt" : "r/w";
    }
    if (is_multisampled(record->kind) && record->variant)
        return format(arena, "%s%u", names[record->kind], record->variant);
    return record->kind < COUNT(names) && names[record->kind] ? names[record->kind] : "NA";
}

static void append_row(struct arena *arena, Text *text, const struct record *record)
{
    static const struct {
        const char *type, *id, *letters;
    } classes[] = {
        {"texture", "T", "t"}, {"UAV", "U", "u"}, {"cbuffer", "CB", "cb"}, {"sampler", "S", "s"}};
    const char *space = record->space ? format(arena, ",space%u", record->space) : "";
    append(arena, text, "; %-30s %10s %7s %11s %7s %14s %5s\n", escaped(arena, record->name),
           classes[record->class].type, format_column(record), dimension_column(arena, record),
           format(arena, "%s%u", classes[record->class].id, record->id),
           format(arena, "%s%u%s", classes[record->class].letters, record->lower_bound, space),
           record->size == UNBOUNDED ? "unbounded" : format(arena, "%u", record->size));
}

const char *binding_table(struct arena *arena, Records records)
{
    Text text = {0};
    append(arena, &text,
           "; Resource Bindings:\n;\n"
           "; Name                                 Type  Format         Dim      ID      HLSL Bind "
           " Count\n"
           "; ------------------------------ ---------- ------- ----------- ------- -------------- "
           "------\n");
    for (unsigned position = 0; position < CLASS_COUNT; position++)
        EACH (record, records)
            if (record->class == class_in_binding_order(position))
                append_row(arena, &text, record);
    append(arena, &text, ";\n");
    return text.at;
}
