#pragma once

#include "common/target.h"

bool is_export(struct pass *, Value function);
