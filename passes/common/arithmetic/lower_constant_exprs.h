#pragma once

#include "support/pass.h"

/* Each constant expression that an instruction uses, at any depth, once. */
Values constant_exprs_in_use(struct pass *);
void lower_constant_exprs(struct pass *);
