#include "bridge/dxil_target.h"
#include "bridge/weak.hpp"

#include <llvm/Analysis/TargetTransformInfoImpl.h>
#include <llvm/CodeGen/TargetPassConfig.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/MCRegisterInfo.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Target/TargetLoweringObjectFile.h>
#include <llvm/Target/TargetMachine.h>

using namespace llvm;

namespace
{

// A target's constructor is a bare function, so what it needs is kept here. It is set once.
lanes_query &operandsWithLanes()
{
    static lanes_query Query;
    return Query;
}

unsigned operandsWithLanes(Intrinsic::ID Id)
{
    return operandsWithLanes()(Intrinsic::getBaseName(Id).str().c_str());
}

struct CostModel : TargetTransformInfoImplCRTPBase<CostModel> {
    explicit CostModel(const DataLayout &Layout) : TargetTransformInfoImplCRTPBase(Layout)
    {
    }
    // Without vector registers nothing is vectorized, and no load is widened.
    unsigned getNumberOfRegisters(unsigned Class) const override
    {
        return Class == getRegisterClassForType(/*Vector=*/true, nullptr) ? 0 : 64;
    }
    bool hasBranchDivergence(const Function *) const override
    {
        return true;
    }
    // These three let the stock scalarizer split the target's intrinsics.
    bool isTargetIntrinsicTriviallyScalarizable(Intrinsic::ID Id) const override
    {
        return operandsWithLanes(Id);
    }
    bool isTargetIntrinsicWithScalarOpAtArg(Intrinsic::ID Id, unsigned Operand) const override
    {
        return !(operandsWithLanes(Id) >> Operand & 1);
    }
    bool isTargetIntrinsicWithOverloadTypeAtArg(Intrinsic::ID Id, int Operand) const override
    {
        SmallVector<Intrinsic::IITDescriptor> Types;
        Intrinsic::getIntrinsicInfoTableEntries(Id, Types);
        const bool ResultFollows = Types[0].Kind == Intrinsic::IITDescriptor::SameVecWidthArgument;
        return Operand == (ResultFollows ? 0 : -1);
    }
    // A table is indexed memory, which costs a shader more than the selects that it replaces.
    bool shouldBuildLookupTables() const override
    {
        return false;
    }
};

// The host sets up an object file before it offers code generation to the plugin.
struct NoSections : TargetLoweringObjectFile {
    MCSection *SelectSectionForGlobal(const GlobalObject *, SectionKind,
                                      const TargetMachine &) const override
    {
        return nullptr;
    }
    MCSection *getExplicitSectionGlobal(const GlobalObject *, SectionKind,
                                        const TargetMachine &) const override
    {
        return nullptr;
    }
};

std::string layoutFor([[maybe_unused]] const Triple &TT)
{
#if LLVM_VERSION_MAJOR >= 22
    return TT.computeDataLayout();
#else
    // LLVM 22's, in which a vector of three lanes takes the room of three, as it does in DXIL.
    return "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"
           "-v48:16:16-v96:32:32-v192:64:64";
#endif
}

struct Machine : TargetMachine {
    mutable NoSections Sections;

    Machine(const Target &T, const Triple &TT, StringRef CPU, StringRef Features,
            const TargetOptions &Options, std::optional<Reloc::Model>,
            std::optional<CodeModel::Model>, CodeGenOptLevel, bool)
        : TargetMachine(T, layoutFor(TT), TT, CPU, Features, Options)
    {
        AsmInfo = std::make_unique<MCAsmInfo>();
        MRI = std::make_unique<MCRegisterInfo>();
        MII = std::make_unique<MCInstrInfo>();
        STI.reset(new MCSubtargetInfo(TT, "", "", "", {}, {}, {}, nullptr, nullptr, nullptr,
                                      nullptr, nullptr, nullptr));
    }
    TargetTransformInfo getTargetTransformInfo(const Function &F) const override
    {
        return TargetTransformInfo(std::make_unique<CostModel>(F.getDataLayout()));
    }
    // `opt` wants one for its legacy pass manager.
    TargetPassConfig *createPassConfig(PassManagerBase &Passes) override
    {
        return new TargetPassConfig(*this, Passes);
    }
    TargetLoweringObjectFile *getObjFileLowering() const override
    {
        return &Sections;
    }
};

constexpr char Description[] = "DXIL, by shader-passes";

const Target *registered()
{
    std::string Ignored;
    return TargetRegistry::lookupTarget(Triple("dxil"), Ignored);
}

bool registerUnlessPresent(lanes_query Query)
{
    static Target Ours;
    if (registered())
        return false;
    operandsWithLanes() = Query;
    const RegisterTarget<Triple::dxil> Name(Ours, "dxil", Description, "DirectX");
    const RegisterTargetMachine<Machine> Constructor(Ours);
    return true;
}

} // namespace

void dxil_target_register(lanes_query Query)
{
    [[maybe_unused]] static const bool Once = registerUnlessPresent(Query);
}

bool dxil_target_is_ours()
{
    return !registered() || StringRef(registered()->getShortDescription()) == Description;
}
