/* The part of `spirv-legalize-buffers<direct>` that reaches blocks by member. */
#pragma once

#include "support/pass.h"

/* The set of the indices that a pointer's GEPs apply to the arrays of its block's own type. */
struct map typed_indices_of(struct pass *, Value pointer);

/* Turns every access to a block into accesses by member, if all of them can be. Gives the set of
 * the owners that are done. */
struct map access_by_members(struct pass *);
