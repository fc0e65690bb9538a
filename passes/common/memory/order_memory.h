#pragma once

#include "support/build.h"

/* Whether it is a fence, or an access that is more than plain or a relaxed read-modify-write. */
bool is_ordered(Value instruction);
