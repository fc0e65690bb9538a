#pragma once

#include "common/base/address.h"

#include <spirv/unified1/spirv.h>

/* The type of the whole texel that a `getpointer` gives. */
Type whole_texel_type(struct pass *, Value root);

/* Does a load or store through `getpointer` on a typed buffer with loads and stores of whole
 * texels, and returns what replaces it. A store to some lanes reads the others first. */
Value access_texel(struct pass *, Value access, struct address);
