/* The values of number, character and string tokens. */
#pragma once

#include "hlsl/base/session.h"

struct literal {
    bool is_real, is_decimal, is_unsigned;
    char width; /* Its suffix: 'h', 'f', 'l', 'L' for `ll`, or 0. */
    uint64_t bits;
    double real;
};

/* Of a number or a character. Complains, and gives false, if it is malformed. */
bool read_literal(struct session *, Token, struct literal *out);

/* Appends what a string token holds. */
void append_string(struct session *, Text *, Token);
