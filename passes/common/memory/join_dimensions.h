#pragma once

#include "support/pass.h"

void join_dimensions(struct pass *);
