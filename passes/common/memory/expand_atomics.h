#pragma once

#include "support/pass.h"

void expand_atomics(struct pass *);
