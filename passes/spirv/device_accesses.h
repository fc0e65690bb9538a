#pragma once

#include "support/pass.h"

void legalize_device_accesses(struct pass *);
