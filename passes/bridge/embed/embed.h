/* A host for both plugins, for a program that links them in. These return null or the errors. */
#pragma once

#include "bridge/arena.h"

#include <llvm-c/Types.h>
#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

struct code {
    const void *bytes;
    size_t size;
};

const char *embed_run_pipeline(struct arena *, LLVMModuleRef, const char *pipeline);
const char *embed_generate(struct arena *, LLVMModuleRef, bool as_text, struct code *out);

LLVM_C_EXTERN_C_END
