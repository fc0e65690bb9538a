#pragma once

#include "common/pipelines.h"
#include "common/target.h"

#define PASS DECLARE_PASS
#include "spirv/passes.def"
#undef PASS

/* Whether `spirv-verify-legal` would find nothing. */
bool is_legal(struct pass *);
size_t count_illegalities(struct pass *); /* How many errors it would report. */

/* Takes the place of code generation in `llc`, `clang` and the library. */
void write_spirv_code(struct pass *);
