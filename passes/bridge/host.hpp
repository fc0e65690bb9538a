// The C++ side of `struct host`.
#pragma once

#include "bridge/plugin.h"

#include <llvm/IR/PassManager.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/CodeGen.h>

namespace bridge
{

class LlcFlags;

/// A pass builder with all four analysis managers, independent of the host's.
struct Managers {
    explicit Managers(llvm::TargetMachine *Machine = nullptr,
                      llvm::PassInstrumentationCallbacks *Callbacks = nullptr);
    void clear();

    llvm::PassBuilder Builder;
    llvm::LoopAnalysisManager Loops;
    llvm::FunctionAnalysisManager Functions;
    llvm::CGSCCAnalysisManager CallGraphs;
    llvm::ModuleAnalysisManager Modules;
};

/// What the code that knows no particular plugin needs from the types made for one.
struct PluginTypes {
    void (*AddPass)(llvm::ModulePassManager &, const pass_request &, host *Outer);
    void *(*Analysis)(llvm::Module &, llvm::ModuleAnalysisManager &);
};

/// False if the module is not for the plugin, or is left to the host's back end.
using CodeWriter = bool (*)(llvm::Module &, llvm::TargetMachine &, llvm::CodeGenFileType,
                            llvm::raw_pwrite_stream &);

struct PluginHooks {
    void (*RegisterCallbacks)(llvm::PassBuilder &);
    CodeWriter WriteCode;
    CodeWriter WriteCodeOrStepAside;
};

PluginHooks load_dxil_plugin();
PluginHooks load_spirv_plugin();

} // namespace bridge

struct host {
    llvm::Module &Module;
    llvm::ModuleAnalysisManager &Analyses;
    const bridge::PluginTypes &Types;
    host *Outer = nullptr;
    const code_request *Code = nullptr;
    bridge::LlcFlags *Flags = nullptr;
    std::unique_ptr<bridge::Managers> Stock = nullptr;
    bool HasSteppedAside = false;
};
