/* Whether each variable index into a block stays within the array that it seems to start in.
 *
 * LLVM does not promise that: its optimizer turns `b[i - 8]` into an address in the member before
 * `b`. Guards prevent it, so what holds when they are first placed is noted in the module. */
#pragma once

#include "support/build.h"

bool are_block_indices_trusted(struct pass *);

/* Whether a `getelementptr` indexes into the type that its block has at that place. */
bool follows_block_type(struct pass *, Value gep);

/* The same trust for any module, if all those indices are applied in that way. */
void trust_typed_block_indices(struct pass *);
