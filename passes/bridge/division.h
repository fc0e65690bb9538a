/* LLVM's own long division, which LLVM-C lacks. */
#pragma once

#include <llvm-c/Core.h>
#include <llvm-c/ExternC.h>

LLVM_C_EXTERN_C_BEGIN

/* Replaces a division or remainder of scalar integers by a loop. It splits the block. */
void ir_expand_division(LLVMValueRef instruction);

LLVM_C_EXTERN_C_END
