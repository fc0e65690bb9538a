// `opt` takes such flags to the legacy pass manager, where it refuses `-load-pass-plugin`, and
// refuses them under the new one. So as they are read they are moved into `-passes`. All state is
// in the host's options, which lets any number of plugins take part.
#include "bridge/pass_flags.hpp"
#include "bridge/options.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/CodeGen/CommandFlags.h>
#include <llvm/CodeGen/TargetPassConfig.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/LegacyPassNameParser.h>
#include <llvm/IR/Module.h>
#include <llvm/PassInfo.h>
#include <llvm/PassRegistry.h>
#include <llvm/Target/TargetMachine.h>

using namespace llvm;

namespace
{

using FlagList = cl::list<const PassInfo *, bool, PassNameParser>;

constexpr StringLiteral LegacyOpening = "legacy<";

// Each pass's flag is a name of this one option.
FlagList *flagList()
{
    return bridge::optionNamed("bugpoint-enable-legacy-pm")
               ? static_cast<FlagList *>(bridge::optionNamed("scalarizer"))
               : nullptr;
}

bool isStock(const PassInfo *Info)
{
    return PassRegistry::getPassRegistry()->getPassInfo(Info->getTypeInfo()) == Info;
}

// Stock passes that stand together share a manager, and so their analyses.
void appendPass(std::string &Pipeline, const PassInfo *Info)
{
    const std::string Name = Info->getPassArgument().str();
    const StringRef Last = StringRef(Pipeline).substr(Pipeline.rfind(',') + 1);
    if (isStock(Info) && Last.starts_with(LegacyOpening))
        Pipeline.insert(Pipeline.size() - 1, ";" + Name);
    else
        Pipeline += (Pipeline.empty() ? "" : ",") +
                    (isStock(Info) ? LegacyOpening.str() + Name + ">" : Name);
}

// A flag that is left in the list beside the user's own `-passes` gets the error of `opt`.
void moveFlagsToPipeline(const PassInfo *Latest)
{
    FlagList &Flags = *flagList();
    auto &Passes = *static_cast<cl::opt<std::string> *>(bridge::optionNamed("passes"));
    const bool IsUsers = Passes.getPosition() != 0;
    if (IsUsers || (isStock(Latest) && !bridge::isGiven("load-pass-plugin")))
        return;
    std::string Pipeline = Passes;
    for (const PassInfo *Info : Flags) {
        bridge::loadAsPassPlugin(isStock(Info) ? &LegacyOpening : Info->getTypeInfo());
        appendPass(Pipeline, Info);
    }
    Flags.clear();
    Passes.setCallback([](const std::string &) {});
    Passes.addOccurrence(/*pos=*/0, Passes.ArgStr, Pipeline);
    Passes.setCallback([Latest](const std::string &) { flagList()->push_back(Latest); });
}

struct LegacyPasses : PassInfoMixin<LegacyPasses> {
    SmallVector<const PassInfo *> Infos;

    static StringRef name()
    {
        return "legacy";
    }
    static bool isRequired()
    {
        return true;
    }
    PreservedAnalyses run(Module &M, ModuleAnalysisManager &) const
    {
        const std::unique_ptr<TargetMachine> Machine =
            expectedToOptional(codegen::createTargetMachineForTriple(M.getTargetTriple().str()))
                .value_or(nullptr);
        legacy::PassManager Passes;
        Passes.add(new TargetLibraryInfoWrapperPass(M.getTargetTriple()));
        Passes.add(createTargetTransformInfoWrapperPass(Machine ? Machine->getTargetIRAnalysis()
                                                                : TargetIRAnalysis()));
        if (Pass *Config = Machine ? Machine->createPassConfig(Passes) : nullptr)
            Passes.add(Config);
        for (const PassInfo *Info : Infos)
            Passes.add(Info->createPass());
        return Passes.run(M) ? PreservedAnalyses::none() : PreservedAnalyses::all();
    }
    void printPipeline(raw_ostream &Out, function_ref<StringRef(StringRef)>) const
    {
        Out << LegacyOpening;
        interleave(Infos, Out, [&](const PassInfo *Info) { Out << Info->getPassArgument(); }, ";");
        Out << '>';
    }
};

} // namespace

void bridge::addPassFlags(const plugin &Plugin)
{
    FlagList *Flags = flagList();
    if (!Flags)
        return;
    for (const pass_row &Row : ArrayRef(Plugin.passes, Plugin.pass_count)) {
        // The host keeps these for as long as it runs.
        const auto *Name =
            new std::string((optionNamed(Row.name) ? "sp-" : "") + StringRef(Row.name).str());
        const auto *Info = new PassInfo(Plugin.name, *Name, &Row, nullptr, false, false);
        if (!optionNamed(*Name))
            Flags->getParser().addLiteralOption(*Name, Info, Plugin.name);
    }
    Flags->setCallback(moveFlagsToPipeline);
}

bool bridge::parseLegacyPasses(StringRef Text, ModulePassManager &Passes)
{
    if (!flagList() || !Text.consume_front(LegacyOpening) || !Text.consume_back(">"))
        return false;
    LegacyPasses Group;
    for (const StringRef Name : split(Text, ';')) {
        const PassInfo *Info = PassRegistry::getPassRegistry()->getPassInfo(Name);
        if (!Info || !Info->getNormalCtor())
            return false;
        Group.Infos.push_back(Info);
    }
    Passes.addPass(std::move(Group));
    return true;
}
