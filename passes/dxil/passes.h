#pragma once

#include "common/pipelines.h"
#include "common/target.h"

#define PASS DECLARE_PASS
#include "dxil/passes.def"
#undef PASS

/* Stands in for the back end in `llc` and `clang`. */
void write_dxil_code(struct pass *);
