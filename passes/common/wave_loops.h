/* What the passes share that keep wave operations inside their loops. */
#pragma once

#include "support/build.h"

/* The wave operations, and the functions that reach one. */
struct map wave_functions(struct pass *);
bool calls_any(const struct map *functions, Block);

/* A function's loops, before any branch back is added. */
struct loops {
    BlockFacts blocks;
    struct map facts_of;
    struct map last;  /* From each header to the last of its loop's blocks in the layout. */
    struct map nodes; /* From each header to its `!llvm.loop`. */
};

struct loops describe_loops(struct pass *, Value function);

/* The target for `branch_back`: the loop's step where the unroller must count trips, or else the
 * header. */
Block way_back(struct pass *, const struct loops *, Block header);

bool is_optimized(Value function);
