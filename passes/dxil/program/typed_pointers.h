/* The pointers that pass between a library's functions. */
#pragma once

#include "support/ir.h"

/* As `pointee_of`, and for a parameter what its function states. */
Type pointed_type(struct arena *, Value pointer);

/* What a function's parameter points to, be that function an operation or not; else null. */
Type parameter_pointee(struct arena *, Value function, unsigned position);

/* Whether its type is known, and each step to it from its root follows that root's own types. */
bool is_typed_pointer(struct arena *, Value pointer);
