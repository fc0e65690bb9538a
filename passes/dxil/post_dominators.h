#pragma once

#include "support/ir.h"

/* From each block to the nearest one that every way from it out of the function passes, if any. */
struct map post_dominators(struct arena *, Value function);
