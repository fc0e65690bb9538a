#pragma once

#include "support/build.h"

/* A status can only be had straight from its load or sample. Where that has been copied for each
 * resource that it may use, this asks each copy, and chooses among the answers. */
void follow_statuses(struct pass *);
