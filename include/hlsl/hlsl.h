// The HLSL library. Clang includes this file before every shader. docs/hlsl.md lists what it has.
#ifndef SHADER_PASSES_HLSL_H
#define SHADER_PASSES_HLSL_H

#pragma clang system_header

// Keywords that clang lacks. The clang plugin reads this attribute, which generates no code.
#define row_major __attribute__((swift_attr("row_major")))
#define column_major __attribute__((swift_attr("column_major")))

// Clang's own keyword cannot be put on a struct. The passes move this section to groupshared
// memory; until then `used` tells an optimizer that others can see the variable.
#define groupshared __attribute__((section("groupshared"), used)) static
#pragma clang diagnostic ignored "-Wduplicate-decl-specifier"

// As in DXC, bit-fields then fill whole words of their declared type, and are accessed as such.
#pragma ms_struct on
#pragma clang diagnostic ignored "-Wincompatible-ms-struct"

// The optimizer turns some faults of clang's output into wrong code that no later pass can mend.
// A plugin loaded into clang repairs them first. Without one they must survive until `opt` does.
#if !defined(__SHADER_PASSES__) && !defined(HLSL_OPTIMIZE_WITHOUT_PLUGIN)
#define __HLSL_OPTIMIZE(state) _Pragma(state)
#else
#define __HLSL_OPTIMIZE(state)
#endif
__HLSL_OPTIMIZE("clang optimize off")

#ifndef __SHADER_PASSES__
#warning without a plugin of shader-passes, clang gets matrices in buffers, packoffset, sums of \
bools and more wrong; see docs/hlsl.md
#endif

// An error in inlined code then names the line of the call, rather than one of the library.
#pragma clang attribute push(__attribute__((nodebug)), apply_to = hasType(functionType))

// The clang plugin drops the declarations between these marks that the shader does not need.
// `__HLSL_IF_USED` holds calls of macros, each of which declares just its first argument. The plugin
// expands those that are needed after reading the shader, so their macros must stay defined.
#ifdef __SHADER_PASSES__
__hlsl_library
#else
#define __HLSL_IF_USED(...) __VA_ARGS__
#endif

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
#include "hlsl_operators.h"
#include "hlsl_packing.h"
#include "hlsl_stages.h"
#include "hlsl_textures.h"
#include "hlsl_waves.h"

#ifdef __SHADER_PASSES__
__hlsl_library
#endif

#pragma clang attribute pop

#endif
