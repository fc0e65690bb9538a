// A pass of ours reads the whole module, so it takes the passes before it under its wing. At the
// first function it runs them on all functions and then itself, once. The passes after it follow
// as usual, and each function meets each pass once and in order.
#include "bridge/in_functions.hpp"

#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace
{

struct Sweep {
    FunctionPassManager Earlier;
    ModulePassManager Passes;
    PassInstrumentationCallbacks *Callbacks;
    void (*RegisterAnalyses)(ModuleAnalysisManager &);
    SmallPtrSet<const Function *, 8> Swept;

    // The instrumentation passes over what is named so, and sees the passes inside.
    static StringRef name()
    {
        return "FunctionToModulePassAdaptor";
    }
    static bool isRequired()
    {
        return true;
    }
    void sweep(Module &M, FunctionAnalysisManager &Analyses)
    {
        for (Function &F : M)
            if (!F.isDeclaration())
                Earlier.run(F, Analyses);
        for (Function &F : M)
            Analyses.invalidate(F, PreservedAnalyses::none());
        // The host's analyses of the module are out of reach, and out of date.
        bridge::Managers Own(nullptr, Callbacks);
        RegisterAnalyses(Own.Modules);
        Passes.run(M, Own.Modules);
        for (Function &F : M) {
            Analyses.invalidate(F, PreservedAnalyses::none());
            if (!F.isDeclaration())
                Swept.insert(&F);
        }
    }
    PreservedAnalyses run(Function &F, FunctionAnalysisManager &Analyses)
    {
        if (!Swept.contains(&F))
            sweep(*F.getParent(), Analyses);
        Swept.erase(&F);
        // An error deletes all bodies, but the host may go on with this one.
        if (F.isDeclaration())
            new UnreachableInst(F.getContext(), BasicBlock::Create(F.getContext(), "", &F));
        return PreservedAnalyses::none();
    }
    void printPipeline(raw_ostream &Out, function_ref<StringRef(StringRef)> NameOf)
    {
        Earlier.printPipeline(Out, NameOf);
        Passes.printPipeline(Out << (Earlier.isEmpty() ? "" : ","), NameOf);
    }
};

} // namespace

void bridge::addAmongFunctionPasses(FunctionPassManager &Passes, ModulePassManager ModulePasses,
                                    PassInstrumentationCallbacks *Callbacks,
                                    void (*RegisterAnalyses)(ModuleAnalysisManager &))
{
    Sweep Pass{std::exchange(Passes, FunctionPassManager()),
               std::move(ModulePasses),
               Callbacks,
               RegisterAnalyses,
               {}};
    Passes.addPass(std::move(Pass));
}
