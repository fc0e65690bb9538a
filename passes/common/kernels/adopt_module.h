#pragma once

#include "support/pass.h"

/* Adds the option that `*-adopt-module` goes by. */
void record_data_layout(struct pass *, const char *layout);

bool has_hlsl(struct pass *); /* From clang, or from our front end. */
