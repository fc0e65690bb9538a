/* The two shapes of control flow that `spirv-structurize` leaves.
 *
 * Nested flow is one sequence that ends in the function's only return:
 *
 *     sequence  = { block | selection | loop }
 *     selection = a conditional branch to two sequences, which alone meet at a merge block
 *     loop      = a header with one successor, a sequence, then a latch that goes back or leaves
 *
 * Flow with jumps is SPIR-V's own. Each construct is marked before its header's branch, by
 * `llvm.spv.selection.merge` or `llvm.spv.loop.merge`. */
#pragma once

#include "support/build.h"

enum { MAX_NESTING = 1000 }; /* SPIR-V allows 1023. */

bool is_nested(struct arena *, Value function);

/* Makes it nested. Needs reducible flow. */
void structurize_function(struct pass *, Value function);

struct construct {
    Block merge;  /* Null if the block heads none. */
    Block resume; /* Where `continue` leads; null in a selection. */
};

struct construct marked_construct(Block header);
bool is_merge_mark(Value);
void remove_merge_marks(struct pass *);

/* Joins the blocks that no construct needs apart. */
void tidy_marked_flow(struct pass *, Value function);
