/* Intrinsics from before or after LLVM 22 that are a few instructions here. */
#pragma once

#include "support/build.h"

/* Builds what a call of `name`, which is without its dialect, computes. Null if it is no such
 * intrinsic, or has other operands. */
Value expand_newer_call(struct pass *, Value call, const char *name);

/* Whether `name` is `base`, with or without type suffixes. */
bool is_spelling_of(const char *name, const char *base);
