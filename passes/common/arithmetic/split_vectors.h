#pragma once

#include "common/base/widths.h"

/* Calls an operation for each lane, where the target has it but lacks the vector. */
void split_calls(struct pass *);

/* Whether our SPIR-V emitter takes the instruction's vectors. */
bool has_emitted_vectors(struct pass *, const struct widths *, Value instruction);

/* Computes in shorter vectors or in scalars what that refuses, and leaves the rest as it is. */
void split_vectors(struct pass *, const struct widths *, Value function);
