/* What the passes share that keep wave operations inside their loops. */
#pragma once

#include "support/build.h"

/* The wave operations, and the functions that reach one. */
struct map wave_functions(struct pass *);
bool calls_any(const struct map *functions, Block);

/* A function's loops, before any branch back is added. */
struct loops {
    BlockInfos blocks;
    struct map info_of;
    struct map last;  /* From each header to the last of its loop's blocks in the layout. */
    struct map nodes; /* From each header to its `!llvm.loop`. */
};

struct loops describe_loops(struct pass *, Value function);

/* The target for `branch_back`: the loop's step where the unroller must count trips, or else the
 * header. */
Block way_back(struct pass *, const struct loops *, Block header);

/* Puts a block, up to an instruction, into a loop, by a branch that is never taken. The
 * target is the header, which must dominate the block, or a latch without phis. `loop_node` is the
 * loop's `!llvm.loop` for the header, or null. */
void branch_back(struct pass *, Value before, Block target, Value loop_node);
