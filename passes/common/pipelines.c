#include "common/pipelines.h"

#include "model/source.h"

void run_early_steps(struct pass *p)
{
    run_steps(p, EARLY | (module_option(p->arena, p->module, FINAL_LAYOUT) ? FOR_HLSL : 0));
    if (pass_parameter(p, "optimize") && !p->faults->lines.count)
        run_steps(p, OPTIMIZING);
}

void trace_and_apply_layouts(struct pass *p)
{
    run_steps(p, TRACING | FOR_HLSL);
}
