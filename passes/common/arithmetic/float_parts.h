/* Floats taken apart and put together in integers, which no driver flushes, reorders or rounds in
 * its own way. Everything here works on scalars and vectors alike. */
#pragma once

#include "support/build.h"

/* An IEEE format of 16, 32 or 64 bits. */
struct float_format {
    unsigned bits, fraction;
    int64_t bias;
    int64_t fraction_mask, infinity; /* As bits. */
};

struct float_format format_with_bits(unsigned bits);
struct float_format format_of(Value);

/* A finite value is `significand * 2^exponent`. The exponent has 32 bits. */
struct float_parts {
    Value is_negative, significand, exponent;
    Value is_infinite, is_nan;
};

/* The significand is 0, or has its first bit just above the fraction, also for a denormal. It has
 * 32 bits, or 64 for a double. */
struct float_parts parts_of_bits(struct pass *, Value bits);
struct float_parts parts_of_float(struct pass *, Value);

/* Rounds to the nearest, and a tie to even. The significand may have any width. */
Value bits_from_parts(struct pass *, struct float_format, struct float_parts);
Value float_from_parts(struct pass *, Type, struct float_parts);

/* By a 32-bit count of any size. The lowest bit is set if anything but zeros was lost. */
Value shift_right_sticky(struct pass *, Value, Value count);

Value resize_lanes(struct pass *, Value, unsigned bits); /* Truncates or extends with zeros. */
Value negated_if(struct pass *, Value condition, Value integer);
Value clamp_signed(struct pass *, Value, int64_t least, int64_t greatest);
