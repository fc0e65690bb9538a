/* The operations that SPIR-V writes as the last instruction of a block. */
#pragma once

#include "support/ir.h"

/* Such as one that ignores a hit. A `discard` is not among them, as it may also demote. */
bool is_terminator_call(struct arena *, Value);
