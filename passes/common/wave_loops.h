/* What the passes share that keep wave operations inside their loops. */
#pragma once

#include "support/build.h"

/* The wave operations, and the functions that reach one. */
struct map wave_functions(struct pass *);
bool calls_any(const struct map *functions, Block);

/* From each loop's header to the last of its blocks in the layout. */
struct map last_blocks(struct pass *, Value function, const struct map *facts_of);

/* The target for `branch_back`: the loop's step where the unroller must count trips, or else the
 * header. */
Block way_back(struct pass *, const struct map *facts_of, Block header, Block last);

bool is_optimized(Value function);
