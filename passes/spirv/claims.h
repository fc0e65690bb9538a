/* Whose a module is when `llc` is not told: our emitter's, or that of LLVM's own back end. */
#pragma once

#include "support/pass.h"

#define NO_ENTRY_POINT                                                                             \
    "the module has no entry point; give a function the attribute \"hlsl.shader\""

/* False outside `llc`, and where the command or the module says things that are for us alone. */
bool may_leave_to_back_end(struct pass *);

/* Null if our steps take the module, and would ignore nothing in it. */
const char *why_not_ours(struct pass *);

/* The same for `opt`, where a module may yet get its entry point. */
bool is_written_for_back_end(struct pass *);

/* Whether the command line has one, such as `-spirv-ext` or `-verify-machineinstrs`. */
bool has_option_of_back_end(void);

/* Whether our passes take the triple. The plugin hears of all that are for Vulkan. */
bool is_supported_triple(struct arena *, const char *triple);
