/* Makes a vector of given lanes in as few instructions as it can. */
#include "common/base/lanes.h"
#include "spirv/emit/emitter.h"

enum { MOST_LANES = 4 };

struct lane lane_of(struct emitter *e, Value value, unsigned index)
{
    struct lane_source source = known_source_of_lane(e->arena, &e->lane_sources, value, index);
    if (LLVMIsAConstant(source.value))
        return (struct lane){.constant = source.value};
    const struct result *result = result_of(e, source.value);
    struct matrix matrix = result->matrix;
    if (!matrix.id)
        return (struct lane){.holder = result->holder.id ? result->holder : result->number,
                             .index = result->first_lane + source.index};
    unsigned at = result->first_lane + source.index;
    unsigned rows = lane_count(matrix.column);
    if (result->goes_by_rows)
        return (struct lane){
            .matrix = matrix, .column = at % matrix.columns, .index = at / matrix.columns};
    return (struct lane){.matrix = matrix, .column = at / rows, .index = at % rows};
}

/* Of the vector that it lies in; 0 for a scalar or a constant. */
static unsigned length_of(const struct lane *lane)
{
    Type type = lane->matrix.id ? lane->matrix.column : lane->holder.type;
    return type && is_vector(type) ? lane_count(type) : 0;
}

static bool share_a_vector(const struct lane *a, const struct lane *b)
{
    return length_of(a) && a->holder.id == b->holder.id && a->matrix.id == b->matrix.id &&
           a->column == b->column;
}

static unsigned run_length(const struct lane *lanes, unsigned count)
{
    unsigned length = 1;
    while (length < count && share_a_vector(lanes, lanes + length))
        length++;
    return length;
}

bool are_one_vector(const struct lane *lanes, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        if (!share_a_vector(lanes, lanes + i) || lanes[i].index != i)
            return false;
    return length_of(lanes) == count;
}

static bool starts_a_vector(const struct lane *lanes, unsigned count)
{
    return length_of(lanes) && length_of(lanes) <= count && are_one_vector(lanes, length_of(lanes));
}

static struct number vector_of(struct emitter *e, const struct lane *lane)
{
    if (!lane->matrix.id)
        return lane->holder;
    return (struct number){emit_pure(e, SpvOpCompositeExtract, type_of(e, lane->matrix.column),
                                     WORDS(lane->matrix.id, lane->column)),
                           lane->matrix.column, false};
}

static struct number scalar_in(struct emitter *e, Type scalar, const struct lane *lane)
{
    struct number holder = lane->holder;
    if (lane->constant)
        return (struct number){constant_of(e, lane->constant, false), scalar, false};
    if (!length_of(lane))
        return holder;
    Id type = spv_number_type(e->module, scalar, holder.is_signed);
    Id id = lane->matrix.id
                ? emit_pure(e, SpvOpCompositeExtract, type,
                            WORDS(lane->matrix.id, lane->column, lane->index))
                : emit_pure(e, SpvOpCompositeExtract, type, WORDS(holder.id, lane->index));
    return (struct number){id, scalar, holder.is_signed};
}

/* The constants among the lanes, and 0 for the others. */
static Id constant_lanes(struct emitter *e, Type type, const struct lane *lanes)
{
    Value parts[MOST_LANES];
    for (unsigned i = 0; i < lane_count(type); i++)
        parts[i] = lanes[i].constant ? lanes[i].constant : LLVMConstNull(scalar_of(type));
    return constant_of(e, LLVMConstVector(parts, lane_count(type)), false);
}

/* 0 unless the lanes lie in at most two vectors, of which their constants count as one. */
static Id try_shuffle(struct emitter *e, Type type, const struct lane *lanes)
{
    const struct lane *sources[2] = {0};
    uint32_t operands[2 + MOST_LANES];
    unsigned count = lane_count(type);
    for (unsigned i = 0; i < count; i++) {
        const struct lane *lane = &lanes[i];
        if (!lane->constant && !length_of(lane))
            return 0;
        unsigned side = lane->constant || (sources[0] && !share_a_vector(sources[0], lane));
        bool is_known = sources[side] && (lane->constant ? sources[side]->constant != NULL
                                                         : share_a_vector(sources[side], lane));
        if (sources[side] && !is_known)
            return 0;
        sources[side] = lane;
    }
    for (unsigned i = 0; i < count; i++) {
        unsigned first = share_a_vector(sources[0], &lanes[i]) ? 0 : length_of(sources[0]);
        operands[2 + i] = first + (lanes[i].constant ? i : lanes[i].index);
    }
    operands[0] = operands[1] = with_sign(e, vector_of(e, sources[0]), false);
    if (sources[1])
        operands[1] = sources[1]->constant ? constant_lanes(e, type, lanes)
                                           : with_sign(e, vector_of(e, sources[1]), false);
    return emit_pure(e, SpvOpVectorShuffle, type_of(e, type), operands, 2 + count);
}

/* 0 unless all lanes but one are where they were in a vector of the same length. */
static Id try_insertion(struct emitter *e, Type type, const struct lane *lanes)
{
    unsigned count = lane_count(type);
    for (unsigned odd = 0; odd < count; odd++) {
        const struct lane *kept = &lanes[!odd];
        bool fits = length_of(kept) == count;
        for (unsigned i = 0; i < count; i++)
            fits &= i == odd || (share_a_vector(kept, &lanes[i]) && lanes[i].index == i);
        if (!fits)
            continue;
        Id scalar = with_sign(e, scalar_in(e, scalar_of(type), &lanes[odd]), false);
        Id vector = with_sign(e, vector_of(e, kept), false);
        return emit_pure(e, SpvOpCompositeInsert, type_of(e, type), WORDS(scalar, vector, odd));
    }
    return 0;
}

static Id construct(struct emitter *e, Type type, const struct lane *lanes)
{
    Id parts[MOST_LANES];
    size_t part_count = 0;
    for (unsigned i = 0, count = lane_count(type); i < count;) {
        unsigned length = starts_a_vector(lanes + i, count - i) ? length_of(lanes + i)
                                                                : run_length(lanes + i, count - i);
        parts[part_count++] =
            with_sign(e, gather_lanes(e, scalar_of(type), lanes + i, length), false);
        i += length;
    }
    return emit_pure(e, SpvOpCompositeConstruct, type_of(e, type), parts, part_count);
}

/* A row of a matrix is a column of its transpose. */
static void turn_row(struct emitter *e, struct lane *lanes, unsigned count)
{
    for (unsigned i = 1; i < count; i++)
        if (!lanes->matrix.id || lanes[i].matrix.id != lanes->matrix.id ||
            lanes[i].index != lanes->index)
            return;
    if (run_length(lanes, count) == count)
        return;
    struct matrix turned = transposed(e, lanes->matrix);
    for (unsigned i = 0; i < count; i++)
        lanes[i] =
            (struct lane){.matrix = turned, .column = lanes[i].index, .index = lanes[i].column};
}

struct number gather_lanes(struct emitter *e, Type scalar, const struct lane *given, unsigned count)
{
    if (count == 1)
        return scalar_in(e, scalar, given);
    struct lane lanes[MOST_LANES];
    Type type = LLVMVectorType(scalar, count);
    unsigned constants = 0;
    memcpy(lanes, given, count * sizeof *lanes);
    for (unsigned i = 0; i < count; i++)
        constants += given[i].constant != NULL;
    if (constants == count)
        return (struct number){constant_lanes(e, type, lanes), type, false};
    turn_row(e, lanes, count);
    if (are_one_vector(lanes, count))
        return vector_of(e, lanes);
    Id id = try_shuffle(e, type, lanes);
    id = id ? id : try_insertion(e, type, lanes);
    return (struct number){id ? id : construct(e, type, lanes), type, false};
}

struct number first_lanes(struct emitter *e, Value value, unsigned count)
{
    struct lane lanes[MOST_LANES];
    for (unsigned i = 0; i < count; i++)
        lanes[i] = lane_of(e, value, i < lane_count(LLVMTypeOf(value)) ? i : 0);
    return gather_lanes(e, scalar_of(LLVMTypeOf(value)), lanes, count);
}

bool is_splat(struct emitter *e, Value value)
{
    struct lane first = lane_of(e, value, 0);
    for (unsigned i = 1; i < lane_count(LLVMTypeOf(value)); i++) {
        struct lane other = lane_of(e, value, i);
        if (other.constant || other.holder.id != first.holder.id || other.index != first.index ||
            other.matrix.id != first.matrix.id || other.column != first.column)
            return false;
    }
    return is_vector(LLVMTypeOf(value)) && !first.constant;
}
