// The HLSL library for a clang that has no plugin. It includes this file before every shader.
#ifndef SHADER_PASSES_HLSL_H
#define SHADER_PASSES_HLSL_H

#pragma clang system_header

#define discard __builtin_hlsl_elementwise_clip(-1.0f)

// Clang's own keyword cannot be put on a struct. The passes move this section to groupshared
// memory; until then `used` tells an optimizer that others can see the variable.
#define groupshared __attribute__((section("groupshared"), used)) static
#pragma clang diagnostic ignored "-Wduplicate-decl-specifier"

// As in DXC, bit-fields then fill whole words of their declared type, and are accessed as such.
#pragma ms_struct on
#pragma clang diagnostic ignored "-Wincompatible-ms-struct"

// The optimizer turns some faults of clang's output into wrong code that no later pass can mend.
// They must survive until `opt` repairs them.
#ifndef HLSL_OPTIMIZE_WITHOUT_PLUGIN
#define __HLSL_OPTIMIZE(state) _Pragma(state)
#else
#define __HLSL_OPTIMIZE(state)
#endif
__HLSL_OPTIMIZE("clang optimize off")

#warning without a plugin of shader-passes, clang gets matrices in buffers, packoffset, sums of \
bools and more wrong; see docs/clang.md

// An error in inlined code then names the line of the call, rather than one of the library.
#pragma clang attribute push(__attribute__((nodebug)), apply_to = hasType(functionType))

#include "hlsl_types.h"

#include "hlsl_traits.h"

#include "hlsl_logic.h"

#include "hlsl_conversions.h"

#include "hlsl_bits.h"
#include "hlsl_math.h"

#include "hlsl_atomics.h"
#include "hlsl_buffers.h"
#include "hlsl_geometry.h"
#include "hlsl_matrices.h"
#include "hlsl_packing.h"
#include "hlsl_textures.h"
#include "hlsl_waves.h"

#pragma clang attribute pop

#endif
