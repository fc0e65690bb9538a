#include "bridge/llc_flags.hpp"
#include "bridge/options.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/PrintPasses.h>
#include <llvm/PassRegistry.h>

using namespace llvm;
using bridge::LlcFlags;

static StringRef valueOf(StringRef Flag)
{
    if (!bridge::isLlc() || !bridge::isGiven(Flag))
        return "";
    return static_cast<cl::opt<std::string> *>(bridge::optionNamed(Flag))->getValue();
}

StringRef bridge::passNamedBy(StringRef Flag)
{
    return valueOf(Flag).split(',').first;
}

// A name that LLVM's back end has too is that one's.
static bool isStep(const plugin &Plugin, StringRef Name)
{
    return !PassRegistry::getPassRegistry()->getPassInfo(Name) &&
           any_of(ArrayRef(Plugin.passes, Plugin.pass_count), [&](const pass_row &Row) {
               return Name == Row.name && Row.flags & (LOWERING | FINISHING | REPEATED | RESHAPING);
           });
}

LlcFlags::LlcFlags(const plugin &Plugin, raw_ostream &Out) : Plugin(Plugin), Out(Out)
{
    const auto Read = [&](StringRef Flag) {
        StringRef Step = valueOf(Flag);
        Step.consume_back(",0"); // No step runs twice, so there is no other instance.
        return Limit{Flag, Step, Plugin.lowering_pass && isStep(Plugin, Step), false};
    };
    StartBefore = Read("start-before");
    StartAfter = Read("start-after");
    StopBefore = Read("stop-before");
    StopAfter = Read("stop-after");
}

bool LlcFlags::startsLate() const
{
    return StartBefore.IsOurs || StartAfter.IsOurs;
}

bool LlcFlags::stopsEarly() const
{
    return StopBefore.IsOurs || StopAfter.IsOurs;
}

bool LlcFlags::forbidsOptimizing()
{
    return isLlc() && isGiven("O") && *static_cast<cl::opt<char> *>(optionNamed("O")) == '0';
}

// The IR is all the machine code that there is.
bool LlcFlags::verifiesSteps()
{
    using Choice = cl::opt<cl::boolOrDefault>;
    return isLlc() && isGiven("verify-machineinstrs") &&
           *static_cast<Choice *>(optionNamed("verify-machineinstrs")) == cl::BOU_TRUE;
}

bool LlcFlags::meets(Limit &Place, const pass_row &Row) const
{
    const bool IsHere =
        Place.IsOurs && Place.Step == Row.name && !StopBefore.IsMet && !StopAfter.IsMet;
    Place.IsMet |= IsHere;
    return IsHere;
}

void LlcFlags::stopAt(Limit &Place, const pass_row &Row, Module &M)
{
    if (meets(Place, Row))
        M.print(Out, nullptr);
}

bool LlcFlags::enter(const pass_row &Row, Module &M)
{
    meets(StartBefore, Row);
    const bool HasStarted = !startsLate() || StartBefore.IsMet || StartAfter.IsMet;
    meets(StartAfter, Row);
    stopAt(StopBefore, Row, M);
    if (!HasStarted)
        stopAt(StopAfter, Row, M);
    return HasStarted && !StopBefore.IsMet && !StopAfter.IsMet;
}

void LlcFlags::leave(const pass_row &Row, Module &M)
{
    Ran.push_back(Row.name);
    stopAt(StopAfter, Row, M);
}

std::string LlcFlags::idleFlag() const
{
    for (const Limit &Place : {StartBefore, StartAfter, StopBefore, StopAfter})
        if (!Place.Step.empty() && !Place.IsMet)
            return (Place.Flag + "=" + Place.Step).str();
    for (const auto &[Flag, Names] : {std::pair("print-before=", printBeforePasses()),
                                      std::pair("print-after=", printAfterPasses())})
        for (const std::string &Name : Names)
            if (!is_contained(Ran, Name))
                return Flag + Name;
    for (const char *Flag : {"run-pass", "passes", "print-after-isel"})
        if (isGiven(Flag))
            return Flag;
    return "";
}

void LlcFlags::finish(LLVMContext &Context, bool HasSteppedAside) const
{
    if (!isLlc() || host_has_errors(wrap(&Context)))
        return;
    if (legacy::debugPassSpecified() && !Ran.empty())
        errs() << "Pass Arguments:  -" << join(Ran, " -") << "\n  ModulePass Manager\n    "
               << join(Ran, "\n    ") << '\n';
    if (const std::string Flag = idleFlag(); !HasSteppedAside && !Flag.empty())
        Context.emitError("-" + Flag + " matches nothing that " + Plugin.name +
                          " runs here; -debug-pass=Structure lists the steps, and other -start or "
                          "-stop flags may skip some");
}
