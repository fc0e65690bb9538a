/* Whether each variable index into a block stays within the array that it seems to start in.
 *
 * LLVM does not promise that: its optimizer turns `b[i - 8]` into an address in the member before
 * `b`. Guards prevent it, so what holds when they are first placed is noted in the module. */
#pragma once

#include "support/build.h"

bool are_block_indices_trusted(Module);

/* For a module that no optimizer has seen. */
void trust_block_indices(struct pass *);

/* The same for any module, if all those indices are applied to an array or a vector. */
void trust_typed_block_indices(struct pass *);
