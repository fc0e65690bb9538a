/* A neighbour that does not enter a block has only what was computed before it. So whatever leads
 * to a derivative is pinned wherever it goes from one block to another. */
#pragma once

#include "support/build.h"

/* Starts as zeros, and serves every call of a module. */
struct pinner {
    struct map pins;      /* From a value to its pin. */
    struct map seen;      /* The instructions and variables that are done, or in `work`. */
    struct map described; /* The functions whose blocks are in `info_of`. */
    struct map info_of;
    Values work;
};

void pin_inputs(struct pass *, struct pinner *, Value call);
