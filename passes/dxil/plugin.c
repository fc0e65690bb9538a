/* The DXIL plugin, and the two passes that run its others. */
#include "bridge/dxil_target.h"
#include "dxil/analysis.h"
#include "dxil/forms.h"
#include "dxil/passes.h"
#include "dxil/program/program.h"
#include "dxil/unused_resources.h"
#include "dxil/write.h"

static bool owns_triple(const char *triple)
{
    return after_prefix(triple, "dxil") && dxil_target_is_ours();
}

static void register_target(void)
{
    add_unused_resources_switch();
    add_debug_switches();
    dxil_target_register(operands_with_lanes);
}

void lower_early(struct pass *p)
{
    if (owns_triple(LLVMGetTarget(p->module)) && !is_lowered(p->module))
        run_early_steps(p);
}

void lower_to_dxil(struct pass *p)
{
    const struct code_request *code = host_code_request(p->host);
    if (require_whole_triple(p) && (!is_lowered(p->module) || (code && code->starts_late)))
        run_steps(p, LOWERING | (pass_parameter(p, "keep-intrinsics") ? 0 : FINISHING));
}

static const struct pass_row passes[] = {
#define PASS(name, function, flags, parameters, ...) {name, function, flags, parameters},
#include "dxil/passes.def"
};

static const struct target dxil = {.title = "DXIL", .is_dxil = true, .is_native = has_dxil_form};

const struct plugin dxil_plugin = {
    .name = "DXILPasses",
    .dialect = "dx",
    .target = &dxil,
    .passes = passes,
    .pass_count = COUNT(passes),
    .early_pass = "dxil-lower-early",
    .lowering_pass = "dxil-lower",
    .analysis_name = "dxil-resource",
    .load = register_target,
    .owns_triple = owns_triple,
    .run = pass_run,
    .analyze = analyze_resources,
    .release_analysis = release_analysis,
    .write_code = {.name = "dxil-write", .run = write_dxil_code},
};
