/* The shader flags of an entry point, and the feature bits of the container that repeat them. */
#pragma once

#include "dxil/program.h"

/* The flags that a shader asks for; the code cannot tell them. */
enum { NO_MATH_REFACTORING = 1 << 1, EARLY_DEPTH_STENCIL = 1 << 3 };

uint64_t shader_flags(struct pass *, const struct program *);
uint64_t feature_bits(uint64_t shader_flags);
