#pragma once

#include "support/build.h"

/* Replaces each `extractvalue` of a member that was inserted by that member. */
void fold_extracted_members(struct pass *);
