#pragma once

#include <llvm-c/Types.h>

enum target { DXIL, SPIRV, TARGET_COUNT };
enum { KERNEL_THREADS = 8 };

LLVMModuleRef build_kernel(LLVMContextRef, enum target);
