/* Places elements in registers. By default each takes the first place that it fits, so a prefix of
 * a signature always packs alike; tight packing sorts them first. Each stream packs alone. */
#include "dxil/program/signature.h"
#include "model/source.h"

enum { COLUMNS = 4, DISTANCE_ROWS = 2 };

/* Within a row these must come in this order. */
enum rank { EMPTY, USER, SYSTEM, GENERATED };

/* The neighbours with which a row is indexed as one array. */
enum { JOINS_PREVIOUS = 1, JOINS_NEXT = 2 };

struct row {
    enum rank columns[COLUMNS];
    bool is_used, has_16_bits, has_fixed_joins;
    enum interpolation interpolation;
    unsigned joins;
};

/* Some consecutive rows of a signature. */
struct grid {
    struct row *rows;
    unsigned count;
};

typedef VEC(struct packed_element *) Places;

static enum rank rank_of(const struct element *e)
{
    static const enum rank ranks[INTERPRETATION_COUNT] = {[AS_USER] = USER,
                                                          [AS_SYSTEM] = SYSTEM,
                                                          [AS_DISTANCE] = SYSTEM,
                                                          [AS_TESS_FACTOR] = SYSTEM,
                                                          [AS_GENERATED] = GENERATED};
    return ranks[interpretation_of(e)];
}

static bool is_distance(const struct element *e)
{
    return interpretation_of(e) == AS_DISTANCE;
}

static bool is_factor(const struct element *e)
{
    return interpretation_of(e) == AS_TESS_FACTOR;
}

static bool is_factor_array(const struct element *e)
{
    return is_factor(e) && e->rows > 1;
}

/* No other element's array may reach beyond the rows of such a one. */
static bool fixes_joins(const struct element *e)
{
    return rank_of(e) != USER && !is_distance(e);
}

static unsigned joins_of(const struct element *e, unsigned row)
{
    return (row ? JOINS_PREVIOUS : 0) | (row + 1 < e->rows ? JOINS_NEXT : 0);
}

static bool fits_row(const struct row *row, const struct element *e, unsigned joins,
                     unsigned column)
{
    enum rank rank = rank_of(e);
    if (!row->is_used)
        return true;
    bool fits = row->interpolation == e->interpolation && row->has_16_bits == has_16_bits(e) &&
                !(row->has_fixed_joins && joins & ~row->joins) &&
                !(fixes_joins(e) && row->joins & ~joins);
    for (unsigned i = 0; i < COLUMNS; i++)
        if (row->columns[i])
            fits &= i < column ? row->columns[i] <= rank
                               : i >= column + e->lanes && row->columns[i] >= rank;
    return fits;
}

static bool place_at(struct grid grid, struct packed_element *packed, unsigned first,
                     unsigned column)
{
    const struct element *e = &packed->element;
    if (first > grid.count || first + e->rows > grid.count || column > COLUMNS ||
        column + e->lanes > COLUMNS)
        return false;
    for (unsigned i = 0; i < e->rows; i++)
        if (!fits_row(&grid.rows[first + i], e, joins_of(e, i), column))
            return false;
    for (unsigned i = 0; i < e->rows; i++) {
        struct row *row = &grid.rows[first + i];
        for (unsigned lane = 0; lane < e->lanes; lane++)
            row->columns[column + lane] = rank_of(e);
        row->is_used = true;
        row->interpolation = e->interpolation;
        row->has_16_bits = has_16_bits(e);
        row->joins |= joins_of(e, i);
        row->has_fixed_joins |= fixes_joins(e);
    }
    packed->row = (int)first;
    packed->column = (int)column;
    return true;
}

/* An array of factors takes the last column, since what shares its rows must come before it. */
static bool place_first_fit(struct grid grid, struct packed_element *packed)
{
    const struct element *e = &packed->element;
    unsigned leftmost = is_factor_array(e) ? COLUMNS - e->lanes : 0;
    for (unsigned first = 0; first < grid.count; first++)
        for (unsigned column = leftmost; column < COLUMNS; column++)
            if (place_at(grid, packed, first, column))
                return true;
    return false;
}

static bool place_all(struct grid grid, Places places)
{
    EACH (each, places)
        if (!place_first_fit(grid, *each))
            return false;
    return true;
}

/* Stands for a run of lanes that distances like this one will share. */
static struct packed_element room_for(const struct packed_element *distance, unsigned rows,
                                      unsigned lanes)
{
    struct packed_element room = *distance;
    room.element.rows = rows;
    room.element.lanes = lanes;
    return room;
}

/* Distances get whole rows, so that later ones still find room in the two that they may take. */
struct distance_rows {
    struct row rows[DISTANCE_ROWS];
    unsigned reserved[DISTANCE_ROWS], count;
};

static bool place_distance(struct grid grid, struct distance_rows *own,
                           struct packed_element *packed)
{
    if (!place_first_fit((struct grid){own->rows, DISTANCE_ROWS}, packed))
        return false;
    unsigned needed = (unsigned)packed->row + packed->element.rows;
    if (needed > own->count) {
        struct packed_element room = room_for(packed, needed - own->count, COLUMNS);
        bool must_follow = own->count && packed->element.rows > 1;
        if (!(must_follow ? place_at(grid, &room, own->reserved[0] + 1, 0)
                          : place_first_fit(grid, &room)))
            return false;
        for (unsigned i = 0; i < room.element.rows; i++)
            own->reserved[own->count++] = (unsigned)room.row + i;
    }
    packed->row = (int)own->reserved[packed->row];
    return packed->element.rows == 1 || own->reserved[1] == own->reserved[0] + 1;
}

static bool pack_in_order(struct grid grid, Places places)
{
    struct distance_rows distances = {0};
    EACH (each, places)
        if (!(is_distance(&(*each)->element) ? place_distance(grid, &distances, *each)
                                             : place_first_fit(grid, *each)))
            return false;
    return true;
}

/* With an array among them, all distances go into the first two adjacent rows that have room. */
static bool pack_adjacent_distances(struct grid grid, Places distances)
{
    for (unsigned first = 0; first + DISTANCE_ROWS <= grid.count; first++) {
        struct row trial[DISTANCE_ROWS] = {grid.rows[first], grid.rows[first + 1]};
        if (!place_all((struct grid){trial, DISTANCE_ROWS}, distances))
            continue;
        grid.rows[first] = trial[0];
        grid.rows[first + 1] = trial[1];
        EACH (each, distances)
            (*each)->row += (int)first;
        return true;
    }
    return false;
}

/* Otherwise they form up to two runs of lanes, each of which finds its own place. */
static bool pack_distances(struct grid grid, Places distances)
{
    struct row own[DISTANCE_ROWS] = {0};
    struct packed_element runs[DISTANCE_ROWS] = {0};
    EACH (each, distances)
        if ((*each)->element.rows > 1)
            return pack_adjacent_distances(grid, distances);
    if (!place_all((struct grid){own, DISTANCE_ROWS}, distances))
        return false;
    EACH (each, distances)
        runs[(*each)->row] = room_for(*each, 1, (unsigned)(*each)->column + (*each)->element.lanes);
    EACH_ROW (run, runs)
        if (run->element.rows && !place_first_fit(grid, run))
            return false;
    EACH (each, distances) {
        (*each)->column += runs[(*each)->row].column;
        (*each)->row = runs[(*each)->row].row;
    }
    return true;
}

/* The order in which tight packing takes the elements. */
enum turn { WHOLE_ROWS, FACTOR_ARRAYS, USER_VALUES, SYSTEM_VALUES, DISTANCES, GENERATED_VALUES };

static enum turn turn_of(const struct element *e)
{
    static const enum turn turns[] = {
        [USER] = USER_VALUES, [SYSTEM] = SYSTEM_VALUES, [GENERATED] = GENERATED_VALUES};
    if (is_distance(e))
        return DISTANCES;
    if (is_factor_array(e))
        return FACTOR_ARRAYS;
    return e->lanes == COLUMNS ? WHOLE_ROWS : turns[rank_of(e)];
}

static int compare_for_tightness(const void *left, const void *right)
{
    const struct element *a = &(*(const struct packed_element *const *)left)->element;
    const struct element *b = &(*(const struct packed_element *const *)right)->element;
    const int orders[] = {ORDER(a->interpolation, b->interpolation), ORDER(b->rows, a->rows),
                          ORDER(b->lanes, a->lanes)};
    EACH_ROW (order, orders)
        if (*order)
            return *order;
    return ORDER(a, b);
}

static bool pack_tightly(struct arena *arena, struct grid grid, Places places)
{
    SORT(places, compare_for_tightness);
    for (enum turn turn = 0; turn <= GENERATED_VALUES; turn++) {
        Places now = {0};
        EACH (each, places)
            if (turn_of(&(*each)->element) == turn)
                PUSH(arena, now, *each);
        if (!(turn == DISTANCES ? pack_distances : place_all)(grid, now))
            return false;
    }
    return true;
}

static bool pack_row_by_row(Places places)
{
    int next = 0;
    EACH (each, places) {
        (*each)->row = next;
        (*each)->column = 0;
        next += (int)(*each)->element.rows;
    }
    return next <= SIGNATURE_ROWS;
}

static bool pack_stream(struct pass *p, PackedElements packed, unsigned stream)
{
    struct row rows[SIGNATURE_ROWS] = {0};
    const struct grid grid = {rows, SIGNATURE_ROWS};
    Places places = {0};
    EACH (each, packed)
        if (rank_of(&each->element) && each->element.stream == stream)
            PUSH(p->arena, places, each);
    if (!places.count)
        return true;
    if (point_row(places.at[0]->element.point)->packing == ROW_BY_ROW)
        return pack_row_by_row(places);
    return module_option(p->arena, p->module, TIGHT_SIGNATURES)
               ? pack_tightly(p->arena, grid, places)
               : pack_in_order(grid, places);
}

PackedElements pack_signature(struct pass *p, Value entry, Elements elements)
{
    PackedElements packed = {0};
    EACH (e, elements) {
        if (interpretation_of(e) == AS_TARGET)
            PUSH(p->arena, packed, (struct packed_element){*e, .row = (int)e->index});
        else if (interpretation_of(e) != AS_OPERATION)
            PUSH(p->arena, packed, (struct packed_element){*e, NO_REGISTER, .column = NO_REGISTER});
    }
    for (unsigned stream = 0; stream < MAX_STREAMS; stream++)
        if (!pack_stream(p, packed, stream))
            report_once(p, entry,
                        "the signature does not fit in 32 registers, of which clip and cull "
                        "distances can take two");
    return packed;
}

bool has_room_for_view(PackedElements inputs)
{
    struct row rows[SIGNATURE_ROWS] = {0};
    const struct grid grid = {rows, SIGNATURE_ROWS};
    /* The hardware supplies it as it does this one. */
    struct packed_element view = {.element = {.semantic = SV_PRIMITIVE_ID,
                                              .rows = 1,
                                              .lanes = 1,
                                              .component = COMPONENT_U32,
                                              .interpolation = FLAT,
                                              .point = PIXEL_INPUT}};
    EACH (input, inputs) {
        struct packed_element copy = *input;
        if (input->row != NO_REGISTER)
            place_at(grid, &copy, (unsigned)input->row, (unsigned)input->column);
    }
    return place_first_fit(grid, &view);
}

unsigned packed_position(const struct signature *signature, const struct element *element)
{
    const Elements lists[] = {signature->inputs, signature->outputs, signature->patch_or_primitive};
    EACH_ROW (list, lists) {
        unsigned position = 0;
        EACH (e, *list) {
            if (e == element)
                return position;
            position += interpretation_of(e) != AS_OPERATION;
        }
    }
    return 0;
}

enum dx_opcode reader_of(const struct element *e)
{
    bool has_reader = interpretation_of(e) == AS_OPERATION || interpretation_of(e) == AS_SHADOW;
    return has_reader ? system_value(e->semantic)->reader : NO_DX_OPCODE;
}

unsigned scalars_spanned(PackedElements elements, unsigned stream)
{
    unsigned end = 0;
    EACH (packed, elements)
        if (packed->row != NO_REGISTER && packed->element.stream == stream)
            end =
                MAX(end, scalar_position(packed, packed->element.rows - 1, packed->element.lanes));
    return end;
}

unsigned rows_spanned(PackedElements elements, unsigned stream)
{
    return ROUND_UP(scalars_spanned(elements, stream), COLUMNS) / COLUMNS;
}

unsigned scalar_position(const struct packed_element *packed, unsigned row, unsigned lane)
{
    return COLUMNS * ((unsigned)packed->row + row) + (unsigned)packed->column + lane;
}
