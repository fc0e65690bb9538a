/* Clang's front end, in this process. */
#pragma once

#include "bridge/arena.h"

#include <llvm-c/Types.h>
#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

struct clang_output {
    LLVMModuleRef module;
    const char *preprocessed;
    const char *messages; /* Without a final newline. */
    const char *const *files;
    bool has_failed;
};

/* The arguments are those of `clang -cc1`. The HLSL library is included unless it only
 * preprocesses. */
struct clang_output clang_compile(struct arena *, LLVMContextRef, const char *const *arguments,
                                  size_t count, bool only_preprocesses);

LLVM_C_EXTERN_C_END
