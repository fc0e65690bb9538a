// The host's command line, as far as it has been read.
#pragma once

#include <llvm/Support/CommandLine.h>

namespace bridge
{

/// Null if the host has no such option.
llvm::cl::Option *optionNamed(llvm::StringRef Name);

bool isGiven(llvm::StringRef Name);
bool isLlc();

/// Acts as `-load-pass-plugin` for the library that holds the address, if the host has that flag.
void loadAsPassPlugin(const void *Address);

} // namespace bridge
