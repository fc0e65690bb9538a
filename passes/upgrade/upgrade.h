/* Reads IR whose `dx` and `spv` intrinsics are spelled as other versions of LLVM spell them. */
#pragma once

#include "support/pass.h"

/* Takes text or bitcode; text must end in a zero byte beyond `size`.
 * Returns a module that passes the verifier, or null with the reasons in `faults`. */
Module read_and_upgrade(struct faults *, LLVMContextRef, const char *bytes, size_t size,
                        const char *name);

/* The same for the calls of a parsed module: LLVM accepts an intrinsic of another version if it is
 * declared. Only those of the plugin's own target are touched. */
void upgrade_declared_intrinsics(struct pass *);
