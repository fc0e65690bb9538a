#pragma once

#include "support/build.h"

/* Makes each loop contain the convergent operations that its token says are part of it, and
 * then removes all convergence tokens. With `must_last`, an optimizer cannot undo that. */
void resolve_convergence_tokens(struct pass *, Value function, bool must_last);

/* Whether its result depends on which threads run it together. */
bool is_wave_operation(Value call);

Value opaque_false(struct pass *, Value place);

/* Gives a token of its own to each loop whose calls use one from outside it. */
void add_missing_loop_tokens(struct pass *, Value function);

/* Inlining can join a block whose loop is gone to the one before it. Its token is then invalid. */
void drop_stray_loop_tokens(Value function);

/* Puts a call's block into a loop, by a branch from its end to the header on `never`.
 * The header must dominate it. */
void branch_back(struct pass *, Value call, Block header, Value never);
