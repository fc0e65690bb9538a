/* Running one of the host's own back ends. */
#pragma once

#include "bridge/arena.h"
#include "bridge/plugin.h"

LLVM_C_EXTERN_C_BEGIN

struct code {
    const void *bytes;
    size_t size;
};

/* Generates an object file without optimizing, and without the back end's passes that `skipped`
 * names. The list ends in null. The size is 0 if the back end cannot. */
struct code machine_generate(struct arena *, LLVMTargetMachineRef, LLVMModuleRef,
                             const char *const *skipped);

LLVM_C_EXTERN_C_END
