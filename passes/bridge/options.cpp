#include "bridge/options.hpp"

#include <dlfcn.h>

using namespace llvm;

cl::Option *bridge::optionNamed(StringRef Name)
{
    return cl::getRegisteredOptions().lookup(Name);
}

bool bridge::isGiven(StringRef Name)
{
    return optionNamed(Name) && optionNamed(Name)->getNumOccurrences();
}

bool bridge::isLlc()
{
    return optionNamed("run-pass");
}

void bridge::loadAsPassPlugin(const void *Address)
{
    auto *Plugins = static_cast<cl::list<std::string> *>(optionNamed("load-pass-plugin"));
    Dl_info Library;
    if (Plugins && dladdr(Address, &Library) && !is_contained(*Plugins, Library.dli_fname))
        Plugins->addOccurrence(/*pos=*/0, Plugins->ArgStr, Library.dli_fname);
}
