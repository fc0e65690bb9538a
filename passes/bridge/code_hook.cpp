#include "bridge/code_hook.hpp"
#include "bridge/weak.hpp"

#include <llvm/Config/llvm-config.h>

#if LLVM_VERSION_MAJOR >= 22

void bridge::takeOverCodeGeneration(const plugin &, const PluginHooks &)
{
}

#else

#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/CodeGen/MachineModuleInfo.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/MCRegisterInfo.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Target/TargetMachine.h>
#include <map>

using namespace llvm;

namespace
{

struct Takeover {
    const plugin *Plugin;
    bridge::PluginHooks Hooks;
    std::map<StringRef, Target> Originals; // By name, since another plugin may hold a copy too.
};

/// A target's constructor is a bare function, so what it needs is kept here. Each plugin has its
/// own copy, and sets it once, while it is loaded, when a global might not be constructed yet.
Takeover &taken()
{
    static Takeover Taken;
    return Taken;
}

struct WriteCode : ModulePass {
    static inline char ID;
    TargetMachine &Machine;
    CodeGenFileType Type;
    raw_pwrite_stream &Out;

    WriteCode(TargetMachine &Machine, CodeGenFileType Type, raw_pwrite_stream &Out)
        : ModulePass(ID), Machine(Machine), Type(Type), Out(Out)
    {
    }
    StringRef getPassName() const override
    {
        return taken().Plugin->write_code.name;
    }
    bool runOnModule(Module &M) override
    {
        return taken().Hooks.WriteCode(M, Machine, Type, Out);
    }
};

/// The original machine in all but code generation.
struct Proxy : TargetMachine {
    std::unique_ptr<TargetMachine> Original;

    explicit Proxy(TargetMachine *M)
        : TargetMachine(M->getTarget(), M->createDataLayout().getStringRepresentation(),
                        M->getTargetTriple(), M->getTargetCPU(), M->getTargetFeatureString(),
                        M->Options),
          Original(M)
    {
        AsmInfo.reset(M->getMCAsmInfo());
        MRI.reset(M->getMCRegisterInfo());
        MII.reset(M->getMCInstrInfo());
        STI.reset(M->getMCSubtargetInfo());
        setOptLevel(M->getOptLevel());
    }
    ~Proxy() override
    {
        // They were only borrowed.
        std::ignore = std::tuple(AsmInfo.release(), MRI.release(), MII.release(), STI.release());
    }
    const TargetSubtargetInfo *getSubtargetImpl(const Function &F) const override
    {
        return Original->getSubtargetImpl(F);
    }
    TargetTransformInfo getTargetTransformInfo(const Function &F) const override
    {
        return Original->getTargetTransformInfo(F);
    }
    TargetLoweringObjectFile *getObjFileLowering() const override
    {
        return Original->getObjFileLowering();
    }
    TargetPassConfig *createPassConfig(PassManagerBase &Passes) override
    {
        return Original->createPassConfig(Passes);
    }
    void registerPassBuilderCallbacks(PassBuilder &Builder) override
    {
        Original->registerPassBuilderCallbacks(Builder);
    }
    bool addPassesToEmitFile(PassManagerBase &Passes, raw_pwrite_stream &Out, raw_pwrite_stream *,
                             CodeGenFileType Type, bool,
                             MachineModuleInfoWrapperPass *Info) override
    {
        if (Info)
            Passes.add(Info);
        Passes.add(new WriteCode(*Original, Type, Out));
        return false;
    }
};

TargetMachine *createMachine(const Target &T, const Triple &TT, StringRef CPU, StringRef Features,
                             const TargetOptions &Options, std::optional<Reloc::Model> Relocation,
                             std::optional<CodeModel::Model> Model, CodeGenOptLevel Level,
                             bool IsJit)
{
    TargetMachine *Machine =
        taken()
            .Originals.at(T.getName())
            .createTargetMachine(TT, CPU, Features, Options, Relocation, Model, Level, IsJit);
    return Machine && taken().Plugin->owns_triple(TT.str().c_str()) ? new Proxy(Machine) : Machine;
}

} // namespace

void bridge::takeOverCodeGeneration(const plugin &Plugin, const PluginHooks &Hooks)
{
    taken().Plugin = &Plugin;
    taken().Hooks = Hooks;
    for (const char *Name : {"dxil-unknown-shadermodel", "spirv-unknown-vulkan",
                             "spirv32-unknown-vulkan", "spirv64-unknown-vulkan"}) {
        std::string Ignored;
        const Target *Found = TargetRegistry::lookupTarget(Triple(Name), Ignored);
        if (!Found || !Plugin.owns_triple(Name))
            continue;
        taken().Originals.emplace(Found->getName(), *Found);
        TargetRegistry::RegisterTargetMachine(const_cast<Target &>(*Found), createMachine);
    }
}

#endif
