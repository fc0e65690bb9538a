#pragma once

#include "support/pass.h"

void trace_pointers(struct pass *);
