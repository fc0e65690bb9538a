/* The parser refuses an `llvm.` name that it does not know, so such names are hidden from it. */
#pragma once

#include "support/text.h"

/* What stands in place of "llvm." while the text is parsed. */
#define HIDDEN_PREFIX "upgraded."

/* Of the comment, string, name or word at the start of the text; else 1. */
size_t token_length(const char *text);

/* Null unless LLVM's parser might run out of stack on its brackets, or of memory on a vector. */
const char *size_problem(struct arena *, const char *text, size_t size);

/* The text with its `dx` and `spv` intrinsics renamed, and a declaration for each that has none. */
Text hide_intrinsics(struct arena *, const char *text, size_t size);
