// LLVM 21 offers code generation to no plugin, so there a plugin puts itself in the target's place.
#pragma once

#include "bridge/host.hpp"

namespace bridge
{

/// Makes the plugin write the code for the triples that it owns. Does nothing on newer hosts.
void takeOverCodeGeneration(const plugin &, const PluginHooks &);

} // namespace bridge
