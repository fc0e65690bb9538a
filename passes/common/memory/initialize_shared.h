#pragma once

#include "support/pass.h"

void initialize_shared(struct pass *);
