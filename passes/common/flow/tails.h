/* The open ends of structured flow while it is built. An end has a set of pending targets, a value
 * `next` that says which of them is meant, and the values for their phis. */
#pragma once

#include "common/flow/regions.h"

struct pending {
    struct node *target;
    Values values;
};

struct tail {
    Block block; /* Null if every path has left by a jump. */
    Value next;
    VEC(struct pending) pending;
};

typedef VEC(struct tail) Tails;

/* A loop or a case of a switch, which a jump can leave. */
struct scope {
    struct node *root; /* The loop, or the case's first block. */
    Block merge, resume;
    Tails breaks, continues;
    size_t nodes_ahead; /* As they were at its start. */
    unsigned nesting;
};

struct flow_builder {
    struct pass *pass;
    struct regions *regions;
    Block last; /* Blocks are laid out in the order that they are placed. */
    bool has_jumps;
    struct scope *loop, *selection; /* The innermost; the switch only if it is inside the loop. */
    size_t nodes_ahead;             /* That wait for the merges of open constructs. */
};

Block place(struct flow_builder *, Block);
Block unplaced_block(struct flow_builder *);
Block new_block(struct flow_builder *);
void jump(struct flow_builder *, Block from, Block to);

/* The tail of an edge of the old flow. */
struct tail leave_for(struct flow_builder *, Block from, Block to);

Values take_pending(struct tail *, const struct node *target);
Value is_next(struct flow_builder *, const struct tail *, const struct node *target);

/* Builds the phis in `merge`, which the sides already lead to. */
struct tail join(struct flow_builder *, Block merge, const struct tail *sides, size_t count);

/* Where flow has jumps, says that the branch about to end `header` meets again at `merge`. */
void mark_selection(struct flow_builder *, Block header, Block merge);

/* Takes a `break`, `continue` or `return` for each pending target that has one, and gives what is
 * left. A hinted branch stays a selection, which can carry the hint. */
struct tail take_jumps(struct flow_builder *, struct tail, unsigned nesting, bool is_hinted);
bool has_jump_to(const struct flow_builder *, const struct node *target, unsigned nesting);

/* Ends a tail whose only target is the end of the function. */
void build_return(struct flow_builder *, struct tail);
