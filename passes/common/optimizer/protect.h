/* How a pass runs one of LLVM's without changing what the shader means. */
#pragma once

#include "support/build.h"

/* The guards that are needed where code is only folded, as by the inliner. */
void guard_values(struct pass *, Value function);

/* `*-pin-waves` and `*-guard`. Any of LLVM's passes may follow. */
void protect(struct pass *);

/* Takes the guards off, and defines the values that LLVM's passes have left undefined. */
void unprotect(struct pass *);

/* Runs stock passes on values that are defined and guarded, and leaves no guard. */
void run_protected(struct pass *, const char *pipeline);

void pin_waves(struct pass *);
void guard_shader(struct pass *);
