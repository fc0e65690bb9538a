/* Matrices, which in IR are vectors whose lanes go down the columns. */
#include "spirv/emit/emitter.h"

enum { MOST_CELLS = 16 };

Id matrix_type(struct emitter *e, Type column, unsigned columns)
{
    return spv_type(e->module, SpvOpTypeMatrix, WORDS(type_of(e, column), columns));
}

struct matrix transposed(struct emitter *e, struct matrix m)
{
    Type row = LLVMVectorType(scalar_of(m.column), m.columns);
    unsigned rows = lane_count(m.column);
    return (struct matrix){emit_pure(e, SpvOpTranspose, matrix_type(e, row, rows), &m.id, 1), row,
                           rows};
}

static bool are_one_matrix(const struct lane *lanes, unsigned rows, unsigned columns)
{
    struct matrix m = lanes->matrix;
    for (unsigned i = 0; i < rows * columns; i++)
        if (lanes[i].matrix.id != m.id || lanes[i].column != i / rows || lanes[i].index != i % rows)
            return false;
    return m.id && m.columns == columns && lane_count(m.column) == rows;
}

/* About how many instructions it takes to make the columns. */
static unsigned cost_of(const struct lane *lanes, unsigned rows, unsigned columns)
{
    unsigned cost = 0;
    if (are_one_matrix(lanes, rows, columns))
        return 0;
    for (unsigned i = 0; i < rows * columns; i++) {
        const struct lane *lane = &lanes[i];
        if (i % rows == 0)
            cost += 1 + !are_one_vector(lane, rows);
        else
            cost += lane->holder.id != lane[-1].holder.id || lane->column != lane[-1].column;
    }
    return cost;
}

static struct matrix from_columns(struct emitter *e, Type scalar, const struct lane *lanes,
                                  unsigned rows, unsigned columns)
{
    Id parts[4];
    if (are_one_matrix(lanes, rows, columns))
        return lanes->matrix;
    Type column = LLVMVectorType(scalar, rows);
    bool is_constant = true;
    for (unsigned i = 0; i < rows * columns; i++)
        is_constant &= lanes[i].constant != NULL;
    for (size_t i = 0; i < columns; i++)
        parts[i] = gather_lanes(e, scalar, lanes + i * rows, rows).id;
    Id type = matrix_type(e, column, columns);
    return (struct matrix){
        is_constant ? spv_constant(e->module, SpvOpConstantComposite, type, parts, columns)
                    : emit_pure(e, SpvOpCompositeConstruct, type, parts, columns),
        column, columns};
}

/* Makes the matrix or its transpose, whichever is nearer at hand. */
static struct matrix either_way(struct emitter *e, Type scalar, const struct lane *lanes,
                                unsigned rows, unsigned columns, bool *is_transposed)
{
    struct lane turned[MOST_CELLS] = {0};
    for (unsigned i = 0; i < rows * columns; i++)
        turned[i % rows * columns + i / rows] = lanes[i];
    unsigned turned_rows = columns;
    unsigned turned_columns = rows;
    *is_transposed = cost_of(turned, turned_rows, turned_columns) < cost_of(lanes, rows, columns);
    return *is_transposed ? from_columns(e, scalar, turned, turned_rows, turned_columns)
                          : from_columns(e, scalar, lanes, rows, columns);
}

struct matrix gather_matrix(struct emitter *e, Type scalar, const struct lane *lanes, unsigned rows,
                            unsigned columns)
{
    bool is_transposed;
    struct matrix m = either_way(e, scalar, lanes, rows, columns, &is_transposed);
    return is_transposed ? transposed(e, m) : m;
}

static struct matrix factor(struct emitter *e, Value value, unsigned rows, bool *is_transposed)
{
    struct lane lanes[MOST_CELLS];
    unsigned count = lane_count(LLVMTypeOf(value));
    for (unsigned i = 0; i < count; i++)
        lanes[i] = lane_of(e, value, i);
    return either_way(e, scalar_of(LLVMTypeOf(value)), lanes, rows, count / rows, is_transposed);
}

static Id multiply_vector(struct emitter *e, Value call, unsigned rows, bool is_matrix_first)
{
    bool is_transposed;
    Id matrix = factor(e, operand(call, !is_matrix_first), rows, &is_transposed).id;
    Id vector = operand_of(e, call, is_matrix_first);
    Id type = type_of(e, LLVMTypeOf(call));
    return is_matrix_first != is_transposed
               ? emit_arithmetic(e, SpvOpMatrixTimesVector, type, WORDS(matrix, vector))
               : emit_arithmetic(e, SpvOpVectorTimesMatrix, type, WORDS(vector, matrix));
}

/* The transpose of a product is the product of the transposes, in the other order. */
static void multiply_matrices(struct emitter *e, Value call, unsigned rows, unsigned inner)
{
    bool is_transposed[2];
    struct matrix left = factor(e, operand(call, 0), rows, &is_transposed[0]);
    struct matrix right = factor(e, operand(call, 1), inner, &is_transposed[1]);
    if (is_transposed[0] != is_transposed[1])
        right = transposed(e, right);
    struct matrix first = is_transposed[0] ? right : left;
    struct matrix second = is_transposed[0] ? left : right;
    struct result *result = result_of(e, call);
    result->goes_by_rows = is_transposed[0];
    result->matrix = (struct matrix){emit_arithmetic(e, SpvOpMatrixTimesMatrix,
                                                     matrix_type(e, first.column, second.columns),
                                                     WORDS(first.id, second.id)),
                                     first.column, second.columns};
}

Id emit_matrix_product(struct emitter *e, Value call)
{
    struct product_shape shape = product_shape(call);
    if (shape.rows == 1)
        return multiply_vector(e, call, shape.inner, false);
    if (shape.columns == 1)
        return multiply_vector(e, call, shape.rows, true);
    multiply_matrices(e, call, shape.rows, shape.inner);
    return 0;
}
