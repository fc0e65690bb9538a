/* The limits on size that several passes rely on. docs/limits.md lists all of them. */
#pragma once

#include "support/pass.h"

enum {
    MAX_TYPE_NESTING = 200,
    MAX_LANES = 256, /* LLVM's scalarizer takes time by the square of this. */
    MAX_WIDTH = 1024,
    MAX_LEAVES = 1 << 16, /* The members, at all depths, of a value. */
};

/* Refuses types and constants that are nested too deeply or are too large, so that later passes,
 * ours and LLVM's, may recurse on them and compute their sizes. Also counts phis and resources. */
void check_limits(struct pass *);

/* It sees only constant bindings, so it must be repeated once constructors are inlined. */
void check_resource_count(struct pass *);

/* Some number above MAX_LEAVES if there are more. */
uint64_t leaf_count(Type);

/* Refuses, with false, to move a value of more than MAX_LEAVES members. */
bool check_leaves(struct pass *, Value place, Type);

/* About how many instructions it becomes, once all values are scalars of a word or two. */
uint64_t scalarized_size(Value instruction);

/* To be called before a rewrite that multiplies code. Once a pass has made too many copies in all,
 * this reports that and returns false. */
bool may_copy(struct pass *, Value place, uint64_t copies);
