#pragma once

#include "support/pass.h"

void bind_implicit_resources(struct pass *);
