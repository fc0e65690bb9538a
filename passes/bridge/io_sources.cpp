// What the front end reads with. Apart from io.cpp, so that the pass plugins do not link it: it
// names data of LLVM's, and a host of another version could not load them to hear why not.
#include "bridge/io.h"

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

using namespace llvm;

static const char *keep(arena *Arena, StringRef Text)
{
    return arena_copy_text(Arena, Text.data(), Text.size());
}

const char *io_read_file(arena *Arena, const char *Path, bool TakesStandardInput, size_t *Size,
                         const char **Problem)
{
    auto File =
        TakesStandardInput ? MemoryBuffer::getFileOrSTDIN(Path) : MemoryBuffer::getFile(Path);
    if (File) {
        *Size = (*File)->getBufferSize();
        return keep(Arena, (*File)->getBuffer());
    }
    const std::error_code Error = File.getError();
    if (TakesStandardInput ||
        (Error != std::errc::no_such_file_or_directory && Error != std::errc::not_a_directory &&
         Error != std::errc::is_a_directory))
        *Problem = keep(Arena, Error.message());
    return nullptr;
}

const char *io_plain_path(arena *Arena, const char *Path, bool OnDisk)
{
    SmallString<256> Plain;
    if (OnDisk)
        return sys::fs::real_path(Path, Plain) ? Path : keep(Arena, Plain);
    Plain = Path;
    sys::path::remove_dots(Plain, /*remove_dot_dot=*/true);
    return keep(Arena, Plain);
}

bool io_read_real(const char *Text, bool IsSingle, double *Out)
{
    APFloat Value(IsSingle ? APFloat::IEEEsingle() : APFloat::IEEEdouble());
    if (errorToBool(Value.convertFromString(Text, APFloat::rmNearestTiesToEven).takeError()))
        return false;
    *Out = Value.convertToDouble();
    return true;
}
