/* The operations that LLVM defines for only some operands: division, conversion to an integer,
 * shifts, and the choice of a lane. docs/semantics.md says what they give for the others. */
#pragma once

#include "support/build.h"

/* These are rewrite rules. */

/* Gives such an operation its result where that operand is constant, and masks a shift's count. */
Value complete_operation(struct pass *, Value instruction);

/* Hides such an operand that is not constant, and any result that LLVM believes to be bounded. */
Value guard_operation(struct pass *, Value instruction);

/* One for each lane, since the scalarizer would fold a constant lane to poison. */
Value split_operation(struct pass *, Value instruction);

/* Keeps a variable lane within its vector, as SPIR-V demands. */
Value bound_lane(struct pass *, Value instruction);
