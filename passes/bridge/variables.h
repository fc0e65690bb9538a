/* Edits of variables that LLVM has and LLVM-C lacks. */
#pragma once

#include <llvm-c/ExternC.h>
#include <llvm-c/Types.h>

LLVM_C_EXTERN_C_BEGIN

/* Changes what an alloca or a global holds, and leaves it where it is. A global that has an
 * initializer then holds poison. */
void ir_set_variable_type(LLVMValueRef variable, LLVMTypeRef);

LLVM_C_EXTERN_C_END
