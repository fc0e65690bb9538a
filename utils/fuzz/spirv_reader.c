/* Fuzzes the reader of SPIR-V, and the printer and the writer with what it accepts. */
#include "fuzz.h"
#include "spirv/binary/disassemble.h"

#include <string.h>

/* The first writing sorts the sections and drops each OpNop; a second must change nothing. */
static void check_module(struct spv_module *module, size_t size)
{
    Text listing = spv_disassemble(module);
    Text first = spv_write(module);
    struct spv_module again;
    REQUIRE(first.count <= size && spv_read(module->arena, first.at, first.count, &again));
    Text second = spv_write(&again);
    REQUIRE(second.count == first.count && !memcmp(first.at, second.at, first.count));
    REQUIRE(same_text(spv_disassemble(&again).at, listing.at));
    spv_lower_version(module, 0);
    spv_mend_names(module);
    REQUIRE(spv_write(module).count <= first.count);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct arena *arena = arena_create();
    struct spv_module module;
    if (spv_read(arena, bytes, size, &module))
        check_module(&module, size);
    arena_dispose(arena);
    return 0;
}
