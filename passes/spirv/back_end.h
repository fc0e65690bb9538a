/* What the passes for LLVM's own back end share. */
#pragma once

#include "bridge/back_end.h"
#include "support/pass.h"

#define EMITTER_OPTION "spirv-emitter"

/* The function that stops a stock `llc`. */
#define REFUSAL "shader.refusal"

/* Otherwise the module may still come to our emitter, through `llc` with the plugin. */
static inline bool is_for_back_end_alone(struct pass *p)
{
    return pass_parameter(p, "llvm") || back_end_is_named(EMITTER_OPTION);
}

/* What `spirv-verify-llvm` would report. */
struct faults find_obstacles(struct pass *);

void forget_back_end(struct pass *);
