#pragma once

#include <llvm-c/Core.h>

/* The verified module in a DXIL container, or in a file of bare bitcode. */
LLVMModuleRef read_module(const char *path);
