#pragma once

#include "dxil/program/flags.h"
#include "dxil/program/program.h"

/* What the flags must be, by the code and the metadata. */
uint64_t shader_flags(struct pass *, const struct program *);
