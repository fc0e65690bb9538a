/* The SPIR-V plugin, and the two passes that run its others. */
#include "spirv/back_end.h"
#include "spirv/claims.h"
#include "spirv/legal/operations.h"
#include "spirv/passes.h"
#include "support/build.h"

#include <string.h>

static bool owns_triple(const char *triple)
{
    return after_prefix(triple, "spirv") && strstr(triple, "-vulkan");
}

void legalize_early(struct pass *p)
{
    if (owns_triple(LLVMGetTarget(p->module)) && !is_written_for_back_end(p))
        run_early_steps(p);
}

/* A module may lie in the subset by chance, and yet need its repairs, bindings and marks. */
static void legalize_unless_done(struct pass *p)
{
    static const char stamp[] = "shader.legalized";
    bool has_stamp = LLVMGetNamedMetadataNumOperands(p->module, stamp);
    if (has_stamp)
        forget_back_end(p);
    unsigned again = is_for_our_emitter(p) ? REPEATED | RESHAPING : REPEATED;
    run_steps(p, has_stamp && is_legal(p) ? again : LOWERING);
    if (p->faults->lines.count)
        return;
    if (!is_for_our_emitter(p))
        run_steps(p, FINISHING);
    if (!has_stamp)
        LLVMAddNamedMetadataOperand(p->module, stamp, node_of(p, NULL, 0));
}

void legalize_for_vulkan(struct pass *p)
{
    const char *triple = LLVMGetTarget(p->module);
    if (!is_supported_triple(p->arena, triple))
        fail(p, NULL,
             "the target triple %s is not for Vulkan; use one like "
             "'spirv1.6-unknown-vulkan1.3-compute'",
             quoted(p->arena, triple));
    else
        legalize_unless_done(p);
}

static const struct pass_row passes[] = {
#define PASS(name, function, flags, parameters, ...) {name, function, flags, parameters},
#include "spirv/passes.def"
};

static const struct target vulkan = {
    .title = "SPIR-V", .private_space = 10, .is_native = is_supported_call};

const struct plugin spirv_plugin = {
    .name = "SPIRVPasses",
    .dialect = "spv",
    .target = &vulkan,
    .passes = passes,
    .pass_count = COUNT(passes),
    .early_pass = "spirv-legalize-early",
    .lowering_pass = "spirv-legalize<direct>",
    .emitter_option = EMITTER_OPTION,
    .owns_triple = owns_triple,
    .run = pass_run,
    .write_code = {.name = "spirv-write", .run = write_spirv_code},
};
