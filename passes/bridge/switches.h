/* Flags without a value that a plugin adds to its host's command line. */
#pragma once

#include <llvm-c/ExternC.h>
#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

/* Does nothing if the host has it already. Both texts must outlive the host. */
void switch_add(const char *name, const char *description);
bool switch_is_on(const char *name);

LLVM_C_EXTERN_C_END
