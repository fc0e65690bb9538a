#pragma once

#include "support/pass.h"

void restore_data_layout(struct pass *);

/* Adds the option that it goes by. */
void record_data_layout(struct pass *, const char *layout);
