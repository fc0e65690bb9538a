/* Reads an entry point's inputs, calls it, and writes its outputs. */
#include "hlsl/lower/signatures.h"

enum { MAX_SIGNATURE_ERRORS = 8 };

static void move_row(struct side *d, int position, unsigned row, struct place place, TypeRef type)
{
    struct lowering *l = d->l;
    enum semantic semantic = d->elements.at[position].semantic;
    TypeRef moved = type->scalar == S_BOOL ? with_scalar(l->types, type, S_UINT) : type;
    TypeRef own = with_scalar(l->types, place.type, moved->scalar);
    Value where[] = {u32(l->p, (uint32_t)position), u32(l->p, row), NULL};
    if (d->is_output) {
        where[2] = adjusted_by_flags(
            d, semantic,
            resized(l, convert_value(l, read_place(l, place), place.type, own), lanes_of(type)));
        operate_with(l, "stage.store", l->p->void_type, where, 3);
        return;
    }
    Value value = adjusted_by_flags(
        d, semantic, operate_with(l, "stage.load", value_type_of(l, moved), where, 2));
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
    if (!type->plain->leaves || l->s->errors >= MAX_SIGNATURE_ERRORS)
        return;
    if (type->kind == TYPE_STRUCT) {
        EACH (member, type->record->members)
            move(d, member_place(l, place, *member), (*member)->label.type,
                 inherit_label(d, h, &(*member)->label));
    } else if (type->kind == TYPE_ARRAY && (inner->kind == TYPE_STRUCT || semantic == SV_TARGET)) {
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
            move(&inputs, variables[i], label->type,
                 inherit_label(&inputs, (struct heritage){0}, label));
        arguments[i] = is_output || is_composite(label->type)
                           ? variables[i]
                           : value_place(label->type, read_place(l, variables[i]));
    }
    struct place result = call_with_places(l, f, arguments, f->result.at);
    move(&outputs, result, f->result.type,
         inherit_label(&outputs, (struct heritage){0}, &f->result));
    for (size_t i = 0; i < f->parameters.count; i++) {
        const struct label *label = &f->parameters.at[i]->label;
        if (label->modifiers & IS_OUT)
            move(&outputs, variables[i], label->type,
                 inherit_label(&outputs, (struct heritage){0}, label));
    }
    declare_side(&inputs, "shader.inputs");
    declare_side(&outputs, "shader.outputs");
}
