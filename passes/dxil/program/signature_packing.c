/* Each element takes the first place that it fits, so a prefix of a signature always packs alike.
 */
#include "dxil/program/signature.h"
#include "model/source.h"

enum { ROWS = 32, COLUMNS = 4, DISTANCE_ROWS = 2 };

/* Within a row these must come in this order. A distance shares its row only with others. */
enum rank { EMPTY, USER, SYSTEM, GENERATED, DISTANCE };

struct row {
    enum rank columns[COLUMNS];
    const struct element *first; /* The rest have its interpolation and width. */
    bool has_array, has_system_value;
};

static enum rank rank_of(const struct element *e)
{
    static const enum rank ranks[INTERPRETATION_COUNT] = {[AS_USER] = USER,
                                                          [AS_SYSTEM] = SYSTEM,
                                                          [AS_GENERATED] = GENERATED,
                                                          [AS_DISTANCE] = DISTANCE};
    return ranks[interpretation_of(e)];
}

static bool fits_row(const struct row *row, const struct element *e, unsigned column)
{
    enum rank rank = rank_of(e);
    if (!row->first)
        return true;
    bool fits = row->first->interpolation == e->interpolation &&
                has_16_bits(row->first) == has_16_bits(e) &&
                (rank_of(row->first) == DISTANCE) == (rank == DISTANCE) &&
                !(e->rows > 1 && row->has_system_value) &&
                !(row->has_array && (rank == SYSTEM || rank == GENERATED));
    for (unsigned i = 0; i < COLUMNS; i++)
        if (row->columns[i])
            fits &= i < column ? row->columns[i] <= rank
                               : i >= column + e->lanes && row->columns[i] >= rank;
    return fits;
}

static void occupy(struct row *row, const struct element *e, unsigned column)
{
    for (unsigned i = 0; i < e->lanes; i++)
        row->columns[column + i] = rank_of(e);
    row->first = row->first ? row->first : e;
    row->has_array |= e->rows > 1;
    row->has_system_value |= rank_of(e) == SYSTEM || rank_of(e) == GENERATED;
}

static bool place_first_fit(struct row *rows, const struct element *e, struct packed_element *out)
{
    for (unsigned first = 0; first + e->rows <= ROWS; first++) {
        for (unsigned column = 0; column + e->lanes <= COLUMNS; column++) {
            unsigned fitting = 0;
            while (fitting < e->rows && fits_row(&rows[first + fitting], e, column))
                fitting++;
            if (fitting < e->rows)
                continue;
            for (unsigned i = 0; i < e->rows; i++)
                occupy(&rows[first + i], e, column);
            out->row = (int)first;
            out->column = (int)column;
            return true;
        }
    }
    return false;
}

static unsigned distance_rows(const struct row *rows)
{
    unsigned count = 0;
    for (unsigned i = 0; i < ROWS; i++)
        count += rows[i].first && rank_of(rows[i].first) == DISTANCE;
    return count;
}

static bool is_whole_row(const struct element *e)
{
    return e->lanes == COLUMNS;
}

static int compare_for_tightness(const void *left, const void *right)
{
    const struct element *a = &(*(const struct packed_element *const *)left)->element;
    const struct element *b = &(*(const struct packed_element *const *)right)->element;
    const int orders[] = {ORDER(is_whole_row(a) ? 0 : rank_of(a), is_whole_row(b) ? 0 : rank_of(b)),
                          ORDER(a->interpolation, b->interpolation), ORDER(b->rows, a->rows),
                          ORDER(b->lanes, a->lanes)};
    EACH_ROW (order, orders)
        if (*order)
            return *order;
    return ORDER(a, b);
}

/* Places them anew, the largest first. */
static void pack_tightly(struct pass *p, PackedElements packed)
{
    VEC(struct packed_element *) order = {0};
    struct row rows[ROWS] = {0};
    EACH (each, packed)
        if (rank_of(&each->element) && point_row(each->element.point)->packing == PER_VERTEX)
            PUSH(p->arena, order, each);
    SORT(order, compare_for_tightness);
    EACH (each, order)
        if (!place_first_fit(rows, &(*each)->element, *each) ||
            rank_of(&(*each)->element) == DISTANCE)
            report_once(p, NULL,
                        "this signature cannot be packed tightly; that needs one without clip and "
                        "cull distances");
}

PackedElements pack_signature(struct pass *p, Elements elements)
{
    PackedElements packed = {0};
    struct row rows[ROWS] = {0};
    int next_row = 0;
    EACH (e, elements) {
        struct packed_element placed = {*e, NO_REGISTER, NO_REGISTER, 0};
        bool fits = true;
        if (interpretation_of(e) == AS_OPERATION)
            continue;
        if (interpretation_of(e) == AS_TARGET) {
            placed = (struct packed_element){*e, (int)e->index, 0, 0};
        } else if (point_row(e->point)->packing == ROW_BY_ROW) {
            placed = (struct packed_element){*e, next_row, 0, 0};
            fits = (next_row += (int)e->rows) <= ROWS;
        } else if (rank_of(e)) {
            fits = place_first_fit(rows, e, &placed) && distance_rows(rows) <= DISTANCE_ROWS;
        }
        if (!fits)
            report_once(p, NULL,
                        "the signature does not fit in 32 registers, of which clip and cull "
                        "distances can take two");
        PUSH(p->arena, packed, placed);
    }
    if (module_option(p->arena, p->module, TIGHT_SIGNATURES))
        pack_tightly(p, packed);
    return packed;
}

unsigned packed_position(const struct signature *signature, const struct element *element)
{
    if (element < signature->inputs.at || element >= signature->inputs.at + signature->inputs.count)
        return (unsigned)(element - signature->outputs.at);
    unsigned position = 0;
    for (const struct element *e = signature->inputs.at; e < element; e++)
        position += interpretation_of(e) != AS_OPERATION;
    return position;
}

enum dx_opcode reader_of(const struct element *e)
{
    bool has_reader = interpretation_of(e) == AS_OPERATION || interpretation_of(e) == AS_SHADOW;
    return has_reader ? system_value(e->semantic)->reader : NO_DX_OPCODE;
}
