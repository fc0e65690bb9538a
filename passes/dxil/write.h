#pragma once

#include "dxil/container/container.h"

/* Lowers and verifies the module unless that is done. Empty after an error. */
Parts finished_parts(struct pass *);

void add_debug_switches(void);
