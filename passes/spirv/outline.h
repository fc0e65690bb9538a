#pragma once

#include "spirv/binary/stand_ins.h"
#include "support/pass.h"

/* Replaces all that the back end would get wrong by calls to stand-ins. Needs legal IR. */
StandIns outline_operations(struct pass *);
