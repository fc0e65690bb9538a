/* Lets the clang plugin check a signature as it finds it, while it still knows where things stand.
 */
#pragma once

#include "bridge/arena.h"

LLVM_C_EXTERN_C_BEGIN

struct semantic_checker;

struct semantic_checker *new_semantic_checker(struct arena *, const char *stage);

/* Takes the text of the next `input` or `output` fact. Null, or what is wrong with it. */
const char *check_semantic(struct semantic_checker *, const char *fact);

LLVM_C_EXTERN_C_END
