/* What a pointer points to. DXIL's pointers have types, which lowered IR only implies. */
#pragma once

#include "support/ir.h"

/* Of a variable, of an operation's result, or of a `getelementptr`; else null. */
Type pointee_of(Value pointer);

/* The struct that the name of a `dx.op.*` function ends with, to which its pointer points. */
Type struct_named_by(Value function);
