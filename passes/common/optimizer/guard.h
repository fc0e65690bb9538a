#pragma once

#include "support/pass.h"

void guard_shader(struct pass *);

/* The guards that are needed where code is only folded, as by the inliner. */
void guard_values(struct pass *, Value function);
