/* The intrinsics that are one DXIL operation each. */
#pragma once

#include "dxil/operations.h"

struct intrinsic {
    const char *name;
    enum opcode opcode;
    unsigned char constants[2]; /* For the operands that the intrinsic lacks. */
};

const struct intrinsic *intrinsic_called(struct pass *, Value);
Type intrinsic_overload(const struct intrinsic *, Value call);

/* Whether a call is one, with a type that its operation has. */
bool has_operation(struct pass *, Value call);
