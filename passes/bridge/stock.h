/* What the host's own back end makes of a module. It runs in a child process, since on IR that it
 * does not expect it crashes, hangs or ends the process. */
#pragma once

#include "bridge/arena.h"

#include <llvm-c/Core.h>
#include <llvm-c/ExternC.h>
#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

struct stock_code {
    const void *bytes; /* Null if the back end gave none. */
    size_t size;
};

/* Only `llc` is known to have one thread, and so to survive a fork. */
bool stock_can_run(void);

/* Leaves the module as it is, and prints nothing. `machine` is the host's TargetMachine. */
struct stock_code stock_compile(struct arena *, void *machine, LLVMModuleRef, bool as_text);

/* Whether the host's command line has an option, named without its dash. */
bool stock_has_option(const char *name);

LLVM_C_EXTERN_C_END
