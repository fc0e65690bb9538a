/* Finds the rows of a signature for each part of a parameter or a result. */
#include "hlsl/lower/signatures.h"
#include "hlsl/lower/vulkan.h"

#include <strings.h>

enum { MAX_SIGNATURE_ERRORS = 8 };

/* The rows of a matrix are its columns in DXIL, unless it is row-major. */
static bool goes_by_columns(struct lowering *l, TypeRef type)
{
    return type->kind == TYPE_MATRIX &&
           (l->s->is_for_vulkan ? type->columns == 1 : !is_row_major(l, type));
}

unsigned lanes_in_row(const struct port *port)
{
    return port->by_columns ? port->type->rows : port->type->columns;
}

/* On Vulkan the indices of two elements may overlap, so one that starts alike counts first. */
static bool find_like(const struct side *d, const struct declared_element *wanted, unsigned number,
                      struct port_row *out)
{
    bool is_found = false;
    EACH (e, d->elements) {
        for (unsigned row = 0; row < e->rows && !strcasecmp(e->name, wanted->name); row++) {
            if (index_of_row(e, row) != wanted->index + number ||
                (is_found && e->index != wanted->index))
                continue;
            *out = (struct port_row){(unsigned)(e - d->elements.at), row};
            is_found = true;
        }
    }
    return is_found;
}

/* A patch constant function finds the rows that its hull shader has by their semantics. */
static bool share_rows(struct port *port, const struct declared_element *e)
{
    struct side *d = port->side;
    struct port_row row;
    if (!d->is_in_patch_function || (!find_like(d, e, 0, &row) && !d->is_output))
        return false;
    for (unsigned i = 0; i < e->rows; i++) {
        if (!find_like(d, e, i, &row) || d->elements.at[row.position].lanes < e->lanes) {
            cannot(d->l, port->heritage.at, "the hull shader has no such %s '%s%u'",
                   d->is_output ? "output" : "input", e->name, e->index + i);
            break;
        }
        PUSH(d->l->arena, port->rows, row);
    }
    *port->heritage.index += e->rows;
    return true;
}

static void declare_rows(struct port *port, TypeRef type)
{
    struct side *d = port->side;
    struct lowering *l = d->l;
    struct heritage h = port->heritage;
    unsigned lanes = lanes_in_row(port);
    struct declared_element e = {modern_semantic(d, h.semantic), *h.index,
                                 .rows = (unsigned)(type->plain->leaves / lanes)};
    TypeRef row =
        row_type_for(d, semantic_named(e.name), lanes_type(l->types, port->type->scalar, lanes));
    e.lanes = row->columns;
    for (; l->s->is_for_vulkan && type->kind == TYPE_ARRAY; type = type->element)
        PUSH(l->arena, e.words, format(l->arena, "array=%u", type->length));
    if (l->s->is_for_vulkan && lanes_of(port->type) > lanes)
        PUSH(l->arena, e.words, format(l->arena, "matrix=%u", lanes_of(port->type) / lanes));
    if (share_rows(port, &e))
        return;
    bool repeats = port->rows.count && !l->s->is_for_vulkan && semantic_named(e.name) != SV_TARGET;
    int position = repeats ? (int)port->rows.at[0].position : declare_element(d, h, e, row);
    unsigned first = repeats ? d->declared.at[position].rows : 0;
    if (repeats)
        add_rows(d, (size_t)position, h.index, e.rows);
    for (unsigned i = 0; position >= 0 && i < e.rows; i++)
        PUSH(l->arena, port->rows, (struct port_row){(unsigned)position, first + i});
}

/* A stage that reads several vertices has few other inputs, and none of those is in a vertex. */
static struct side *side_for(struct side *d, enum semantic semantic, struct heritage h)
{
    enum signature_point once = point_row(d->point)->beside;
    if (!once || (interpretation_at(semantic, once) >= AS_SHADOW) == !h.is_by_vertex) {
        if (!d->is_in_patch_function || semantic != SV_OUTPUT_POINT_ID)
            return d;
    } else if (!h.is_by_vertex && d->patch) {
        return d->patch;
    }
    once = d->is_in_patch_function ? PATCH_INPUT : once;
    cannot(d->l, h.at, "the semantic '%s' cannot be %s", h.semantic,
           point_row(h.is_by_vertex ? d->point : once)->title);
    return NULL;
}

/* Where each vertex or primitive has its own, a built-in variable is an element. */
static bool is_built_in_element(const struct side *d, struct heritage h)
{
    return h.is_by_vertex || (d->is_output && d->stage != STAGE_VERTEX && d->stage != STAGE_PIXEL);
}

static void declare_leaf(struct side *d, struct port *port, TypeRef type, struct heritage h)
{
    struct lowering *l = d->l;
    if (h.built_in && is_built_in_element(d, h) && !h.semantic) {
        h.semantic = h.built_in->text;
        h.index = NEW(l->arena, unsigned, 1);
    }
    enum semantic semantic =
        h.semantic ? semantic_named(modern_semantic(d, h.semantic)) : USER_SEMANTIC;
    port->side = d;
    port->heritage = h;
    port->type = innermost_element(type)->plain;
    if (h.built_in && !is_built_in_element(d, h)) {
        port->kind = PORT_BUILT_IN;
    } else if (port->type->holds_objects) {
        cannot(l, h.at, "an entry point cannot take or give a '%s'",
               spell_type(l->arena, port->type));
    } else if (!h.semantic) {
        cannot(l, h.at, "this %s of the entry point needs a semantic",
               d->is_output ? "output" : "input");
    } else if (!d->point ||
               (d->point == MESH_INPUT && system_value(semantic)->traits & IS_THREAD_ID)) {
        port->kind = PORT_THREAD_ID;
    } else if (d->point == PIXEL_INPUT && semantic == SV_CULL_PRIMITIVE) {
        port->kind = PORT_ZERO; /* A primitive that has pixels was not culled. */
    } else if ((port->side = side_for(d, semantic, h))) {
        port->kind = PORT_ROWS;
        port->by_columns = goes_by_columns(l, innermost_element(type));
        declare_rows(port, type);
    }
}

static void declare_part(struct side *d, struct port *port, TypeRef type, struct heritage h);

static void declare_members(struct side *d, struct port *port, TypeRef type, struct heritage h)
{
    size_t count = type->record->members.count;
    lose_decorations(d->l, h.annotations, "a whole struct");
    if (!port->members)
        port->members = NEW(d->l->arena, struct port *, count + 1);
    for (size_t i = 0; i < count; i++) {
        const struct label *label = &type->record->members.at[i]->label;
        if (!port->members[i])
            port->members[i] = NEW(d->l->arena, struct port, 1);
        declare_part(d, port->members[i], label->type, inherit_label(d, h, label));
    }
}

static void declare_part(struct side *d, struct port *port, TypeRef type, struct heritage h)
{
    bool is_target = h.semantic && semantic_named(modern_semantic(d, h.semantic)) == SV_TARGET;
    if (!type->plain->leaves || d->l->s->errors >= MAX_SIGNATURE_ERRORS)
        return;
    if (type->kind == TYPE_STRUCT) {
        declare_members(d, port, type, h);
    } else if (type->kind == TYPE_ARRAY &&
               (innermost_element(type)->kind == TYPE_STRUCT || is_target)) {
        struct map outer = d->repeats;
        map_add(d->l->arena, &d->repeats, d);
        for (uint32_t i = 0; i < type->length && !d->l->s->errors; i++)
            declare_part(d, port, type->element, h);
        d->repeats = outer.count ? d->repeats : outer;
    } else {
        declare_leaf(d, port, type, h);
    }
}

struct port *declare_port(struct side *d, const struct label *label, TypeRef type,
                          struct heritage h)
{
    struct port *port = NEW(d->l->arena, struct port, 1);
    if (h.is_by_vertex && type->plain->holds_bit_fields)
        cannot(d->l, label->at, "a vertex or a primitive cannot have bit-fields");
    declare_part(d, port, type, inherit_label(d, h, label));
    return port;
}
