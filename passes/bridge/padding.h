/* The types that make gaps in a struct. LLVM 21 lacks them, so backports.cpp has the code. */
#pragma once

#include <llvm-c/ExternC.h>
#include <llvm-c/Types.h>
#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

/* `dx.Padding` or `spirv.Padding`. Its first integer parameter is its size in bytes. */
LLVMTypeRef ir_padding_type(LLVMContextRef, bool is_for_dxil, unsigned size);
bool ir_is_padding(LLVMTypeRef);

LLVM_C_EXTERN_C_END
