#pragma once

#include "support/build.h"

/* Whether it is a bitcast that changes the number of lanes. */
bool regroups_lanes(Value);

/* The same result, by shifts of each lane. */
Value split_bitcast(struct pass *, Value cast);
