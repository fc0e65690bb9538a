/* Declares the elements of an entry point's signatures. */
#include "hlsl/lower/signatures.h"
#include "hlsl/lower/vulkan.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

struct heritage inherit_label(struct side *d, struct heritage h, const struct label *label)
{
    struct arena *arena = d->l->arena;
    const struct annotation *location = annotation_of(label->annotations, A_LOCATION);
    h.modifiers = label->modifiers & INTERPOLATIONS ? label->modifiers : h.modifiers;
    h.at = label->at ? label->at : h.at;
    h.blend_index = annotation_of(label->annotations, A_BLEND_INDEX);
    h.built_in = annotation_of(label->annotations, A_BUILT_IN);
    h.annotations = label->annotations;
    if (location && !h.location)
        *(h.location = NEW(arena, int64_t, 1)) = location->numbers[0];
    if (!label->semantic || h.semantic)
        return h;
    const char *text = label->semantic->name->text;
    size_t length = strlen(text);
    while (length && isdigit((uint8_t)text[length - 1]))
        length--;
    h.semantic = arena_copy_text(arena, text, length);
    h.index = d->repeats.count ? map_get(&d->repeats, label) : NULL;
    if (!h.index)
        *(h.index = NEW(arena, unsigned, 1)) =
            (unsigned)MIN(strtoul(text + length, NULL, 10), INT32_MAX);
    if (d->repeats.count)
        map_put(arena, &d->repeats, label, h.index);
    return h;
}

/* With -Gec, Direct3D 9's names stand for system values. */
const char *modern_semantic(const struct side *d, const char *name)
{
    static const struct {
        enum signature_point point;
        const char *old, *modern;
    } rows[] = {{VERTEX_OUTPUT, "POSITION", "SV_Position"},
                {PIXEL_INPUT, "VPOS", "SV_Position"},
                {PIXEL_OUTPUT, "COLOR", "SV_Target"},
                {PIXEL_OUTPUT, "DEPTH", "SV_Depth"}};
    EACH_ROW (row, rows)
        if (d->l->s->options->has_legacy_globals && row->point == d->point &&
            !strcasecmp(row->old, name))
            return row->modern;
    return name;
}

static SpvBuiltIn built_in_element(struct side *d, const struct annotation *named, TypeRef row)
{
    if (same_text(named->text, "ViewportMaskNV") && d->stage == STAGE_MESH)
        return SpvBuiltInViewportMaskNV;
    if (!same_text(named->text, "PointSize") || row != scalar_type(d->l->types, S_FLOAT) ||
        d->point == PATCH_OUTPUT || d->point == MESH_PRIMITIVE_OUTPUT)
        cannot(d->l, named->at, "the built-in %s cannot stand here, or is not supported",
               quoted(d->l->arena, named->text));
    return SpvBuiltInPointSize;
}

/* Gives the element's position, or -1. */
int declare_element(struct side *d, struct heritage h, struct declared_element e, TypeRef row)
{
    static const struct {
        unsigned modifier;
        const char *word;
    } modes[] = {{IS_LINEAR, "linear"},
                 {IS_CENTROID, "centroid"},
                 {IS_PER_SAMPLE, "sample"},
                 {IS_AFFINE, "noperspective"},
                 {IS_FLAT, "nointerpolation"}};
    struct arena *arena = d->l->arena;
    char sign = scalar_is(row->scalar, SIGNED) ? 'i' : 'u';
    Words shape = e.words;
    e.words = (Words){0};
    PUSH(arena, e.words,
         row->scalar == S_BOOL ? "i1"
                               : format(arena, "%c%u", scalar_is(row->scalar, REAL) ? 'f' : sign,
                                        scalar_rows[row->scalar].bits));
    EACH_ROW (mode, modes)
        if (h.modifiers & mode->modifier &&
            (scalar_is(row->scalar, REAL) || !d->is_output || !d->l->s->is_for_vulkan))
            PUSH(arena, e.words, mode->word);
    if (scalar_is(row->scalar, MINIMUM))
        PUSH(arena, e.words, "min16");
    if (h.location)
        PUSH(arena, e.words, format(arena, "location=%lld", (long long)*h.location));
    if (h.blend_index)
        PUSH(arena, e.words, format(arena, "index=%lld", (long long)h.blend_index->numbers[0]));
    if (h.stream)
        PUSH(arena, e.words, format(arena, "stream=%u", h.stream));
    if (h.built_in)
        PUSH(arena, e.words, format(arena, "builtin=%u", built_in_element(d, h.built_in, row)));
    add_decoration_words(d->l, &e.words, h.annotations);
    EACH (word, shape)
        PUSH(arena, e.words, *word);
    e.is_for_vulkan = d->l->s->is_for_vulkan;
    const char *problem = add_element(arena, &d->elements, d->point, &e);
    if (problem) {
        cannot(d->l, h.at, "%s", problem);
        return -1;
    }
    PUSH(arena, d->declared, e);
    PUSH(arena, d->row_types, row);
    *h.index += e.rows;
    if (h.location)
        *h.location += locations_in(&d->elements.at[d->elements.count - 1]);
    return (int)d->declared.count - 1;
}

/* A system value has its own type on Vulkan, whatever the source declares. */
TypeRef row_type_for(struct side *d, enum semantic semantic, TypeRef declared)
{
    const struct system_type *wanted = &system_value(semantic)->type;
    bool is_system = semantic && (semantic != SV_POSITION || !d->is_output) &&
                     interpretation_at(semantic, d->point) != AS_USER &&
                     wanted->scalar != ANY_SCALAR;
    if (!is_system || (wanted->scalar == REAL_SCALAR) != scalar_is(declared->scalar, REAL) ||
        !d->l->s->is_for_vulkan)
        return declared;
    enum scalar scalar = scalar_rows[declared->scalar].rank == 32 || declared->scalar == S_BOOL
                             ? declared->scalar
                             : S_UINT;
    return lanes_type(d->l->types, wanted->scalar == REAL_SCALAR ? S_FLOAT : scalar,
                      MAX(wanted->lanes, declared->columns));
}

/* In DXIL one member of all the structs in an array is one element, whose indices have gaps. */
void add_rows(struct side *d, size_t position, unsigned *index, unsigned rows)
{
    struct declared_element *e = &d->declared.at[position];
    for (unsigned i = 0; i < rows; i++) {
        PUSH(d->l->arena, d->elements.at[position].last_indices, *index);
        PUSH(d->l->arena, e->words, format(d->l->arena, "then=%u", (*index)++));
    }
    d->elements.at[position].rows = e->rows += rows;
}

static Value element_node(struct lowering *l, const struct declared_element *e)
{
    Values fields = {0};
    const Value fixed[] = {string_node(l->p, e->name), u32(l->p, e->index), u32(l->p, e->rows),
                           u32(l->p, e->lanes)};
    EACH_ROW (field, fixed)
        PUSH(l->arena, fields, *field);
    EACH (word, e->words) {
        Words parts = split_text(l->arena, *word, '=');
        Value key = string_node(l->p, parts.at[0]);
        PUSH(l->arena, fields,
             parts.count > 1
                 ? node_of(l->p, LIST(key, u32(l->p, (uint32_t)strtoul(parts.at[1], NULL, 10))))
                 : key);
    }
    return node_of(l->p, fields.at, fields.count);
}

/* A library has a list for each entry point. */
void declare_side(struct side *d, Value entry, const char *list)
{
    struct lowering *l = d->l;
    Values nodes = {0};
    EACH (e, d->declared)
        PUSH(l->arena, nodes, element_node(l, e));
    if (l->s->stage == STAGE_LIBRARY && nodes.count)
        set_global_metadata(entry, list, node_of(l->p, nodes.at, nodes.count));
    for (size_t i = 0; l->s->stage != STAGE_LIBRARY && i < nodes.count; i++)
        LLVMAddNamedMetadataOperand(l->p->module, list, nodes.at[i]);
}
