#pragma once

#include "support/build.h"

void mark_non_uniform_indices(struct pass *);
