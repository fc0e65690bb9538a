/* Which loops `*-optimize` asks LLVM to unroll. */
#pragma once

#include "support/build.h"

/* To count a loop's trips LLVM reads every branch before it, so it is not asked in vain. */
bool may_unroll(struct pass *, Value function);

bool asks_to_unroll(struct pass *);
bool samples_at_a_varying_offset(struct pass *);

/* A Vulkan driver unrolls a loop that has the hint, and knows better what that costs. So the hint
 * is hidden from LLVM, unless constants are needed or the loop itself indexes a vector or a local
 * array. Unrolling an inner loop may change that, so this is asked in each round. */
void leave_unrolling_to_driver(struct pass *, Value function);
