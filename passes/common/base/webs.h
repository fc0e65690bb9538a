/* Groups of handles or pointers that flow into each other, and the way to undo such a choice. */
#pragma once

#include "support/build.h"

enum { MAX_CANDIDATES = 1024 };

struct web {
    struct web *parent;
    Values candidates; /* One value for each place that the web's values can come from. */
    bool is_unknown;   /* Some come from a place that cannot be named. */
    uint64_t marks;    /* The pass's own. */
};

/* The web that `key` belongs to; a key that is new gets one of its own. */
struct web *web_of(struct pass *, struct map *webs, const void *key);
void join_webs(struct web *, struct web *);

/* The position of the candidate that is `same` as `value`, which is added if there is none. */
unsigned candidate_number(struct pass *, struct web *, Value, bool (*same)(Value, Value));

bool is_choice(Value);               /* A phi or a select. */
unsigned first_option(Value choice); /* Its options are the operands from here on. */

/* Positions the builder where an operand of `user` can be computed. */
void build_for_operand(struct pass *, Value user, unsigned index);

/* Fills a new phi with an expression of each `option` of an old one, built on its edge. A block
 * that a phi names twice must bring the same value both times. */
#define FILL_PHI(p, phi, old, option, translation)                                                 \
    do {                                                                                           \
        struct map by_block_ = {0};                                                                \
        for (unsigned edge_ = 0; edge_ < LLVMCountIncoming(old); edge_++) {                        \
            Block from_ = LLVMGetIncomingBlock(old, edge_);                                        \
            Value option = operand(old, edge_);                                                    \
            build_for_operand(p, old, edge_);                                                      \
            if (!map_get(&by_block_, from_))                                                       \
                map_put((p)->arena, &by_block_, from_, translation);                               \
            add_incoming(phi, map_get(&by_block_, from_), from_);                                  \
        }                                                                                          \
    } while (0)

/* Replaces `user` by `count` copies, of which the one that `which` numbers runs. Without `numbers`
 * they count from 0. */
Value *branch_over(struct pass *, Value user, Value which, const unsigned *numbers, size_t count);
