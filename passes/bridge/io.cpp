#include "bridge/io.h"
#include "bridge/backports.hpp"

#include <llvm/AsmParser/LLParser.h>
#include <llvm/BinaryFormat/Magic.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/SourceMgr.h>

using namespace llvm;

static const char *keep(arena *Arena, StringRef Text)
{
    return arena_copy_text(Arena, Text.data(), Text.size());
}

static Expected<std::unique_ptr<Module>> parseText(MemoryBufferRef Given, LLVMContext &Context)
{
    const std::string Text = bridge::backportText(Given.getBuffer());
    const MemoryBufferRef Buffer(Text, Given.getBufferIdentifier());
    auto Parsed = std::make_unique<Module>(Buffer.getBufferIdentifier(), Context);
    SourceMgr Sources;
    SMDiagnostic Problem;
    Sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(Buffer), SMLoc());
    // Upgrading debug information would run the verifier, and abort if it fails.
    if (!LLParser(Buffer.getBuffer(), Sources, Problem, Parsed.get(), nullptr, Context)
             .Run(/*UpgradeDebugInfo=*/false))
        return Parsed;
    return createStringError("line " + Twine(Problem.getLineNo()) + ": " + Problem.getMessage());
}

bool io_is_bitcode(const char *Bytes, size_t Size)
{
    return identify_magic(StringRef(Bytes, Size)) == file_magic::bitcode;
}

const char *io_encoding_problem(const char *Bytes, size_t Size)
{
    return hasUTF16ByteOrderMark({Bytes, Size}) ? "the file is UTF-16; save it as UTF-8" : nullptr;
}

LLVMModuleRef io_parse_ir(arena *Arena, LLVMContextRef Context, const char *Bytes, size_t Size,
                          const char *Name, const char **Problem)
{
    StringRef Contents(Bytes, Size);
    Contents.consume_front("\xEF\xBB\xBF");
    const MemoryBufferRef Buffer(Contents, Name);
    auto Parsed = io_is_bitcode(Bytes, Size) ? parseBitcodeFile(Buffer, *unwrap(Context))
                                             : parseText(Buffer, *unwrap(Context));
    if (Parsed)
        return wrap(Parsed->release());
    *Problem = keep(Arena, toString(Parsed.takeError()));
    return nullptr;
}

const char **io_expand_arguments(arena *Arena, const char *const *Words, size_t *Count,
                                 bool MarksLines, const char **Problem)
{
    BumpPtrAllocator Memory;
    SmallVector<const char *> Expanded(Words, Words + *Count);
    cl::ExpansionContext Context(Memory, cl::TokenizeWindowsCommandLine);
    if (Error Failure = Context.setMarkEOLs(MarksLines).expandResponseFiles(Expanded))
        *Problem = keep(Arena, toString(std::move(Failure)));
    auto *Kept = static_cast<const char **>(arena_allocate(Arena, Expanded.size_in_bytes()));
    transform(Expanded, Kept, [&](const char *Word) { return Word ? keep(Arena, Word) : nullptr; });
    *Count = Expanded.size();
    return Kept;
}

void io_sort_like_dxc(const void **Items, size_t Count,
                      bool (*ComesBefore)(const void *, const void *))
{
    std::sort(Items, Items + Count, ComesBefore);
}

const char *io_demangle(arena *Arena, const char *Name)
{
    const bool IsMangled = StringRef(Name).starts_with("_Z") || StringRef(Name).starts_with("_R");
    return keep(Arena, IsMangled ? demangle(Name) : Name);
}

const char *io_json_string(arena *Arena, const char *Text)
{
    std::string Literal;
    raw_string_ostream(Literal) << json::Value(json::isUTF8(Text) ? Text : json::fixUTF8(Text));
    return keep(Arena, Literal);
}
