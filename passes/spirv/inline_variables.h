/* The part of `spirv-expose-references` for variables that hold inline types. */
#pragma once

#include "support/pass.h"

/* Moves such values into variables of their own, of one value or of an array of them. The numbers
 * beside them stay where they are. */
void split_inline_variables(struct pass *);
