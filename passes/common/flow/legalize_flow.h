#pragma once

#include "support/build.h"

/* Before inlining: an `unreachable` returns 0, unless a call that does not return leads to it. */
void return_from_dead_ends(struct pass *, Value function);

/* After inlining: so does every other, which ends the thread. Traps, blocks that nothing reaches
 * and convergence tokens go. */
void make_flow_plain(struct pass *);
