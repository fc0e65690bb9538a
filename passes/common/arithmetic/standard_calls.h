/* The parts of `*-standard-calls`. */
#pragma once

#include "common/target.h"

/* A rewrite rule for the calls of C's library that LLVM has an intrinsic or an instruction for. */
Value call_intrinsic_instead(struct pass *, Value call);

/* C's `fmod`, by a call of a function that this adds to the module. */
Value exact_remainder(struct pass *, Value dividend, Value divisor);

/* Whether a float operation was compiled for a processor, which rounds it correctly, and has no
 * flag that allows less. */
bool expects_exact_result(Value instruction);

/* Makes loops of the divisions that the target lacks. */
void expand_long_divisions(struct pass *);
