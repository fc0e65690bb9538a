/* Scalars as bits, each of which may be undefined. */
#pragma once

#include "support.h"

typedef struct {
    uint64_t bits;
    uint64_t undefined; /* A mask. What `bits` has under it means nothing. */
} Datum;

typedef struct {
    unsigned width;
    bool is_float;
} Scalar;

/* The first nine are numbered as in DXIL's atomicBinOp. */
enum fold {
    FOLD_ADD,
    FOLD_AND,
    FOLD_OR,
    FOLD_XOR,
    FOLD_SIGNED_MIN,
    FOLD_SIGNED_MAX,
    FOLD_MIN,
    FOLD_MAX,
    FOLD_EXCHANGE,
    FOLD_SUBTRACT,
    FOLD_MULTIPLY,
};

static inline uint64_t ones(unsigned width)
{
    return width < 64 ? (UINT64_C(1) << width) - 1 : UINT64_MAX;
}

static inline int64_t sign_extend(uint64_t bits, unsigned width)
{
    uint64_t sign = ones(width) ^ ones(width) >> 1;
    return (int64_t)(((bits & ones(width)) ^ sign) - sign);
}

static inline Datum known(uint64_t bits)
{
    return (Datum){bits, 0};
}

static inline Datum unknown(void)
{
    return (Datum){0, UINT64_MAX};
}

static inline Datum known_unless(bool is_undefined, uint64_t bits)
{
    return is_undefined ? unknown() : known(bits);
}

/* Every float of 16, 32 or 64 bits is exact as a double. In both directions a denormal of 32 bits
 * becomes 0, as in Direct3D's arithmetic. */
double float_value(uint64_t bits, unsigned width);
/* Rounds to the nearest, and a tie to even. */
uint64_t float_bits(double value, unsigned width);
uint64_t half_toward_zero(double value);

Datum fold(enum fold how, Scalar type, Datum a, Datum b);
/* What a compare-and-exchange leaves in memory. */
Datum exchange_if_equal(Datum old, Datum expected, Datum replacement);
