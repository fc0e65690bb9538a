#pragma once

#include "support/build.h"

/* Makes each loop contain the convergent operations that its token says are part of it, and
 * then removes all convergence tokens. */
void resolve_convergence_tokens(struct pass *, Value function);
