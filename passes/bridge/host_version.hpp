// A plugin works only in the major version of LLVM that it was built for.
#pragma once

#include <llvm-c/Core.h>
#include <llvm/Config/llvm-config.h>

#include <cstdio>
#include <dlfcn.h>

namespace bridge
{

/// Says why not, if not. There is no context yet to report through, and no other call into such a
/// host is safe.
inline bool acceptsHost(const char *Plugin)
{
    unsigned Major = 0; // A host before LLVM 16 cannot tell.
    if (void *Found = dlsym(RTLD_DEFAULT, "LLVMGetVersion"))
        reinterpret_cast<decltype(&LLVMGetVersion)>(Found)(&Major, nullptr, nullptr);
    if (Major == LLVM_VERSION_MAJOR)
        return true;
    std::fprintf(stderr,
                 "error: %s was built for LLVM %d, but this program uses LLVM %u%s; use the tools "
                 "of LLVM %d, or a build of the plugin for this LLVM\n",
                 Plugin, LLVM_VERSION_MAJOR, Major ? Major : 15, Major ? "" : " or older",
                 LLVM_VERSION_MAJOR);
    return false;
}

} // namespace bridge
