// The HLSL library. Clang includes this file before every shader.
#ifndef SHADER_PASSES_HLSL_H
#define SHADER_PASSES_HLSL_H

#pragma clang system_header

#include "hlsl_types.h"

#include "hlsl_traits.h"

#include "hlsl_bits.h"
#include "hlsl_conversions.h"
#include "hlsl_geometry.h"
#include "hlsl_logic.h"
#include "hlsl_math.h"
#include "hlsl_sync.h"
#include "hlsl_waves.h"

#endif
