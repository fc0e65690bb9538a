#pragma once

#include "common/target.h"

bool is_export(struct pass *, Value function);
/* Whether the pass runs alone on a module without an entry point, as in LLVM's own tests. */
bool is_fragment(struct pass *);
bool keeps_exports(struct pass *); /* Whether the module is a library. */
