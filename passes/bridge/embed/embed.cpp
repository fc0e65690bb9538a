#include "bridge/embed/embed.h"
#include "bridge/host.hpp"

#include <llvm-c/Target.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Target/TargetMachine.h>

using namespace llvm;

namespace
{

/// Takes a context's diagnostics for as long as it lives.
class Errors
{
    struct Handler : DiagnosticHandler {
        std::string Text;

        bool handleDiagnostics(const DiagnosticInfo &Info) override
        {
            raw_string_ostream Out(Text);
            DiagnosticPrinterRawOStream Printer(Out);
            if (Info.getSeverity() == DS_Error)
                Info.print(Printer << (Text.empty() ? "" : "\n"));
            return true;
        }
    };

    LLVMContext &Context;
    std::unique_ptr<DiagnosticHandler> Saved;

public:
    explicit Errors(LLVMContext &Context) : Context(Context), Saved(Context.getDiagnosticHandler())
    {
        Context.setDiagnosticHandler(std::make_unique<Handler>());
    }

    ~Errors()
    {
        Context.setDiagnosticHandler(std::move(Saved));
    }

    const char *text(arena *Arena) const
    {
        std::string Text = static_cast<const Handler *>(Context.getDiagHandlerPtr())->Text;
        // The passes expect their host to put this word before the first line only.
        for (size_t At; (At = Text.find("\nerror: ")) != std::string::npos;)
            Text.erase(At + 1, strlen("error: "));
        return Text.empty() ? nullptr : arena_copy_text(Arena, Text.data(), Text.size());
    }
};

using Plugins = std::array<bridge::PluginHooks, 2>;

Plugins loadPlugins()
{
    LLVMInitializeSPIRVTargetInfo();
    LLVMInitializeSPIRVTarget();
    LLVMInitializeSPIRVTargetMC();
    return {bridge::load_dxil_plugin(), bridge::load_spirv_plugin()};
}

const Plugins &plugins()
{
    static const Plugins Loaded = loadPlugins();
    return Loaded;
}

// Like `opt`, it gives a module without a data layout its target's.
std::unique_ptr<TargetMachine> machineFor(Module &M)
{
    std::string Ignored;
    plugins();
    const Target *Found = TargetRegistry::lookupTarget(M.getTargetTriple(), Ignored);
    std::unique_ptr<TargetMachine> Machine(
        Found ? Found->createTargetMachine(M.getTargetTriple(), "", "", {}, std::nullopt)
              : nullptr);
    if (Machine && M.getDataLayoutStr().empty())
        M.setDataLayout(Machine->createDataLayout());
    return Machine;
}

} // namespace

const char *embed_run_pipeline(arena *Arena, LLVMModuleRef ModuleRef, const char *Pipeline)
{
    Module &M = *unwrap(ModuleRef);
    const Errors Raised(M.getContext());
    const std::unique_ptr<TargetMachine> Machine = machineFor(M);
    bridge::Managers Managers(Machine.get());
    for (const bridge::PluginHooks &Plugin : plugins())
        Plugin.RegisterCallbacks(Managers.Builder);
    Managers.Builder.registerModuleAnalyses(Managers.Modules); // Now with the plugins' own.

    ModulePassManager Passes;
    if (Error Failure = Managers.Builder.parsePassPipeline(Passes, Pipeline))
        M.getContext().emitError(toString(std::move(Failure)));
    else
        Passes.run(M, Managers.Modules);
    return Raised.text(Arena);
}

const char *embed_generate(arena *Arena, LLVMModuleRef ModuleRef, bool AsText, code *Out)
{
    Module &M = *unwrap(ModuleRef);
    const Errors Raised(M.getContext());
    const std::unique_ptr<TargetMachine> Machine = machineFor(M);
    SmallString<0> Bytes;
    raw_svector_ostream Stream(Bytes);
    const CodeGenFileType Type =
        AsText ? CodeGenFileType::AssemblyFile : CodeGenFileType::ObjectFile;
    if (!Machine || none_of(plugins(), [&](auto &Plugin) {
            return Plugin.WriteCode(M, *Machine, Type, Stream);
        }))
        M.getContext().emitError("the target triple '" + M.getTargetTriple().str() +
                                 "' is neither for DXIL nor for Vulkan");
    *Out = {arena_copy_text(Arena, Bytes.data(), Bytes.size()), Bytes.size()};
    return Raised.text(Arena);
}
