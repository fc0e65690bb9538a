/* The names of symbols, without what a compiler has added. */
#pragma once

#include "support/text.h"

/* How a name in Microsoft's mangling starts in IR. */
#define MANGLED_PREFIX "\1?"

/* The identifier in such a name; any other name as it is. */
const char *plain_name(struct arena *, const char *name);

/* The same, but a symbol of C++ or Rust as its source spells it. */
const char *source_name(struct arena *, const char *name);
