#include "bridge/machine.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/InitializePasses.h>
#include <llvm/PassInfo.h>
#include <llvm/PassRegistry.h>
#include <llvm/Target/TargetMachine.h>

#include <mutex>

using namespace llvm;

namespace
{

struct FilteredPasses : legacy::PassManager {
    const char *const *Skipped;

    explicit FilteredPasses(const char *const *Skipped) : Skipped(Skipped)
    {
    }
    void add(Pass *P) override
    {
        const PassInfo *Info = Pass::lookupPassInfo(P->getPassID());
        for (const char *const *Name = Skipped; Info && *Name; Name++)
            if (Info->getPassArgument() == *Name)
                return delete P;
        legacy::PassManager::add(P);
    }
};

} // namespace

code machine_generate(arena *Arena, LLVMTargetMachineRef MachineRef, LLVMModuleRef M,
                      const char *const *Skipped)
{
    auto *Machine = reinterpret_cast<TargetMachine *>(MachineRef);
    const CodeGenOptLevel Level = Machine->getOptLevel();
    // The SPIR-V back end keeps its analysis of the module in a static variable.
    static std::mutex OneAtATime;
    const std::lock_guard<std::mutex> Lock(OneAtATime);
    SmallString<0> Bytes;
    initializeRegToMemWrapperPassPass(*PassRegistry::getPassRegistry()); // So that it has a name.
    {
        raw_svector_ostream Out(Bytes);
        FilteredPasses Passes(Skipped);
        Machine->setOptLevel(CodeGenOptLevel::None);
        Passes.add(new TargetLibraryInfoWrapperPass(unwrap(M)->getTargetTriple()));
        if (!Machine->addPassesToEmitFile(Passes, Out, nullptr, CodeGenFileType::ObjectFile))
            Passes.run(*unwrap(M));
        Machine->setOptLevel(Level);
    }
    auto *Kept = static_cast<char *>(arena_allocate(Arena, Bytes.size()));
    copy(Bytes, Kept);
    return {Kept, Bytes.size()};
}
