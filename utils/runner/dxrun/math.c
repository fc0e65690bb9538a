/* DXIL's mathematics. A function of floats is worked out as a double and rounded once; a
 * multiply-add and a dot product round after each step, as their unfused forms do. */
#include "operations.h"

#include <math.h>

static double saturate(double x)
{
    return x > 0 ? fmin(x, 1) : 0;
}

static double reciprocal_root(double x)
{
    return 1 / sqrt(x);
}

static void apply(const Step *step)
{
    give_float(step, step->at->operation->function(float_argument(step, 0)));
}

static void absolute(const Step *step)
{
    give_bits(step, argument(step, 0).bits & ones(step->at->type.width) >> 1);
}

/* The result is below 1 even where the difference rounds to 1. */
static void fraction(const Step *step)
{
    double x = float_argument(step, 0);
    unsigned width = step->at->type.width;
    uint64_t bits = float_bits(x - floor(x), width);
    give_bits(step, bits - (bits == float_bits(1, width)));
}

enum float_class { IS_NAN = 1, IS_INFINITE = 2, IS_NORMAL = 4, IS_TINY = 8 };

static void classify(const Step *step)
{
    unsigned width = operand(step, 0)->type.width;
    double x = fabs(float_argument(step, 0));
    static const double smallest_normals[] = {0x1p-14, 0x1p-126, 0x1p-1022};
    double smallest_normal = smallest_normals[width / 32];
    enum float_class found = x < smallest_normal ? IS_TINY : IS_NORMAL;
    if (!isfinite(x))
        found = isnan(x) ? IS_NAN : IS_INFINITE;
    give_bits(step, (variant_of(step) & found) != 0);
}

static void extreme(const Step *step)
{
    give(step, fold(variant_of(step), step->at->type, argument(step, 0), argument(step, 1)));
}

static void multiply_add(const Step *step)
{
    Datum product = fold(FOLD_MULTIPLY, step->at->type, argument(step, 0), argument(step, 1));
    give(step, fold(FOLD_ADD, step->at->type, product, argument(step, 2)));
}

static void fused_multiply_add(const Step *step)
{
    give_float(step,
               fma(float_argument(step, 0), float_argument(step, 1), float_argument(step, 2)));
}

static void dot_product(const Step *step)
{
    unsigned lanes = variant_of(step);
    Scalar type = step->at->type;
    Datum sum = known(float_bits(-0.0, type.width));
    for (unsigned i = 0; i < lanes; i++)
        sum = fold(FOLD_ADD, type, sum,
                   fold(FOLD_MULTIPLY, type, argument(step, i), argument(step, lanes + i)));
    give(step, sum);
}

static void add_dot_of_halves(const Step *step)
{
    give_float(step, float_argument(step, 0) + float_argument(step, 1) * float_argument(step, 3) +
                         float_argument(step, 2) * float_argument(step, 4));
}

static void float_to_half(const Step *step)
{
    give_bits(step, half_toward_zero(float_argument(step, 0)));
}

static void half_to_float(const Step *step)
{
    Datum half = argument(step, 0);
    give(step, known_unless(half.undefined & ones(16), float_bits(float_value(half.bits, 16), 32)));
}

#define FUNCTION(opcode, of_double) {.code = (opcode), .run = apply, .function = (of_double)}

const Operation math_operations[] = {
    ROW(6, absolute),
    FUNCTION(7, saturate),
    VARIANT(8, classify, IS_NAN),
    VARIANT(9, classify, IS_INFINITE),
    VARIANT(10, classify, IS_NORMAL | IS_TINY),
    VARIANT(11, classify, IS_NORMAL),
    FUNCTION(12, cos),
    FUNCTION(13, sin),
    FUNCTION(14, tan),
    FUNCTION(15, acos),
    FUNCTION(16, asin),
    FUNCTION(17, atan),
    FUNCTION(18, cosh),
    FUNCTION(19, sinh),
    FUNCTION(20, tanh),
    FUNCTION(21, exp2),
    ROW(22, fraction),
    FUNCTION(23, log2),
    FUNCTION(24, sqrt),
    FUNCTION(25, reciprocal_root),
    FUNCTION(26, nearbyint),
    FUNCTION(27, floor),
    FUNCTION(28, ceil),
    FUNCTION(29, trunc),
    VARIANT(35, extreme, FOLD_MAX),
    VARIANT(36, extreme, FOLD_MIN),
    VARIANT(37, extreme, FOLD_SIGNED_MAX),
    VARIANT(38, extreme, FOLD_SIGNED_MIN),
    VARIANT(39, extreme, FOLD_MAX),
    VARIANT(40, extreme, FOLD_MIN),
    ROW(46, multiply_add),
    ROW(47, fused_multiply_add),
    ROW(48, multiply_add),
    ROW(49, multiply_add),
    VARIANT(54, dot_product, 2),
    VARIANT(55, dot_product, 3),
    VARIANT(56, dot_product, 4),
    ROW(130, float_to_half),
    ROW(131, half_to_float),
    ROW(162, add_dot_of_halves),
    {0},
};
