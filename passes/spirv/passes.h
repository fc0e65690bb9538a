#pragma once

#include "common/pipelines.h"
#include "common/target.h"

#define PASS DECLARE_PASS
#include "spirv/passes.def"
#undef PASS

/* Whether `spirv-verify-legal` would find nothing. */
bool is_legal(struct pass *);

/* Runs the back end in `llc` and `clang`. */
void write_spirv_code(struct pass *);
