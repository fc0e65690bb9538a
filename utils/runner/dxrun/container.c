#include "container.h"
#include "support.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/BitReader.h>
#include <string.h>

enum { PART_COUNT_AT = 28, PART_HEADER = 8, PROGRAM_HEADER = 8, BITCODE_OFFSET_AT = 8 };

static Blob slice(Blob blob, size_t start, size_t size)
{
    if (start > blob.size || size > blob.size - start)
        quit(BAD_INPUT, "the container is cut short");
    return (Blob){blob.bytes + start, size};
}

static size_t word_at(Blob blob, size_t at)
{
    return read_little_endian(slice(blob, at, 4).bytes, 4);
}

static bool starts_with(Blob blob, const char *tag)
{
    return blob.size >= strlen(tag) && !memcmp(blob.bytes, tag, strlen(tag));
}

static Blob bitcode_in(Blob container)
{
    for (size_t i = 0; i < word_at(container, PART_COUNT_AT); i++) {
        size_t part = word_at(container, PART_COUNT_AT + 4 + 4 * i);
        if (!starts_with(slice(container, part, PART_HEADER), "DXIL"))
            continue;
        size_t header = part + PART_HEADER + PROGRAM_HEADER;
        return slice(container, header + word_at(container, header + BITCODE_OFFSET_AT),
                     word_at(container, header + BITCODE_OFFSET_AT + 4));
    }
    quit(BAD_INPUT, "the container has no DXIL part");
}

/* Five characters as a record without an abbreviation holds them: two groups of 6 bits each. */
static uint64_t as_record(const char text[5])
{
    uint64_t bits = 0;
    for (unsigned i = 0; i < 5; i++)
        bits |= (uint64_t)(text[i] % 32 | 32 | text[i] / 32 << 6) << 12 * i;
    return bits;
}

/* DXC's data layout for minimum precision aligns `i8` to 32 bits, for which LLVM refuses the whole
 * module. DXIL has no `i8` in memory, so the alignment can be respelled in place. */
static void respell_byte_alignment(Blob bitcode)
{
    const uint64_t old = as_record("i8:32"), change = old ^ as_record("i8:08");
    enum { LENGTH = 60 };
    uint64_t window = 0;
    for (size_t end = 1; end <= 8 * bitcode.size; end++) {
        uint64_t bit = bitcode.bytes[(end - 1) / 8] >> (end - 1) % 8 & 1;
        window = window >> 1 | bit << (LENGTH - 1);
        if (window != old || end < LENGTH)
            continue;
        for (size_t i = 0, at = end - LENGTH; i < LENGTH; i++, at++)
            bitcode.bytes[at / 8] ^= (change >> i & 1) << at % 8;
        return;
    }
}

static _Noreturn void refuse(const char *problem, const char *message)
{
    quit(BAD_INPUT, "%s: %.*s", problem, (int)strcspn(message, "\n"), message);
}

static void report(LLVMDiagnosticInfoRef diagnostic, void *context)
{
    (void)context;
    if (LLVMGetDiagInfoSeverity(diagnostic) == LLVMDSError)
        refuse("LLVM cannot read the bitcode", LLVMGetDiagInfoDescription(diagnostic));
}

LLVMModuleRef read_module(const char *path)
{
    Blob file = read_file(path);
    Blob bitcode = starts_with(file, "DXBC") ? bitcode_in(file) : file;
    if (!starts_with(bitcode, "BC"))
        quit(BAD_INPUT, "%s is neither a DXIL container nor bitcode", path);
    respell_byte_alignment(bitcode);

    LLVMContextRef context = LLVMContextCreate();
    LLVMContextSetDiagnosticHandler(context, report, NULL);
    LLVMMemoryBufferRef buffer =
        LLVMCreateMemoryBufferWithMemoryRangeCopy((char *)bitcode.bytes, bitcode.size, path);
    LLVMModuleRef module;
    char *message;
    if (LLVMParseBitcodeInContext2(context, buffer, &module))
        quit(BAD_INPUT, "LLVM cannot read the bitcode");
    if (LLVMVerifyModule(module, LLVMReturnStatusAction, &message))
        refuse("the module is invalid", message);
    return module;
}
