#include "common/pipelines.h"

#include "model/facts.h"

void run_early_steps(struct pass *p)
{
    run_steps(p, EARLY | (read_facts(p->arena, p->module, "source").count ? FOR_HLSL : 0));
    if (pass_parameter(p, "optimize") && !p->faults->lines.count)
        run_steps(p, OPTIMIZING);
}

void trace_and_apply_layouts(struct pass *p)
{
    run_steps(p, TRACING | FOR_HLSL);
}
