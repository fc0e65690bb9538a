#pragma once

#include "support/pass.h"

void trace_pointers(struct pass *);

/* The same, but on both targets each access still says which member of a block it means. */
void trace_pointers_to_members(struct pass *);
