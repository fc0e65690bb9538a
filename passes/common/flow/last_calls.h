/* Calls after which nothing runs. */
#pragma once

#include "support/build.h"

/* Makes `ending`, which is LLVMRet or LLVMUnreachable, follow the call. What followed it is left in
 * a block that cannot be reached. */
void end_block_after(struct pass *, Value call, LLVMOpcode ending);

/* The same for calls of one function, and removes those blocks. */
void end_blocks_after(struct pass *, Values calls, LLVMOpcode ending);
