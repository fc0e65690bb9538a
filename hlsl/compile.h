/* The HLSL front end as one function: preprocess, parse, check and lower. */
#pragma once

#include "bridge/arena.h"

#include <shader-passes/frontend.h>

LLVM_C_EXTERN_C_BEGIN

enum front_stage { PREPROCESSING, PARSING, CHECKING, LOWERING_TO_IR };

/* Null on success, else the messages. All but the module lies in the arena. */
const char *compile_hlsl(struct arena *, LLVMContextRef, const struct sp_hlsl_options *,
                         enum front_stage last, struct sp_hlsl_result *out);

LLVM_C_EXTERN_C_END
