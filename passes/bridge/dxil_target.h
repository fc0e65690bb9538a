/* A `dxil` target for hosts that have none. It has a cost model; the plugin writes its code. */
#pragma once

#include <llvm-c/ExternC.h>
#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

/* A bit for each operand of an intrinsic that is split with its result; 0 if none can be. */
typedef unsigned (*lanes_query)(const char *base_name);

void dxil_target_register(lanes_query); /* Does nothing if the host has its own. */
bool dxil_target_is_ours(void);

LLVM_C_EXTERN_C_END
