/* Gives each implicit binding the first free number of its set, in the order of declaration.
 * An unused resource keeps its number free, but an unused counter takes none. Unused handles are
 * then removed; with `preserve-bindings` they are held by `llvm.fake.use` instead.
 * Needs handles traced. */
#include "common/implicit_bindings.h"
#include "resource/binding.h"
#include "spirv/counters.h"
#include "spirv/passes.h"

static bool is_unused_binding(Value call)
{
    return is_binding(call) && !LLVMGetFirstUse(call);
}

static Value drop_unused_counter(struct pass *p, Value call)
{
    const char *name = is_unused_binding(call) ? binding_name(p->arena, call) : NULL;
    return name && after_prefix(name, COUNTER_PREFIX) ? LLVMGetPoison(LLVMTypeOf(call)) : NULL;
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

void assign_bindings(struct pass *p)
{
    rewrite_instructions(p, drop_unused_counter);
    bind_implicit_resources(p);
    rewrite_instructions(p, pass_parameter(p, "preserve-bindings") ? hold_unused : drop_unused);
    p->stopped |= p->faults->lines.count > 0;
}
