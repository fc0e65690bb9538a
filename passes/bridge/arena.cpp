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

char *arena_copy_text(arena *Arena, const char *Bytes, size_t Size)
{
    auto *Copy = static_cast<char *>(arena_allocate(Arena, Size + 1));
    std::copy_n(Bytes, Size, Copy);
    return Copy;
}

void *heap_allocate(size_t Size)
{
    return llvm::safe_calloc(Size, 1);
}
