// The one symbol that a plugin exports. Compiled once for each, like entry.cpp.
#include "bridge/back_end.h"
#include "bridge/code_hook.hpp"
#include "bridge/host_version.hpp"
#include "bridge/pass_flags.hpp"

#include <llvm/Config/llvm-config.h>
#include <llvm/Support/Path.h>
#if LLVM_VERSION_MAJOR >= 22
#include <llvm/Plugins/PassPlugin.h>
#else
#include <llvm/Passes/PassPlugin.h>
#endif

#include <dlfcn.h>

using namespace llvm;

extern "C" const plugin PLUGIN;

namespace
{

// It is a library of its own because it needs clang's symbols, which `opt` and `llc` lack.
void loadClangPlugin()
{
    Dl_info Self;
    if (!dlsym(RTLD_DEFAULT, "_ZTVN5clang15PluginASTActionE") || !dladdr(&PLUGIN, &Self))
        return;
    dlopen((sys::path::parent_path(Self.dli_fname) + "/HLSLFrontEnd.so").str().c_str(), RTLD_NOW);
}

// The host's options hold callbacks of ours, and outlive its list of libraries.
void stayLoaded()
{
    Dl_info Self;
    if (dladdr(&PLUGIN, &Self))
        dlopen(Self.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

std::optional<bridge::PluginHooks> load()
{
    if (!bridge::acceptsHost(PLUGIN.name))
        return std::nullopt;
    stayLoaded();
    loadClangPlugin();
    // The passes write LLVM 22's intrinsics, which an older back end lacks.
    if (PLUGIN.emitter_option && LLVM_VERSION_MAJOR >= 22)
        back_end_add_option(PLUGIN.emitter_option);
    const bridge::PluginHooks Hooks = bridge::LOAD_PLUGIN();
    bridge::takeOverCodeGeneration(PLUGIN, Hooks);
    bridge::addPassFlags(PLUGIN);
    return Hooks;
}

const std::optional<bridge::PluginHooks> &loadOnce()
{
    static const std::optional<bridge::PluginHooks> Hooks = load();
    return Hooks;
}

// `-load` asks a plugin for nothing, and LLVM 21's `clang` only after it has chosen the target.
[[maybe_unused]] const bool IsLoadedEarly = loadOnce().has_value();

} // namespace

/// `PassPluginLibraryInfo`, which grew in LLVM 22, so that an older host has no room for its end.
/// It cannot be copied, and so is built in the host's memory, where a refusal leaves the end alone.
struct [[gnu::visibility("default")]] PluginInfo {
    uint32_t ApiVersion = 0; // No host accepts this one.
    const char *Name = PLUGIN.name;
    const char *Version = PROJECT_VERSION;
    decltype(bridge::PluginHooks::RegisterCallbacks) RegisterCallbacks = nullptr;
#if LLVM_VERSION_MAJOR >= 22
    decltype(bridge::PluginHooks::WriteCode) WriteCode;
#endif

    PluginInfo(const PluginInfo &) = delete;
    explicit PluginInfo(const std::optional<bridge::PluginHooks> &Hooks)
    {
        if (!Hooks)
            return;
        ApiVersion = LLVM_PLUGIN_API_VERSION;
        RegisterCallbacks = Hooks->RegisterCallbacks;
#if LLVM_VERSION_MAJOR >= 22
        WriteCode = Hooks->WriteCodeOrStepAside;
#endif
    }
};
static_assert(sizeof(PluginInfo) == sizeof(PassPluginLibraryInfo));

[[gnu::visibility("default")]] PluginInfo pluginInfo() asm("llvmGetPassPluginInfo");

PluginInfo pluginInfo()
{
    return PluginInfo(loadOnce());
}
