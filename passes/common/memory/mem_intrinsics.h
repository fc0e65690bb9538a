#pragma once

#include "support/pass.h"

/* A rewrite rule that makes a loop only for more than `most_unrolled` pieces. */
Value expand_mem_intrinsic(struct pass *, Value call, uint32_t most_unrolled);
