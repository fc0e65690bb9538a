#pragma once

#include "support/pass.h"

/* Removes every integer width that the module does not keep; see widths.h. */
void legalize_integers(struct pass *);
