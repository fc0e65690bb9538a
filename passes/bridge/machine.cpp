#include "bridge/machine.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/CodeGen/MachineFunctionPass.h>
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

/// The SPIR-V back end keeps its analysis of the module in a static variable, so it serves one
/// module at a time. It also never forgets the label that it gave to a function's address and a
/// block's number, and would give it to a later module; so it must see no number twice.
struct BackEnd {
    std::mutex OneAtATime;
    int UnusedBlockNumber = 1 << 20; // Above those of a host that runs the back end itself.
};

struct ForEachBlock : MachineFunctionPass {
    static inline char ID;
    std::function<void(MachineBasicBlock &)> Visit;

    explicit ForEachBlock(decltype(Visit) Visit) : MachineFunctionPass(ID), Visit(std::move(Visit))
    {
    }
    void getAnalysisUsage(AnalysisUsage &Usage) const override
    {
        Usage.setPreservesAll();
        MachineFunctionPass::getAnalysisUsage(Usage);
    }
    bool runOnMachineFunction(MachineFunction &MF) override
    {
        for_each(MF, Visit);
        return false;
    }
};

struct FilteredPasses : legacy::PassManager {
    const char *const *Skipped;
    BackEnd &Shared;
    DenseMap<MachineBasicBlock *, int> OwnNumbers; // A function needs them back to free its blocks.

    FilteredPasses(const char *const *Skipped, BackEnd &Shared) : Skipped(Skipped), Shared(Shared)
    {
    }
    void add(Pass *P) override
    {
        const PassInfo *Info = Pass::lookupPassInfo(P->getPassID());
        for (const char *const *Name = Skipped; Info && *Name; Name++)
            if (Info->getPassArgument() == *Name)
                return delete P;
        if (P->getPassName() != "SPIRV Assembly Printer")
            return legacy::PassManager::add(P);
        legacy::PassManager::add(new ForEachBlock([this](MachineBasicBlock &Block) {
            OwnNumbers[&Block] = Block.getNumber();
            Block.setNumber(Shared.UnusedBlockNumber++);
        }));
        legacy::PassManager::add(P);
        legacy::PassManager::add(new ForEachBlock(
            [this](MachineBasicBlock &Block) { Block.setNumber(OwnNumbers.at(&Block)); }));
    }
};

} // namespace

code machine_generate(arena *Arena, LLVMTargetMachineRef MachineRef, LLVMModuleRef M,
                      const char *const *Skipped)
{
    auto *Machine = reinterpret_cast<TargetMachine *>(MachineRef);
    const CodeGenOptLevel Level = Machine->getOptLevel();
    static BackEnd Shared;
    const std::lock_guard<std::mutex> Lock(Shared.OneAtATime);
    SmallString<0> Bytes;
    initializeRegToMemWrapperPassPass(*PassRegistry::getPassRegistry()); // So that it has a name.
    {
        raw_svector_ostream Out(Bytes);
        FilteredPasses Passes(Skipped, Shared);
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
