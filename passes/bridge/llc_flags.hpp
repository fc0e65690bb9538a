// What the flags of `llc` ask of the steps that take the place of its code generation.
#pragma once

#include "bridge/plugin.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/IR/Module.h>

namespace bridge
{

/// In any other host it asks for nothing.
class LlcFlags
{
public:
    /// The IR goes to `Out` at the place where the flags stop.
    LlcFlags(const plugin &, llvm::raw_ostream &Out);

    bool startsLate() const;
    bool stopsEarly() const;
    static bool forbidsOptimizing();
    static bool verifiesSteps();

    /// Tells whether the step is to run; if so, `leave` must follow it.
    bool enter(const pass_row &, llvm::Module &);
    void leave(const pass_row &, llvm::Module &);

    /// Prints what `-debug-pass` asks for, and raises an error for a flag that has had no effect.
    void finish(llvm::LLVMContext &, bool HasSteppedAside) const;

private:
    struct Limit {
        llvm::StringRef Flag, Step;
        bool IsOurs, IsMet;
    };
    bool meets(Limit &, const pass_row &) const;
    void stopAt(Limit &, const pass_row &, llvm::Module &);
    std::string idleFlag() const;

    const plugin &Plugin;
    llvm::raw_ostream &Out;
    Limit StartBefore, StartAfter, StopBefore, StopAfter;
    llvm::SmallVector<llvm::StringRef> Ran;
};

/// The pass that a flag such as `-stop-after` names in `llc`, or "".
llvm::StringRef passNamedBy(llvm::StringRef Flag);

} // namespace bridge
