#pragma once

#include "support/build.h"

bool has_convergence_tokens(struct pass *);

/* Makes each loop contain the wave operations that its token says are part of it, and then
 * removes all convergence tokens. */
void resolve_convergence_tokens(struct pass *, Value function);

/* Gives a token of its own to each loop whose calls use one from outside it. */
void add_missing_loop_tokens(struct pass *, Value function);

/* Inlining can join a block whose loop is gone to the one before it. Its token is then invalid. */
void drop_stray_loop_tokens(Value function);
