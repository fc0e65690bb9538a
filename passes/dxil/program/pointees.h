/* What a pointer points to. DXIL's pointers have types, which lowered IR only implies. */
#pragma once

#include "support/ir.h"

/* Of a variable, a parameter, an operation's result, or a `getelementptr`; else null. */
Type pointee_of(struct arena *, Value pointer);

/* What a function's parameter points to, be that function an operation or not; else null. */
Type parameter_pointee(struct arena *, Value function, unsigned position);

/* Whether its type is known, and each step to it from its root follows that root's own types. */
bool is_typed_pointer(struct arena *, Value pointer);

/* The struct that the name of a `dx.op.*` function ends with, to which its pointer points. */
Type struct_named_by(Value function);
