// What a user's plugin tells the host that loads it.
#include "bridge/host_version.hpp"

#if LLVM_VERSION_MAJOR >= 22
#include <llvm/Plugins/PassPlugin.h>
#else
#include <llvm/Passes/PassPlugin.h>
#endif

using Registration = void (*)(void *);

/// `struct sp_plugin_info`. As in export.cpp, it is built in the host's memory, and a refusal
/// leaves its end alone, for which an older host has no room.
struct [[gnu::visibility("default")]] OwnPluginInfo {
    uint32_t ApiVersion = 0; // No host accepts this one.
    const char *Name = "a plugin";
    const char *Version = PROJECT_VERSION;
    Registration Register;
#if LLVM_VERSION_MAJOR >= 22
    void *WriteCode;
#endif

    OwnPluginInfo(const OwnPluginInfo &) = delete;
    explicit OwnPluginInfo(Registration Register) : Register(Register)
    {
        Dl_info File;
        if (dladdr(reinterpret_cast<void *>(Register), &File))
            Name = File.dli_fname;
        if (!bridge::acceptsHost(Name))
            return;
        ApiVersion = LLVM_PLUGIN_API_VERSION;
#if LLVM_VERSION_MAJOR >= 22
        WriteCode = nullptr;
#endif
    }
};
static_assert(sizeof(OwnPluginInfo) == sizeof(llvm::PassPluginLibraryInfo));

[[gnu::visibility("default")]] OwnPluginInfo describePlugin(Registration) asm("sp_describe_plugin");

OwnPluginInfo describePlugin(Registration Register)
{
    return OwnPluginInfo(Register);
}
