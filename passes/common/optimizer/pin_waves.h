#pragma once

#include "support/pass.h"

void pin_waves(struct pass *);
