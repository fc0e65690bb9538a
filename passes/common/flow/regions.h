/* A function's blocks as the tree that the structurizer places: each block lies in the region of
 * its dominator, and a whole loop is one node. */
#pragma once

#include "support/build.h"

/* A block, or a whole loop, which stands for its header to everything outside it. */
struct node {
    Block block;
    struct node *parent;
    VEC(struct node *) children; /* What it dominates within its own loop, in order. */
    Values phis;
    Value label;
    unsigned depth;
    unsigned entries; /* How many blocks lead here, but by back edges. */
    bool is_placed;

    /* The rest is of a loop. */
    struct node *body;  /* Its header as a plain block. */
    struct node *latch; /* A block that can be the target of `continue`, and is no one's child. */
    Value hints;        /* Its `!llvm.loop`. */
    bool keeps_together;
};

struct regions {
    struct map node_of; /* From a header to its loop, and from any other block to its own. */
    struct node end;    /* The target of every return. */
    Values phis;
    VEC(Block) bare_returns; /* They stand for `end`, and are not placed. */
    bool keeps_together;     /* It has a barrier or a wave operation. */
};

/* Needs reducible flow in LCSSA form. With `for_jumps`, the tree is shaped so that `break`,
 * `continue` and `return` can be branches. */
struct regions *find_regions(struct pass *, Value function, bool for_jumps);

/* A child that is not entered straight from its parent's branch, but after the parent's merge. */
bool follows_parent(const struct node *);
