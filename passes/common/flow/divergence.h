#pragma once

#include "support/build.h"

/* The values and variables that may differ between the threads of a group. Errs towards yes. */
struct map divergent_values(struct pass *);
