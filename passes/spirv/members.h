/* The part of `spirv-legalize-buffers<direct>` that reaches blocks by member. */
#pragma once

#include "support/pass.h"

/* Turns every access to a block into accesses by member, if all of them can be. Gives the set of
 * the owners that are done. */
struct map access_by_members(struct pass *);
