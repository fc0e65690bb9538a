/* The shape of control flow that `spirv-structurize` leaves, and that maps straight onto SPIR-V:
 *
 *     sequence  = { block | selection | loop }
 *     selection = a conditional branch to two sequences, which alone meet at a merge block
 *     loop      = a header with one successor, a sequence, then a latch that goes back or leaves
 *
 * A function is one sequence that ends in its only return. */
#pragma once

#include "support/build.h"

enum { MAX_NESTING = 1000 }; /* SPIR-V allows 1023. */

struct construct {
    Block header, merge;
    Block latch; /* Null in a selection. */
};

typedef VEC(struct construct) Constructs;

/* False if the function does not have that shape. */
bool find_constructs(struct arena *, Value function, Constructs *out);

/* Gives it that shape. Needs reducible flow. */
void structurize_function(struct pass *, Value function);
