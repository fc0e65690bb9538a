/* The short pipelines that both plugins have. */
#pragma once

#include "support/pass.h"

/* All that must come before an optimizer. For HLSL that includes DXC's layouts. */
void run_early_steps(struct pass *);
