#pragma once

#include "support/build.h"

/* Gives each variable that has handles a type with words in their place. Numbers lie there once
 * handles are traced, and an optimizer that splits a copy would load them as handles again. */
void retype_variables(struct pass *);
