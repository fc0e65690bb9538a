/* Gives each implicit binding the first free number of its set, in the order of declaration.
 * An unused resource keeps its number free, but an unused counter takes none. Unused handles are
 * then removed; with `preserve-bindings` they are held by `llvm.fake.use` instead.
 * Needs handles traced. */
#include "common/implicit_bindings.h"
#include "resource/facts.h"
#include "resource/model.h"
#include "spirv/counters.h"
#include "spirv/passes.h"

#define RESERVATION "reserved.binding"

static bool is_unused_binding(Value call)
{
    return is_binding(call) && !LLVMGetFirstUse(call);
}

static Value drop_helper(struct pass *p, Value call)
{
    const char *name = is_unused_binding(call) ? binding_name(p->arena, call) : NULL;
    return name && (after_prefix(name, COUNTER_PREFIX) || same_text(name, RESERVATION))
               ? LLVMGetPoison(LLVMTypeOf(call))
               : NULL;
}

static Value drop_unused(struct pass *p, Value call)
{
    (void)p;
    return is_unused_binding(call) ? LLVMGetPoison(LLVMTypeOf(call)) : NULL;
}

static Value hold_unused(struct pass *p, Value call)
{
    if (is_unused_binding(call)) {
        build_before(p, LLVMGetNextInstruction(call));
        call_variadic_intrinsic(p, "llvm.fake.use", &call, 1);
    }
    return NULL;
}

/* Clang emits nothing for an unused array, so a sampler takes its number for a moment. */
static void reserve_unused_arrays(struct pass *p)
{
    Facts arrays = read_facts(p->arena, p->module, "array");
    Value first = arrays.count ? first_in_module(p->module) : NULL;
    struct faults ignored = {.arena = p->arena};
    struct resources resources =
        first ? find_resources(&ignored, p->module, VULKAN_BINDINGS) : (struct resources){0};
    for (size_t i = 0; first && i < arrays.count; i++) {
        const struct fact *fact = &arrays.at[i];
        bool is_bound = false;
        EACH (each, resources.all)
            is_bound |= is_about(fact, &(*each)->binding);
        build_at_start(p, function_of(first));
        if (!is_bound)
            bind_as_told(p, fact,
                         LLVMTargetExtTypeInContext(p->context, "spirv.Sampler", NULL, 0, NULL, 0),
                         1, 0, string_constant(p, RESERVATION));
    }
}

void assign_bindings(struct pass *p)
{
    rewrite_instructions(p, drop_helper);
    reserve_unused_arrays(p);
    bind_implicit_resources(p);
    rewrite_instructions(p, drop_helper);
    rewrite_instructions(p, pass_parameter(p, "preserve-bindings") ? hold_unused : drop_unused);
    p->stopped |= p->faults->lines.count > 0;
}
