/* Where a kernel's arguments come from. Pointers are byte buffers with the bindings 0, 1, 2 and so
 * on. Numbers share one block, in which each takes at least a word, and is aligned to its size. */
#pragma once

#include "support/pass.h"

/* Builds a value for each parameter. */
Values fetch_arguments(struct pass *, Value kernel);
