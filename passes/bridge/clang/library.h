#pragma once

#include <llvm/Support/Path.h>

#include <dlfcn.h>

/// The folder of `hlsl.h`, which lies at the same place beside `lib` in a build and when installed.
inline std::string libraryFolder()
{
    Dl_info Self;
    dladdr(reinterpret_cast<void *>(&libraryFolder), &Self);
    return (llvm::sys::path::parent_path(Self.dli_fname) + "/../include/shader-passes/hlsl").str();
}
