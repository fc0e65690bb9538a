/* Operations that LLVM 22 has no intrinsic for, and that both targets lower. Each is a function
 * named `llvm.dx.NAME` or `llvm.spv.NAME`, with any suffix after a '$'. See docs/frontends.md. */
#pragma once

#include "support/build.h"

/* Whether it calls one of them, with the right types. */
bool is_reserved_call(Value);

/* That, or an intrinsic of the host. Either way its operands are what its name promises. */
bool is_operation(Value call);

/* Gives the callee the attributes that tell the optimizer what it may do. */
void describe_reserved(Value call);

/* The one whose name this is, with or without suffixes; else null. */
const char *reserved_operation_in(const char *spelling);
