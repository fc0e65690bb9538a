/* LLVM-C ends the process on a data layout that it cannot parse. */
#pragma once

#include "bridge/arena.h"

#include <llvm-c/ExternC.h>

LLVM_C_EXTERN_C_BEGIN

/* Null if the text is a data layout; else LLVM's complaint. */
const char *layout_text_problem(struct arena *, const char *text);

LLVM_C_EXTERN_C_END
