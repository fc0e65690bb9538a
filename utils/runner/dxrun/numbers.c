#include "numbers.h"

#include <math.h>

enum { HALF_SIGN = 0x8000, HALF_INFINITY = 0x7c00, HALF_NAN = 0x7e00, HALF_ONE_PLACE = 0x400 };
enum { HALF_FRACTION_BITS = 10, HALF_MIN_EXPONENT = -14, HALF_MAX_EXPONENT = 15 };

typedef union {
    uint32_t bits;
    float value;
} Single;

typedef union {
    uint64_t bits;
    double value;
} Double;

static double half_value(uint64_t bits)
{
    int exponent = (bits & HALF_INFINITY) >> HALF_FRACTION_BITS;
    unsigned fraction = bits % HALF_ONE_PLACE;
    double size = ldexp(fraction, HALF_MIN_EXPONENT - HALF_FRACTION_BITS);
    if ((bits & HALF_INFINITY) == HALF_INFINITY)
        size = fraction ? NAN : INFINITY;
    else if (exponent)
        size = ldexp(fraction + HALF_ONE_PLACE, exponent - HALF_MAX_EXPONENT - HALF_FRACTION_BITS);
    return bits & HALF_SIGN ? -size : size;
}

static uint64_t half_bits(double value, double (*to_integer)(double), uint64_t overflow)
{
    uint64_t sign = signbit(value) ? HALF_SIGN : 0;
    if (!isfinite(value))
        return sign | (isnan(value) ? HALF_NAN : HALF_INFINITY);
    int exponent = ilogb(fmax(fabs(value), ldexp(1, HALF_MIN_EXPONENT)));
    /* The leading one, and any carry of the rounding, add themselves to the exponent's field. */
    uint64_t size = (uint64_t)(exponent - HALF_MIN_EXPONENT) * HALF_ONE_PLACE +
                    (uint64_t)to_integer(ldexp(fabs(value), HALF_FRACTION_BITS - exponent));
    return sign | (size < HALF_INFINITY ? size : overflow);
}

static float flushed(float value)
{
    return fpclassify(value) == FP_SUBNORMAL ? copysignf(0, value) : value;
}

double float_value(uint64_t bits, unsigned width)
{
    if (width == 16)
        return half_value(bits);
    return width == 32 ? flushed((Single){.bits = bits}.value) : (Double){.bits = bits}.value;
}

uint64_t float_bits(double value, unsigned width)
{
    if (width == 16)
        return half_bits(value, nearbyint, HALF_INFINITY);
    return width == 32 ? (Single){.value = flushed((float)value)}.bits
                       : (Double){.value = value}.bits;
}

uint64_t half_toward_zero(double value)
{
    return half_bits(value, trunc, HALF_INFINITY - 1);
}

static uint64_t fold_floats(enum fold how, unsigned width, uint64_t a, uint64_t b)
{
    double x = float_value(a, width), y = float_value(b, width);
    if (how == FOLD_ADD || how == FOLD_MULTIPLY)
        return float_bits(how == FOLD_ADD ? x + y : x * y, width);
    bool wants_less = how == FOLD_MIN || how == FOLD_SIGNED_MIN;
    return isnan(y) || (wants_less ? x < y : x >= y) ? a : b;
}

static uint64_t fold_integers(enum fold how, unsigned width, uint64_t a, uint64_t b)
{
    bool is_less = sign_extend(a, width) < sign_extend(b, width);
    const uint64_t results[] = {
        [FOLD_ADD] = a + b,
        [FOLD_AND] = a & b,
        [FOLD_OR] = a | b,
        [FOLD_XOR] = a ^ b,
        [FOLD_SIGNED_MIN] = is_less ? a : b,
        [FOLD_SIGNED_MAX] = is_less ? b : a,
        [FOLD_MIN] = a < b ? a : b,
        [FOLD_MAX] = a < b ? b : a,
        [FOLD_EXCHANGE] = b,
        [FOLD_SUBTRACT] = a - b,
        [FOLD_MULTIPLY] = a * b,
    };
    return results[how];
}

static uint64_t undefined_after(enum fold how, Datum a, Datum b)
{
    uint64_t either = a.undefined | b.undefined;
    uint64_t a_may_be_one = a.bits | a.undefined, b_may_be_one = b.bits | b.undefined;
    uint64_t with_carries = either | -either;
    if (how == FOLD_AND)
        return either & a_may_be_one & b_may_be_one;
    if (how == FOLD_OR)
        return either & (~a.bits | a.undefined) & (~b.bits | b.undefined);
    if (how == FOLD_XOR || how == FOLD_EXCHANGE)
        return how == FOLD_XOR ? either : b.undefined;
    if (how == FOLD_MULTIPLY)
        return a_may_be_one && b_may_be_one ? with_carries : 0;
    if (how == FOLD_ADD || how == FOLD_SUBTRACT)
        return with_carries;
    return either ? UINT64_MAX : 0;
}

Datum fold(enum fold how, Scalar type, Datum a, Datum b)
{
    Datum result = {fold_integers(how, type.width, a.bits, b.bits), undefined_after(how, a, b)};
    if (type.is_float && how != FOLD_EXCHANGE)
        result =
            known_unless(a.undefined || b.undefined, fold_floats(how, type.width, a.bits, b.bits));
    return (Datum){result.bits & ones(type.width), result.undefined & ones(type.width)};
}

Datum exchange_if_equal(Datum old, Datum expected, Datum replacement)
{
    if (old.undefined || expected.undefined)
        return unknown();
    return old.bits == expected.bits ? replacement : old;
}
