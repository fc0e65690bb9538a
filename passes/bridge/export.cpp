// The one symbol that a plugin exports. Compiled once for each, like entry.cpp.
#include "bridge/host.hpp"

#include <llvm/Plugins/PassPlugin.h>
#include <llvm/Support/Path.h>

#include <dlfcn.h>

using namespace llvm;

extern "C" const plugin PLUGIN;

// It is a library of its own because it needs clang's symbols, which `opt` and `llc` lack.
static void loadClangPlugin()
{
    Dl_info Self;
    if (!dlsym(RTLD_DEFAULT, "_ZTVN5clang15PluginASTActionE") || !dladdr(&PLUGIN, &Self))
        return;
    dlopen((sys::path::parent_path(Self.dli_fname) + "/HLSLFacts.so").str().c_str(), RTLD_NOW);
}

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo llvmGetPassPluginInfo()
{
    loadClangPlugin();
    const bridge::PluginHooks Hooks = bridge::LOAD_PLUGIN();
    return {LLVM_PLUGIN_API_VERSION, PLUGIN.name, PROJECT_VERSION, Hooks.RegisterCallbacks,
            Hooks.WriteCode};
}
