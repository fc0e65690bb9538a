/* Fuzzes what `ll-upgrade` does with text. Bitcode goes straight to LLVM's reader, so it is left
 * out. */
#include "bridge/io.h"
#include "fuzz.h"
#include "mutate.h"

#include <llvm-c/Analysis.h>
#include <shader-passes/shader-passes.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    if (io_is_bitcode((const char *)bytes, size))
        return UNFIT;
    LLVMContextRef context = LLVMContextCreate();
    LLVMModuleRef module;
    struct sp_error *error = sp_read_ir(context, (const char *)bytes, size, "input", &module);
    REQUIRE(error ? !module && *error->message : module != NULL);
    if (module) {
        REQUIRE(!LLVMVerifyModule(module, LLVMPrintMessageAction, NULL));
        LLVMDisposeMessage(LLVMPrintModuleToString(module));
    }
    sp_free(error);
    LLVMContextDispose(context);
    return 0;
}

/* Most changes of bytes stop in LLVM's parser, so half of the changes are of words. */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    if (seed % 2)
        return LLVMFuzzerMutate(bytes, size, capacity);
    struct mutator m = {arena_create(), seed};
    Text text = {0};
    append_bytes(m.arena, &text, bytes, size);
    size = replace_input(bytes, size, capacity, mutate_text(&m, text.at));
    arena_dispose(m.arena);
    return size;
}
