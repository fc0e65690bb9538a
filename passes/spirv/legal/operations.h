/* The calls and instructions that legal IR may hold. */
#pragma once

#include "model/operations.h"
#include "support/pass.h"

bool is_supported_call(struct pass *, Value call);

/* Clang's spelling of one: an ID and a default. */
bool is_specialization_constant(Value call);
bool is_signed_specialization(Value call); /* Of one that is such a constant. */

SpvOp atomic_opcode(LLVMAtomicRMWBinOp); /* OpNop if Vulkan has none. */

/* Whether it is an `fcmp` that ignores which operand is greater. Only kernels have those. */
bool tests_order_alone(Value instruction);

/* Whether LLVM's back end would take it for `faceforward` or `distance`. It then deletes every
 * other use of the product or the difference, and for `faceforward` may swap the two results. */
bool is_combined_wrongly(Value instruction);

struct numbered_built_in {
    SpvBuiltIn name;
    char scalar; /* As `type_letter` gives it. */
    unsigned lanes, stages;
    SpvCapability capability;
};

/* Of a `builtin.load` or a `builtin.store`; null unless it is known, in this stage and type. */
const struct numbered_built_in *numbered_built_in(Value call);

/* The `stage.load` or `builtin.load` that a lane comes straight from; or null. */
Value input_behind(Value lane);
