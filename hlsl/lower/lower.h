/* The last stage: from a checked program to the IR of docs/frontends.md. Only what the entry points
 * reach is lowered. */
#pragma once

#include "hlsl/check/program.h"

#include <llvm-c/Types.h>

/* Null if it has complained. The root signature is the text that the options' macro gives, and
 * may be null. Without a program the module holds only that root signature. */
LLVMModuleRef lower(struct session *, struct program *, LLVMContextRef, const char *triple,
                    const char *root_signature);
