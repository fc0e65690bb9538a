// Lets a pass of ours stand among function passes, as in `function(scalarizer,dxil-legalize,dce)`.
#pragma once

#include "bridge/host.hpp"

namespace bridge
{

/// `ModulePasses` must neither add nor delete a function that has a body.
void addAmongFunctionPasses(llvm::FunctionPassManager &, llvm::ModulePassManager ModulePasses,
                            llvm::PassInstrumentationCallbacks *,
                            void (*RegisterAnalyses)(llvm::ModuleAnalysisManager &));

} // namespace bridge
