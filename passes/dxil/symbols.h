/* The global that stands for a resource in `!dx.resources`. */
#pragma once

#include "model/resources.h"
#include "support/pass.h"

Value new_symbol(struct pass *, const struct resource *);
