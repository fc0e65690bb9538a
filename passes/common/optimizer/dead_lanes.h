/* Finds the values that only reach lanes which nothing reads. LLVM does so only for short chains of
 * single uses, and DXC drops a resource that only such values need. */
#pragma once

#include "support/build.h"

/* Replaces them by zero. Needs the guards removed. */
void zero_dead_lanes(struct pass *, Value function);
