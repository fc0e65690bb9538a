/* Upstream's way to expand a `memcpy`, for fragments. */
#pragma once

#include "support/build.h"

/* Turns a `memcpy` into a load and a store of each scalar or vector that its destination is
 * declared with, and returns the call. Null if those are unknown, or many, or do not cover it
 * exactly. */
Value copy_by_members(struct pass *, Value call);
