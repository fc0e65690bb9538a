#include "dxil/analysis.h"

#include "common/reserved.h"
#include "model/heaps.h"

static Value untraced_binding(struct arena *arena, Module module)
{
    Values calls = binding_calls(arena, module);
    EACH (call, calls)
        if (!has_constant_range(*call) || usage_of(arena, *call) & USE_ESCAPE)
            return *call;
    Values from_heaps = calls_to(arena, module, FROM_HEAP);
    return from_heaps.count ? from_heaps.at[0] : NULL;
}

/* Each element of a heap has a counter of its own, and which one an index means is not known. */
bool counts_both_ways(const struct resource *resource)
{
    return (resource->usage & USE_COUNTER) == USE_COUNTER && !resource->binding.heap;
}

static void check_counters(struct faults *faults, const struct resources *resources)
{
    EACH (each, resources->all)
        if (counts_both_ways(*each))
            fault(faults, (*each)->calls.at[0],
                  "the counter of resource %s is both incremented and decremented; a shader may "
                  "move it one way only",
                  binding_label(faults->arena, &(*each)->binding));
}

/* A binding in an older spelling parses as a call of some function, and would be left out. */
static void check_spellings(struct faults *faults, Module module)
{
    EACH_FUNCTION (function, module) {
        if (!after_prefix(name_of(function), "llvm.dx.") || ir_is_intrinsic(function))
            continue;
        EACH_USE (use, function) {
            Value call = LLVMGetUser(use);
            if (is_handle(LLVMTypeOf(call)) && !is_operation(call))
                fault(faults, call, UNKNOWN_INTRINSIC, quoted(faults->arena, callee_name(call)));
        }
    }
}

static bool any_escapes(const struct resources *resources)
{
    EACH (each, resources->all)
        if ((*each)->usage & USE_ESCAPE)
            return true;
    return false;
}

static void analyze_traced_copy(const struct plugin *plugin, struct host *host,
                                struct analysis *analysis)
{
    *analysis = (struct analysis){analysis->arena,
                                  {.arena = analysis->arena},
                                  .module = LLVMCloneModule(analysis->module),
                                  .is_copy = true};
    run_steps_aside(plugin, host, analysis->module, TRACING, &analysis->faults);
    if (!analysis->faults.lines.count)
        analysis->resources =
            find_resources(&analysis->faults, analysis->module, DIRECTX_REGISTERS);
}

void *analyze_resources(const struct plugin *plugin, struct host *host, Module module)
{
    struct arena *arena = arena_create();
    struct analysis *analysis = NEW(arena, struct analysis, 1);
    *analysis = (struct analysis){arena, {.arena = arena}, .module = module};
    analysis->resources = find_resources(&analysis->faults, module, DIRECTX_REGISTERS);
    bool has_heaps = calls_to(arena, module, FROM_HEAP).count;
    if ((analysis->faults.lines.count || any_escapes(&analysis->resources) || has_heaps) &&
        untraced_binding(arena, module))
        analyze_traced_copy(plugin, host, analysis);
    check_spellings(&analysis->faults, module);
    return analysis;
}

void release_analysis(void *result)
{
    struct analysis *analysis = result;
    if (analysis->is_copy)
        LLVMDisposeModule(analysis->module);
    arena_dispose(analysis->arena);
}

const struct analysis *resource_analysis(struct pass *p, enum overlap_scope scope)
{
    const struct analysis *analysis = host_analysis(p->host);
    faults_merge(p->faults, &analysis->faults);
    /* Lowering a fragment does not depend on it, and LLVM's back end checks it in another pass. */
    if (p->is_step || scope == ACROSS_THE_MODULE)
        check_counters(p->faults, &analysis->resources);
    check_overlaps(p->faults, &analysis->resources, scope);
    return analysis;
}

const struct resources *resources_to_lower(struct pass *p, enum overlap_scope scope)
{
    const struct analysis *analysis = resource_analysis(p, scope);
    if (!analysis->is_copy)
        return &analysis->resources;
    if (!p->faults->lines.count)
        report(p, untraced_binding(p->arena, p->module),
               "this binding or its handle passes through a parameter, a call or memory; "
               "'dxil-lower' resolves that if the module defines every function involved");
    p->stopped = true;
    return NULL;
}
