/* What pointers do once their roots are known. */
#pragma once

#include "support/pass.h"

/* A rule that compares offsets in place of pointers, and drops an access through null. */
Value resolve_known_pointers(struct pass *, Value instruction);
