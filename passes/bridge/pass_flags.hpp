// `opt -dxil-op-lower`: a flag for each pass, as the legacy pass manager has.
#pragma once

#include "bridge/host.hpp"

namespace bridge
{

/// Gives `opt` a flag for each of the plugin's passes. Does nothing in any other host.
void addPassFlags(const plugin &);

/// Parses `legacy<a;b>`, which stands in a pipeline for the flags `-a -b` of stock passes.
bool parseLegacyPasses(llvm::StringRef Text, llvm::ModulePassManager &);

} // namespace bridge
