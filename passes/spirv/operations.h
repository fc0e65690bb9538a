/* The calls that legal IR may hold, and who turns each into SPIR-V. */
#pragma once

#include "spirv/binary/stand_ins.h"
#include "support/pass.h"

struct spirv_operation {
    const char *name;
    const char *types; /* Of its first operand's scalars, as `type_letter` gives them. Null: any. */
    expander *expand;  /* Null if the back end does it. */
    SpvOp opcode, float_opcode;
    SpvCapability capability;
    uint32_t literal;
};

const struct spirv_operation *spirv_operation_called(struct pass *, Value call);
bool is_supported_call(struct pass *, Value call);

/* Whether it is an `fcmp` that ignores which operand is greater. Only kernels have those. */
bool tests_order_alone(Value instruction);

/* Whether the back end would take it for `faceforward` or `distance`. It then deletes every other
 * use of the product or the difference, and for `faceforward` may swap the two results. */
bool is_combined_wrongly(Value instruction);
