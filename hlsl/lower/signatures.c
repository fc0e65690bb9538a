/* Reads an entry point's inputs, calls it, and writes its outputs, declaring each element. */
#include "hlsl/lower/lowering.h"
#include "model/source.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

/* What a member inherits from the declarations around it. */
struct heritage {
    Token at;
    const char *path; /* It is the same for one member in all elements of an array. */
    const char *semantic;
    unsigned *index;   /* Of the next row. */
    int64_t *location; /* Likewise, if one is given. */
    unsigned modifiers;
    const struct annotation *blend_index, *built_in;
};

struct side {
    struct lowering *l;
    enum stage stage;
    enum signature_point point;
    bool is_output;
    Elements elements;
    VEC(struct declared_element) declared;
    struct map positions; /* Of those members, by path. */
    struct map repeats;   /* For a member of an array of structs, its next index. */
};

static struct heritage inherit(struct side *d, struct heritage h, const struct label *label)
{
    struct arena *arena = d->l->arena;
    const struct annotation *location = annotation_of(label->annotations, A_LOCATION);
    h.modifiers = label->modifiers & INTERPOLATIONS ? label->modifiers : h.modifiers;
    h.path = format(arena, "%s/%p", h.path ? h.path : "", (const void *)label);
    h.at = label->at ? label->at : h.at;
    h.blend_index = annotation_of(label->annotations, A_BLEND_INDEX);
    h.built_in = annotation_of(label->annotations, A_BUILT_IN);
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
static const char *modern_semantic(const struct side *d, const char *name)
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

/* Gives the element's position, or -1. */
static int declare_element(struct side *d, struct heritage h, struct declared_element e,
                           TypeRef row)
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
    EACH (word, shape)
        PUSH(arena, e.words, *word);
    const char *problem = add_element(arena, &d->elements, d->point, &e);
    if (problem) {
        cannot(d->l, h.at, "%s", problem);
        return -1;
    }
    PUSH(arena, d->declared, e);
    *h.index += e.rows;
    if (h.location)
        *h.location += e.rows;
    return (int)d->declared.count - 1;
}

/* What DXC's flags for Vulkan do to a value that is read or written. */
static Value adjusted(struct side *d, enum semantic semantic, Value value)
{
    struct lowering *l = d->l;
    const struct sp_vulkan_options *o = &l->s->options->for_vulkan;
    bool negates = d->is_output && o->inverts_y;
    if (semantic == SV_POSITION && (negates || (!d->is_output && o->has_dx_position_w))) {
        Value old = lane(l->p, value, negates ? 1 : 3);
        Value changed =
            negates ? apply_prefix(l, '-', old) : float_div(l->p, real(LLVMTypeOf(old), 1), old);
        return LLVMBuildInsertElement(l->p->builder, value, changed, u32(l->p, negates ? 1 : 3),
                                      "");
    }
    if ((semantic == SV_VERTEX_ID && o->counts_from_base_vertex) ||
        (semantic == SV_INSTANCE_ID && o->counts_from_base_instance))
        return sub(l->p, value,
                   read_built_in(
                       l, semantic == SV_VERTEX_ID ? SpvBuiltInBaseVertex : SpvBuiltInBaseInstance,
                       scalar_type(l->types, S_UINT)));
    return value;
}

static void move_row(struct side *d, int position, unsigned row, struct place place, TypeRef type)
{
    struct lowering *l = d->l;
    enum semantic semantic = d->elements.at[position].semantic;
    TypeRef moved = type->scalar == S_BOOL ? with_scalar(l->types, type, S_UINT) : type;
    TypeRef own = with_scalar(l->types, place.type, moved->scalar);
    Value where[] = {u32(l->p, (uint32_t)position), u32(l->p, row), NULL};
    if (d->is_output) {
        where[2] = adjusted(
            d, semantic,
            resized(l, convert_value(l, read_place(l, place), place.type, own), lanes_of(type)));
        operate_with(l, "stage.store", l->p->void_type, where, 3);
        return;
    }
    Value value =
        adjusted(d, semantic, operate_with(l, "stage.load", value_type_of(l, moved), where, 2));
    write_place(l, place, convert_value(l, resized(l, value, lanes_of(own)), own, place.type));
}

/* The rows of a matrix are its columns in DXIL, unless it is row-major. */
static bool goes_by_columns(struct lowering *l, TypeRef matrix)
{
    return l->s->is_for_vulkan ? matrix->columns == 1 : !is_row_major(l, matrix);
}

static void move_rows(struct side *d, int position, unsigned *row, struct place place,
                      TypeRef inner, TypeRef type)
{
    struct lowering *l = d->l;
    for (uint32_t i = 0; place.type->kind == TYPE_ARRAY && i < place.type->length; i++)
        move_rows(d, position, row, element_place(l, place, u32(l->p, i)), inner, type);
    if (place.type->kind == TYPE_ARRAY)
        return;
    bool by_columns = inner->kind == TYPE_MATRIX && goes_by_columns(l, inner);
    unsigned count = by_columns ? inner->rows : inner->columns;
    for (unsigned i = 0; i < lanes_of(inner) / count; i++) {
        uint8_t lanes[4];
        for (unsigned k = 0; k < count; k++)
            lanes[k] = (uint8_t)(by_columns ? k * inner->columns + i : i * count + k);
        move_row(d, position, (*row)++,
                 inner->kind == TYPE_MATRIX
                     ? lanes_place(l, place, lanes_type(l->types, inner->scalar, count), lanes)
                     : place,
                 type);
    }
}

static bool read_thread_id(struct side *d, struct place place, enum semantic semantic, Token at)
{
    static const char *const operations[SEMANTIC_COUNT] = {
        [SV_THREAD_ID] = "thread.id",
        [SV_GROUP_ID] = "group.id",
        [SV_GROUP_THREAD_ID] = "thread.id.in.group",
        [SV_GROUP_INDEX] = "flattened.thread.id.in.group"};
    struct lowering *l = d->l;
    bool is_flat = semantic == SV_GROUP_INDEX;
    Value lanes[3];
    if (!operations[semantic] || !has_lanes(place.type) ||
        lanes_of(place.type) > (is_flat ? 1 : 3) || d->is_output)
        return false;
    locate(l, at);
    for (unsigned i = 0; i < lanes_of(place.type); i++)
        lanes[i] =
            operate_with(l, operations[semantic], l->p->i32, (Value[]){u32(l->p, i)}, !is_flat);
    TypeRef words = with_scalar(l->types, place.type, S_UINT);
    write_place(
        l, place,
        convert_value(l, from_lanes(l->p, value_type_of(l, words), lanes), words, place.type));
    return true;
}

Value read_built_in(struct lowering *l, uint32_t built_in, TypeRef type)
{
    return operate_with(l, "builtin.load", value_type_of(l, type), LIST(u32(l->p, built_in)));
}

static void move_built_in(struct side *d, struct place place, const struct annotation *annotation)
{
    static const struct {
        const char *name;
        SpvBuiltIn number;
        enum scalar scalar;
        unsigned stages;
    } rows[] = {{"PointSize", SpvBuiltInPointSize, S_FLOAT, IN_STAGE(VERTEX) | IN_STAGE(PIXEL)},
                {"HelperInvocation", SpvBuiltInHelperInvocation, S_BOOL, IN_STAGE(PIXEL)},
                {"BaseVertex", SpvBuiltInBaseVertex, S_UINT, IN_STAGE(VERTEX)},
                {"BaseInstance", SpvBuiltInBaseInstance, S_UINT, IN_STAGE(VERTEX)},
                {"DrawIndex", SpvBuiltInDrawIndex, S_UINT, IN_STAGE(VERTEX)},
                {"DeviceIndex", SpvBuiltInDeviceIndex, S_UINT, ANY_STAGE}};
    struct lowering *l = d->l;
    EACH_ROW (row, rows) {
        bool is_point_size = row->number == SpvBuiltInPointSize;
        if (!same_text(row->name, annotation->text) || !(row->stages >> d->stage & 1) ||
            place.type->kind != TYPE_SCALAR ||
            d->is_output != (is_point_size && d->stage == STAGE_VERTEX))
            continue;
        TypeRef type = scalar_type(l->types, row->scalar);
        /* A pixel shader may share the vertex shader's struct, but cannot read the size. */
        if (d->is_output)
            operate_with(l, "builtin.store", l->p->void_type,
                         LIST(u32(l->p, row->number),
                              convert_value(l, read_place(l, place), place.type, type)));
        else
            write_place(l, place,
                        convert_value(l,
                                      is_point_size ? real(l->p->f32, 1)
                                                    : read_built_in(l, row->number, type),
                                      type, place.type));
        return;
    }
    cannot(l, annotation->at, "the built-in %s cannot stand here, or is not supported",
           quoted(l->arena, annotation->text));
}

/* A system value has its own type on Vulkan, whatever the source declares. */
static TypeRef row_type_for(struct side *d, enum semantic semantic, TypeRef declared)
{
    const struct system_type *wanted = &system_value(semantic)->type;
    bool is_system = semantic && (semantic != SV_POSITION || !d->is_output) && interpretation_at(semantic, d->point) != AS_USER &&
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
static int add_rows(struct side *d, size_t position, unsigned *index, unsigned rows)
{
    struct declared_element *e = &d->declared.at[position];
    for (unsigned i = 0; i < rows; i++)
        PUSH(d->l->arena, e->words, format(d->l->arena, "then=%u", (*index)++));
    e->rows += rows;
    return (int)position;
}

static void move_element(struct side *d, struct place place, TypeRef type, struct heritage h)
{
    struct lowering *l = d->l;
    TypeRef inner = innermost_element(type);
    bool by_columns = inner->kind == TYPE_MATRIX && goes_by_columns(l, inner);
    unsigned lanes = by_columns ? inner->rows : inner->columns;
    struct declared_element e = {modern_semantic(d, h.semantic), *h.index,
                                 .rows = (unsigned)(type->plain->leaves / lanes)};
    TypeRef row =
        row_type_for(d, semantic_named(e.name), lanes_type(l->types, inner->scalar, lanes));
    e.lanes = row->columns;
    for (; l->s->is_for_vulkan && type->kind == TYPE_ARRAY; type = type->element)
        PUSH(l->arena, e.words, format(l->arena, "array=%u", type->length));
    if (l->s->is_for_vulkan && lanes_of(inner) > lanes)
        PUSH(l->arena, e.words, format(l->arena, "matrix=%u", lanes_of(inner) / lanes));
    size_t known;
    bool may_repeat =
        d->repeats.count && !l->s->is_for_vulkan && semantic_named(e.name) != SV_TARGET;
    bool repeats = may_repeat && map_get_number(&d->positions, name_for(l->s, h.path), &known);
    unsigned first_row = repeats ? d->declared.at[known].rows : 0;
    int position = repeats ? add_rows(d, known, h.index, e.rows) : declare_element(d, h, e, row);
    if (may_repeat && position >= 0)
        map_put_number(l->arena, &d->positions, name_for(l->s, h.path), (size_t)position);
    locate(l, h.at);
    if (position >= 0)
        move_rows(d, position, &first_row, place, inner, row);
}

static void move(struct side *d, struct place place, TypeRef type, struct heritage h)
{
    struct lowering *l = d->l;
    TypeRef inner = innermost_element(type)->plain;
    enum semantic semantic =
        h.semantic ? semantic_named(modern_semantic(d, h.semantic)) : USER_SEMANTIC;
    if (!type->plain->leaves || l->s->errors >= 8)
        return;
    if (type->kind == TYPE_STRUCT) {
        EACH (member, type->record->members)
            move(d, member_place(l, place, *member), (*member)->label.type,
                 inherit(d, h, &(*member)->label));
    } else if (type->kind == TYPE_ARRAY &&
               (inner->kind == TYPE_STRUCT || semantic == SV_TARGET)) {
        struct map outer = d->repeats;
        map_add(l->arena, &d->repeats, d);
        for (uint32_t i = 0; i < type->length && !l->s->errors; i++)
            move(d, element_place(l, place, u32(l->p, i)), type->element, h);
        d->repeats = outer.count ? d->repeats : outer;
    } else if (h.built_in) {
        move_built_in(d, place, h.built_in);
    } else if (inner->holds_objects) {
        cannot(l, h.at, "an entry point cannot take or give a '%s'", spell_type(l->arena, inner));
    } else if (!h.semantic) {
        cannot(l, h.at, "this %s of the entry point needs a semantic",
               d->is_output ? "output" : "input");
    } else if (d->point) {
        move_element(d, place, type, h);
    } else if (!read_thread_id(d, place, semantic, h.at)) {
        cannot(l, h.at, "a compute shader cannot have the semantic '%s' on this '%s'", h.semantic,
               spell_type(l->arena, type));
    }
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

static const char *whole_semantic(struct arena *arena, const struct element *e)
{
    return e->index ? format(arena, "%s%u", e->name, e->index) : e->name;
}

static void declare_side(struct side *d, const char *list)
{
    struct arena *arena = d->l->arena;
    EACH (e, d->elements) {
        struct declared_element *declared = &d->declared.at[e - d->elements.at];
        unsigned location = 0;
        EACH (other, d->elements)
            location += !other->semantic &&
                                strcmp(whole_semantic(arena, other), whole_semantic(arena, e)) < 0
                            ? other->rows
                            : 0;
        if (d->l->s->options->for_vulkan.orders_locations_by_name && !e->semantic &&
            e->location < 0)
            PUSH(arena, declared->words, format(arena, "location=%u", location));
        LLVMAddNamedMetadataOperand(d->l->p->module, list, element_node(d->l, declared));
    }
}

void run_with_signature(struct lowering *l, const struct function *f, enum stage stage)
{
    struct side inputs = {l, stage, stage_row(stage)->inputs, .is_output = false};
    struct side outputs = {l, stage, stage_row(stage)->outputs, .is_output = true};
    struct place *arguments = NEW(l->arena, struct place, f->parameters.count + 1);
    struct place *variables = NEW(l->arena, struct place, f->parameters.count + 1);
    for (size_t i = 0; i < f->parameters.count; i++) {
        const struct label *label = &f->parameters.at[i]->label;
        bool is_output = label->modifiers & IS_OUT;
        if (label->modifiers & IS_UNIFORM && !l->s->is_for_vulkan)
            cannot(l, label->at,
                   "an entry point cannot have a 'uniform' parameter; make it a global variable");
        variables[i] = new_temporary(l, label->type);
        if (!is_output || label->modifiers & IS_IN)
            move(&inputs, variables[i], label->type, inherit(&inputs, (struct heritage){0}, label));
        arguments[i] = is_output || is_composite(label->type)
                           ? variables[i]
                           : value_place(label->type, read_place(l, variables[i]));
    }
    struct place result = call_with_places(l, f, arguments, f->result.at);
    move(&outputs, result, f->result.type, inherit(&outputs, (struct heritage){0}, &f->result));
    for (size_t i = 0; i < f->parameters.count; i++) {
        const struct label *label = &f->parameters.at[i]->label;
        if (label->modifiers & IS_OUT)
            move(&outputs, variables[i], label->type,
                 inherit(&outputs, (struct heritage){0}, label));
    }
    declare_side(&inputs, "shader.inputs");
    declare_side(&outputs, "shader.outputs");
}
