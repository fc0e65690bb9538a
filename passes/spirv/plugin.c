/* The SPIR-V plugin, and the two passes that run its others. */
#include "spirv/operations.h"
#include "spirv/passes.h"

#include <string.h>

static bool owns_triple(const char *triple)
{
    return after_prefix(triple, "spirv") && strstr(triple, "-vulkan");
}

void legalize_early(struct pass *p)
{
    if (owns_triple(LLVMGetTarget(p->module)))
        run_early_steps(p);
}

void legalize_for_vulkan(struct pass *p)
{
    const char *triple = LLVMGetTarget(p->module);
    if (!owns_triple(triple))
        fail(p, NULL,
             "the target triple %s is not for Vulkan; use one like "
             "'spirv1.6-unknown-vulkan1.3-compute'",
             quoted(p->arena, triple));
    else if (!is_legal(p))
        run_steps(p, LOWERING);
}

static const struct pass_row passes[] = {
#define PASS(name, function, flags, parameters) {name, function, flags, parameters},
#include "spirv/passes.def"
};
_Static_assert(COUNT(passes) <= MAX_PASSES, "raise MAX_PASSES");

static const struct target vulkan = {
    .title = "SPIR-V", .private_space = 10, .is_native = is_supported_call};

const struct plugin spirv_plugin = {
    .name = "SPIRVPasses",
    .dialect = "spv",
    .target = &vulkan,
    .passes = passes,
    .pass_count = COUNT(passes),
    .early_pass = "spirv-legalize-early",
    .owns_triple = owns_triple,
    .run = pass_run,
    .write_code = {.name = "spirv-write", .run = write_spirv_code},
};
