#pragma once

#include "common/target.h"

bool is_export(struct pass *, Value function);
bool keeps_exports(struct pass *); /* Whether the module is a library. */
