#include "bridge/arena.h"

#include <cstring>
#include <llvm/Support/Allocator.h>
#include <memory>
#include <vector>

#ifdef SEPARATE_BLOCKS
// A sanitizer sees an overrun only at the end of a block of the heap.
struct Allocator {
    std::vector<std::unique_ptr<char[]>> Blocks;

    void *Allocate(size_t Size, size_t)
    {
        return Blocks.emplace_back(new char[Size]).get();
    }
};
#else
using Allocator = llvm::BumpPtrAllocator;
#endif

struct arena {
    Allocator Memory;
    std::vector<std::unique_ptr<void, void (*)(void *)>> LargeBlocks;
};

arena *arena_create()
{
    return new arena;
}

void *arena_allocate(arena *Arena, size_t Size)
{
    // A large block is often a list's spare room, and `calloc` leaves its pages untouched.
    if (Size >= 1 << 16)
        return Arena->LargeBlocks.emplace_back(llvm::safe_calloc(Size, 1), std::free).get();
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
