#include "bridge/back_end.h"
#include "bridge/llc_flags.hpp"
#include "bridge/options.hpp"

#include <llvm/CodeGen/TargetPassConfig.h>
#include <llvm/IR/PrintPasses.h>
#include <llvm/PassRegistry.h>

using namespace llvm;
using bridge::isGiven;
using bridge::optionNamed;

namespace
{

enum class Emitter : uint8_t { Direct, BackEnd };

// The back end's passes are the legacy pass manager's; a plugin's own are not.
bool isOfBackEnd(StringRef Pass)
{
    return !Pass.empty() && PassRegistry::getPassRegistry()->getPassInfo(Pass);
}

} // namespace

void back_end_add_option(const char *Name)
{
    // The host's registry owns it from here on. A second copy of the plugin shares it.
    if (!optionNamed(Name))
        new cl::opt<Emitter>(
            StringRef(Name), cl::desc("Who writes the code"), cl::init(Emitter::Direct),
            cl::values(clEnumValN(Emitter::Direct, "direct", "The plugin's own emitter"),
                       clEnumValN(Emitter::BackEnd, "llvm", "LLVM's back end, after legalizing")));
}

bool back_end_is_named(const char *Option)
{
    return optionNamed(Option) &&
           *static_cast<cl::opt<Emitter> *>(optionNamed(Option)) == Emitter::BackEnd;
}

bool back_end_is_watched()
{
    const StringRef Flags[] = {"run-pass", "print-after-isel", "print-after-all",
                               "print-before-all"};
    const StringRef Limits[] = {"start-before", "start-after", "stop-before", "stop-after"};
    return bridge::isLlc() &&
           (any_of(map_range(Limits, bridge::passNamedBy), isOfBackEnd) || any_of(Flags, isGiven) ||
            any_of(printAfterPasses(), isOfBackEnd) || any_of(printBeforePasses(), isOfBackEnd));
}

bool back_end_stops_early()
{
    return isGiven("run-pass") || !TargetPassConfig::willCompleteCodeGenPipeline();
}

bool back_end_has_assertions()
{
    return LLVM_ENABLE_ABI_BREAKING_CHECKS;
}
