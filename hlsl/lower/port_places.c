/* Reads and writes the rows of a port.
 *
 * The vertices, control points and primitives of a stage stay where they are, as places: each
 * access becomes an operation, so a mesh shader writes no more than its source does. */
#include "hlsl/lower/signatures.h"

struct place port_place(struct lowering *l, const struct port *port, TypeRef type)
{
    return (struct place){AT_STAGE, type->plain, .port = port, .resource_index = u32(l->p, 0)};
}

const struct port *port_of_slot(const struct port *port, unsigned slot)
{
    return port && port->members ? port->members[slot] : port;
}

/* The outermost index chooses the vertex, and the others the item or a row of its matrix. */
struct place port_element(struct lowering *l, struct place whole, Value index)
{
    TypeRef type = whole.type;
    struct place part = whole;
    part.port = NULL;
    if (whole.kind != AT_STAGE)
        part = element_place(l, part, index);
    else if (type->kind == TYPE_ARRAY)
        part.type = type->element;
    else
        part.type = vector_type(l->types, type->scalar, type->columns);
    part.port = whole.port;
    if (!whole.index)
        part.index = index;
    else if (type->kind == TYPE_MATRIX)
        part.level = index;
    else
        part.resource_index =
            add(l->p, mul(l->p, whole.resource_index, u32(l->p, type->length)), index);
    return part;
}

/* A function writes through to the mesh, and reads back from a copy what it wrote to an `out`. */
bool pass_port(struct lowering *l, const struct label *parameter, struct place given,
               struct place *passed)
{
    if (!given.port || given.type != parameter->type->plain || given.whole || given.level)
        return false;
    *passed = given;
    if (given.kind == AT_STAGE && given.index && !(parameter->modifiers & IS_IN)) {
        passed->kind = AT_MEMORY;
        passed->base = new_temporary(l, given.type).base;
    }
    return true;
}

static unsigned rows_in_item(const struct port *port)
{
    return lanes_of(port->type) / lanes_in_row(port);
}

static uint8_t lane_in_item(const struct port *port, unsigned row, unsigned column)
{
    return (uint8_t)(port->by_columns ? column * port->type->columns + row
                                      : row * lanes_in_row(port) + column);
}

static Value row_number(const struct place *place, unsigned row)
{
    struct pass *p = place->port->side->l->p;
    return add(p, mul(p, place->resource_index, u32(p, rows_in_item(place->port))), u32(p, row));
}

/* Whether one element's rows count up with the port's, so that one operation reaches them all. */
static bool is_one_range(const struct port *port)
{
    const struct port_row *first = port->rows.at;
    EACH (row, port->rows)
        if (row->position != first->position || row->row != first->row + (size_t)(row - first))
            return false;
    return true;
}

static struct port_row row_at(const struct port *port, Value number)
{
    return port->rows.at[MIN(constant_u32(number), port->rows.count - 1)];
}

static TypeRef moved_type(const struct side *d, unsigned position)
{
    TypeRef type = d->row_types.at[position];
    return type->scalar == S_BOOL ? with_scalar(d->l->types, type, S_UINT) : type;
}

static Value load_row(const struct place *place, unsigned position, Value row)
{
    struct side *d = place->port->side;
    struct lowering *l = d->l;
    const struct element *e = &d->elements.at[position];
    const char *name = d->point == DOMAIN_INPUT ? "stage.load.patch" : "stage.load";
    if (place->index)
        name = d->is_output ? "stage.load.output" : "stage.load.vertex";
    TypeRef moved = moved_type(d, position);
    TypeRef own = lanes_type(l->types, moved->scalar, lanes_in_row(place->port));
    Value value =
        operate_with(l, name, value_type_of(l, moved),
                     (Value[]){u32(l->p, position), row, place->index}, place->index ? 3 : 2);
    value = place->index ? value : adjusted_by_flags(d, e->semantic, value);
    return convert_value(l, resized(l, value, lanes_of(own)), own,
                         with_scalar(l->types, own, place->type->scalar));
}

static Value read_row(const struct place *place, Value number)
{
    const struct port *port = place->port;
    struct pass *p = port->side->l->p;
    if (is_constant_int(number))
        return load_row(place, row_at(port, number).position, u32(p, row_at(port, number).row));
    if (place->index && is_one_range(port))
        return load_row(place, port->rows.at->position, add(p, number, u32(p, port->rows.at->row)));
    Values all = {0};
    EACH (row, port->rows) {
        Value value = load_row(place, row->position, u32(p, row->row));
        PUSH(p->arena, all, value);
    }
    return pick(p, number, all.at, all.count);
}

static Value read_item(struct lowering *l, const struct place *place)
{
    const struct port *port = place->port;
    Value rows[4];
    uint8_t order[MAX_LANES];
    for (unsigned row = 0; row < rows_in_item(port); row++) {
        rows[row] = read_row(place, row_number(place, row));
        for (unsigned k = 0; k < lanes_in_row(port); k++)
            order[lane_in_item(port, row, k)] = (uint8_t)(row * lanes_in_row(port) + k);
    }
    return shuffled(l, joined(l, rows, rows_in_item(port)), order, lanes_of(port->type));
}

Value read_port(struct lowering *l, struct place place)
{
    const struct port *port = place.port;
    if (port->side && port->side->stage == STAGE_MESH && port->side->is_output)
        cannot(l, l->at, "a mesh shader cannot read its outputs; keep the value in a variable");
    if (l->s->errors)
        return LLVMConstNull(value_type_of(l, place.type));
    Value item = read_item(l, &place);
    Value rows[4];
    unsigned columns = port->type->columns;
    for (unsigned row = 0; place.level && row < port->type->rows; row++) {
        uint8_t first = (uint8_t)(row * columns);
        rows[row] = shuffled(l, item, (uint8_t[]){first, first + 1, first + 2, first + 3}, columns);
    }
    return place.level ? pick(l->p, place.level, rows, port->type->rows) : item;
}

/* Some lanes of a row, of which `value` has all. */
struct row_part {
    Value value;
    unsigned mask;
};

static void store_lanes(const struct place *place, unsigned position, Value row, Value value,
                        unsigned first)
{
    const struct side *d = place->port->side;
    struct lowering *l = d->l;
    Value lane = u32(l->p, first);
    if (place->port->kind == PORT_INDICES) {
        if (lane_count(LLVMTypeOf(value)) < lanes_of(place->port->type) && !l->s->is_for_vulkan)
            cannot(l, l->at, "a primitive's indices must be written all at once");
        operate_with(l, "mesh.store.indices", l->p->void_type, LIST(value, place->index, lane));
    } else if (place->index) {
        operate_with(
            l, d->point == MESH_VERTEX_OUTPUT ? "stage.store.vertex" : "stage.store.primitive",
            l->p->void_type, LIST(u32(l->p, position), row, value, place->index, lane));
    } else {
        operate_with(l, d->point == PATCH_OUTPUT ? "stage.store.patch" : "stage.store",
                     l->p->void_type, LIST(u32(l->p, position), row, value));
    }
}

static Value as_moved(const struct place *place, unsigned position, Value value)
{
    struct side *d = place->port->side;
    struct lowering *l = d->l;
    TypeRef given = lanes_type(l->types, place->type->scalar, lanes_in_row(place->port));
    if (place->port->kind == PORT_INDICES)
        return convert_value(l, value, given, with_scalar(l->types, given, S_UINT));
    TypeRef moved = moved_type(d, position);
    enum semantic semantic = d->elements.at[position].semantic;
    value = resized(l, convert_value(l, value, given, with_scalar(l->types, given, moved->scalar)),
                    lanes_of(moved));
    d->position = semantic == SV_POSITION ? value : d->position;
    return d->stage == STAGE_HULL ? value : adjusted_by_flags(d, semantic, value);
}

static void store_row(const struct place *place, unsigned position, Value row, struct row_part part)
{
    struct lowering *l = place->port->side->l;
    Value value = as_moved(place, position, part.value);
    if (part.mask + 1 == 1U << lanes_in_row(place->port)) {
        store_lanes(place, position, row, value, 0);
        return;
    }
    for (unsigned mask = part.mask; mask;) {
        uint8_t first = (uint8_t)__builtin_ctz(mask);
        unsigned count = (unsigned)__builtin_ctz(~(mask >> first));
        store_lanes(place, position, row,
                    shuffled(l, value, (uint8_t[]){first, first + 1, first + 2}, count), first);
        mask &= ~0U << (first + count);
    }
}

/* Gives the block to fall into afterwards. */
static Block begin_case(struct lowering *l, Value selector, unsigned number)
{
    Block taken = new_block(l);
    Block next = new_block(l);
    branch(l, compare_to(l->p, LLVMIntEQ, selector, number), taken, next);
    enter_block(l, taken);
    return next;
}

static void write_row(const struct place *place, Value number, struct row_part part)
{
    const struct port *port = place->port;
    struct lowering *l = port->side->l;
    if (is_constant_int(number)) {
        store_row(place, row_at(port, number).position, u32(l->p, row_at(port, number).row), part);
    } else if (place->index && is_one_range(port)) {
        store_row(place, port->rows.at->position, add(l->p, number, u32(l->p, port->rows.at->row)),
                  part);
    } else {
        EACH (row, port->rows) {
            Block next = begin_case(l, number, (unsigned)(row - port->rows.at));
            store_row(place, row->position, u32(l->p, row->row), part);
            fall_into(l, next);
        }
    }
}

/* The place's lanes, moved by `shift`, are the item's. */
static void write_item(struct lowering *l, const struct place *place, Value value, unsigned shift)
{
    const struct port *port = place->port;
    for (unsigned row = 0; row < rows_in_item(port); row++) {
        uint8_t sources[4] = {0};
        unsigned mask = 0;
        for (unsigned i = 0; i < lanes_of(place->type); i++) {
            unsigned own = place->whole && !place->varying_lane ? place->lanes[i] : i;
            for (unsigned k = 0; k < lanes_in_row(port); k++) {
                if (lane_in_item(port, row, k) != own + shift)
                    continue;
                sources[k] = (uint8_t)i;
                mask |= 1U << k;
            }
        }
        if (mask)
            write_row(place, row_number(place, row),
                      (struct row_part){shuffled(l, value, sources, lanes_in_row(port)), mask});
    }
}

/* DXIL takes a primitive's indices only together, so the other lanes come from a function's copy.
 */
static void write_indices_from_copy(struct lowering *l, struct place place, Value value)
{
    struct place copy = place;
    copy.port = NULL;
    write_place(l, copy, value);
    place.type = place.whole;
    place.whole = NULL;
    place.varying_lane = NULL;
    write_item(l, &place, read_place(l, place), 0);
}

void write_port(struct lowering *l, struct place place, Value value)
{
    if (place.is_constant)
        cannot(l, l->at, "this cannot be written to");
    if (l->s->errors)
        return;
    if (place.port->kind == PORT_INDICES && place.kind == AT_MEMORY && place.whole &&
        !l->s->is_for_vulkan) {
        write_indices_from_copy(l, place, value);
        return;
    }
    TypeRef item = place.port->type;
    if (!place.level && !place.varying_lane) {
        write_item(l, &place, value, 0);
        return;
    }
    Value shift = place.level ? mul(l->p, place.level, u32(l->p, item->columns)) : u32(l->p, 0);
    shift = place.varying_lane ? add(l->p, shift, place.varying_lane) : shift;
    for (unsigned i = 0; i < lanes_of(item); i += place.varying_lane ? 1 : item->columns) {
        Block next = begin_case(l, shift, i);
        write_item(l, &place, value, i);
        fall_into(l, next);
    }
}

static void move_leaf(const struct port *port, struct place place, unsigned item)
{
    struct side *d = port->side;
    struct lowering *l = d->l;
    struct heritage h = port->heritage;
    struct place rows = {AT_STAGE, place.type, .port = port, .resource_index = u32(l->p, item)};
    if (port->kind == PORT_BUILT_IN)
        move_built_in(d, place, h.built_in);
    else if (port->kind == PORT_ZERO)
        write_place(l, place, LLVMConstNull(value_type_of(l, place.type)));
    else if (port->kind == PORT_ROWS && d->is_output)
        write_port(l, rows, read_place(l, place));
    else if (port->kind == PORT_ROWS)
        write_place(l, place, read_port(l, rows));
    else if (!read_thread_id(d, place, semantic_named(h.semantic), h.at))
        cannot(l, h.at, "%s cannot have the semantic '%s' on this '%s'",
               missing_stage(l->arena, 1U << d->stage, UNKNOWN_STAGE), h.semantic,
               spell_type(l->arena, place.type));
}

static void move_part(struct lowering *l, const struct port *port, struct place place,
                      unsigned item)
{
    TypeRef type = place.type;
    bool has_items = port->members || port->kind == PORT_ROWS || port->kind == PORT_ZERO;
    if (!port->members && !port->kind)
        return;
    if (type->kind == TYPE_ARRAY && has_items) {
        for (uint32_t i = 0; i < type->length && !l->s->errors; i++)
            move_part(l, port, element_place(l, place, u32(l->p, i)), item * type->length + i);
    } else if (port->members) {
        for (size_t i = 0; i < type->record->members.count; i++)
            move_part(l, port->members[i], member_place(l, place, type->record->members.at[i]),
                      item);
    } else {
        /* A stream's vertex is written where it is appended. */
        locate(l, port->side->point == GEOMETRY_OUTPUT ? l->at : port->heritage.at);
        move_leaf(port, place, item);
    }
}

void move_through(struct lowering *l, const struct port *port, struct place place)
{
    move_part(l, port, place, 0);
}
