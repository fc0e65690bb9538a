#pragma once

#include "support/build.h"

/* Makes a static variable local to each entry point that uses it, if it holds a non-uniform index
 * or a handle that changes. What is known of a variable holds for all its members at all times, so
 * its mark would spread to other indices, and to other entry points. Needs calls inlined. */
void localize_descriptor_statics(struct pass *);
