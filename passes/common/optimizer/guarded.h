/* How a pass runs one of LLVM's without changing what the shader means. */
#pragma once

#include "support/build.h"

/* `*-pin-waves` and `*-guard`. Any of LLVM's passes may follow. */
void guard_all(struct pass *);

/* Takes the guards off, and defines the values that LLVM's passes have left undefined. */
void unguard(struct pass *);

/* Runs stock passes on values that are defined and guarded, and leaves no guard. */
void run_guarded(struct pass *, const char *pipeline);
