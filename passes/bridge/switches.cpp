#include "bridge/switches.h"
#include "bridge/options.hpp"

using namespace llvm;

void switch_add(const char *Name, const char *Description)
{
    // The host's registry owns it from here on.
    if (!bridge::optionNamed(Name))
        new cl::opt<bool>(StringRef(Name), cl::desc(Description));
}

bool switch_is_on(const char *Name)
{
    return bridge::isGiven(Name) && *static_cast<cl::opt<bool> *>(bridge::optionNamed(Name));
}
