/* Computes, beside pointers, the addresses that they have. Objects must be placed. */
#pragma once

#include "common/pointers/objects.h"

/* From each of the pointers, and each that they are computed from, to its address. */
struct map build_addresses(struct pass *, const struct objects *, Values pointers);

/* Replaces each global whose initializer holds addresses by one that holds their numbers. */
void write_addresses_in_initializers(struct pass *, const struct objects *);
