/* Whose a module is when `llc` is not told: our emitter's, or that of LLVM's own back end. */
#pragma once

#include "support/pass.h"

enum claim {
    OURS_ALONE,   /* It says things that LLVM's back end would ignore. */
    WHOLE_SHADER, /* Of docs/frontends.md. */
    LOOSE_SHADER, /* It has an entry point, but its triple names no stage that we compile. */
    THEIRS,       /* It has no entry point, or it or the command is for that back end. */
};

bool may_choose_emitter(const struct pass *); /* If not, every module is ours alone. */
enum claim claim_on(struct pass *);

/* Whether the command line has one, such as `-spirv-ext` or `-verify-machineinstrs`. */
bool has_option_of_back_end(void);

/* It has a triple that our passes refuse, or says things that our emitter would ignore. */
bool is_written_for_back_end(struct pass *);

bool has_entry_point(Module);

/* Whether our passes take the triple. The plugin hears of all that are for Vulkan. */
bool is_supported_triple(struct arena *, const char *triple);
