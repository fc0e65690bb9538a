/* How a library makes its handles: from its resources' symbols, which a linker can merge. */
#pragma once

#include "dxil/program/dx_ops.h"
#include "dxil/program/program.h"

/* Rewrites a copy of the module that `program` describes, for the bitcode writer alone. */
void bind_through_symbols(struct pass *, const struct program *);

/* An export's callers are unknown, so it may not use what the validator ties to an entry point. */
bool may_be_in_export(const struct dx_op *);

/* From shader model 6.6 on, a symbol is a cast of a global that holds handles. That, or null. */
Value handles_behind(struct arena *, Value symbol);
