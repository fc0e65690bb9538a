/* The shader flags of an entry point, and the feature bits of the container that repeat them. */
#pragma once

#include "dxil/program.h"

uint64_t shader_flags(struct pass *, const struct program *);
uint64_t feature_bits(uint64_t shader_flags);
