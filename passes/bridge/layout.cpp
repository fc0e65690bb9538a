#include "bridge/layout.h"

#include <llvm/IR/DataLayout.h>
#include <llvm/Support/Error.h>

using namespace llvm;

const char *layout_text_problem(arena *Arena, const char *Text)
{
    Expected<DataLayout> Layout = DataLayout::parse(Text);
    if (Layout)
        return nullptr;
    const std::string Message = toString(Layout.takeError());
    return arena_copy_text(Arena, Message.data(), Message.size());
}
