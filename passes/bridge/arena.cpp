#include "bridge/arena.h"

#include <cstring>
#include <llvm/Support/Allocator.h>

struct arena {
    llvm::BumpPtrAllocator Memory;
};

arena *arena_create()
{
    return new arena;
}

void *arena_allocate(arena *Arena, size_t Size)
{
    return std::memset(Arena->Memory.Allocate(Size, alignof(std::max_align_t)), 0, Size);
}

void arena_dispose(arena *Arena)
{
    delete Arena;
}
