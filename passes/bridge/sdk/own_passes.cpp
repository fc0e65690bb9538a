// Makes a user's passes known to LLVM. Unlike those of entry.cpp, they are not known at compile
// time.
#include "bridge/sdk/own_passes.h"

#include "bridge/backports.hpp"
#include "bridge/weak.hpp"

#include <llvm/IR/StructuralHash.h>
#include <llvm/Passes/PassBuilder.h>

using namespace llvm;

namespace
{

// LLVM asks an ordinary pass's type for its name. The interface behind those asks the object.
struct OwnPass final : detail::PassConcept<Module, ModuleAnalysisManager> {
    own_request Request;
    std::string Parameters;
    own_runner *Run;

    OwnPass(const own_request &Request, StringRef Parameters, own_runner *Run)
        : Request(Request), Parameters(Parameters), Run(Run)
    {
    }
    StringRef name() const override
    {
        return Request.info->name;
    }
    bool isRequired() const override
    {
        return true;
    }
    void printPipeline(raw_ostream &Out, function_ref<StringRef(StringRef)>) override
    {
        Out << name();
        if (!Parameters.empty())
            Out << '<' << Parameters << '>';
    }
    PreservedAnalyses run(Module &M, ModuleAnalysisManager &Analyses) override
    {
        const bool Adopted = bridge::adoptBackports(M);
        Request.parameters = Parameters.c_str();
        Request.analyses = &Analyses;
        Run(&Request, wrap(&M));
        return Request.info->flags & SP_READS_ONLY && !Adopted ? PreservedAnalyses::all()
                                                               : PreservedAnalyses::none();
    }
};

// Only a manager can take such an object, and it hands its passes on to one that it is added to.
struct Carrier : ModulePassManager {
    Carrier(const own_request &Request, StringRef Parameters, own_runner *Run)
    {
        Passes.push_back(std::make_unique<OwnPass>(Request, Parameters, Run));
    }
};

PassBuilder &asBuilder(void *Builder)
{
    return *static_cast<PassBuilder *>(Builder);
}

// A PassBuilder can only be asked for names, so each pass also answers to one that is its alone.
std::string privateName(const sp_pass_info *Info)
{
    return "sp-pass-at-" + std::to_string(reinterpret_cast<uintptr_t>(Info));
}

} // namespace

bool own_name_is_taken(void *Builder, const char *Name)
{
    ModulePassManager Passes;
    return !errorToBool(asBuilder(Builder).parsePassPipeline(Passes, Name));
}

bool own_is_registered(void *Builder, const sp_pass_info *Info)
{
    return own_name_is_taken(Builder, privateName(Info).c_str());
}

void own_register(void *Builder, const sp_pass_info *Info, own_runner *Run)
{
    const auto Add = [=](ModulePassManager &Passes, StringRef Parameters, bool IsAutomatic) {
        Passes.addPass<ModulePassManager>(
            Carrier({Info, nullptr, IsAutomatic, Builder, nullptr}, Parameters, Run));
    };
    if (auto *Callbacks = asBuilder(Builder).getPassInstrumentationCallbacks())
        Callbacks->addClassToPassName(Info->name, Info->name);
    asBuilder(Builder).registerPipelineParsingCallback(
        [=](StringRef Text, ModulePassManager &Passes,
            ArrayRef<PassBuilder::PipelineElement> Inner) {
            if (Text == privateName(Info))
                return true;
            const bool Matches =
                Inner.empty() && Text.consume_front(Info->name) &&
                (Text.empty() || (Text.consume_front("<") && Text.consume_back(">")));
            if (Matches)
                Add(Passes, Text, false);
            return Matches;
        });
    if (Info->flags & SP_AUTOMATIC)
        asBuilder(Builder).registerOptimizerLastEPCallback(
            [=](ModulePassManager &Passes, OptimizationLevel, ThinOrFullLTOPhase) {
                Add(Passes, "", true);
            });
}

void own_refuse(void *Builder, const char *Message)
{
    auto *Callbacks = asBuilder(Builder).getPassInstrumentationCallbacks();
    if (!Callbacks) {
        errs() << "error: " << Message << '\n';
        return;
    }
    Callbacks->registerBeforeNonSkippedPassCallback(
        [Text = std::string(Message)](StringRef, Any Unit) mutable {
            const Module **M = any_cast<const Module *>(&Unit);
            if (M && !Text.empty())
                (*M)->getContext().emitError(std::exchange(Text, ""));
        });
}

bool own_run_passes(const own_request *Request, LLVMModuleRef Wrapped, const char *Pipeline)
{
    Module &M = *unwrap(Wrapped);
    auto &Analyses = *static_cast<ModuleAnalysisManager *>(Request->analyses);
    ModulePassManager Passes;
    if (errorToBool(asBuilder(Request->pass_builder).parsePassPipeline(Passes, Pipeline)))
        return false;
    // C code changes the module, or disposes of it, without telling the manager.
    Analyses.clear(M, M.getName());
    Passes.run(M, Analyses);
    Analyses.clear(M, M.getName());
    return true;
}

uint64_t own_fingerprint(LLVMModuleRef M)
{
    return StructuralHash(*unwrap(M), /*DetailedHash=*/true);
}
