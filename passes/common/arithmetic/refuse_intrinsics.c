/* The generic intrinsics that no shader can have, and why. */
#include "common/arithmetic/expand_intrinsics.h"

#define NO_STACK "a shader has no stack of calls"
#define NO_MODES "a shader cannot choose how floats are rounded, or see their exceptions"
#define NO_CLOCK "a shader has no such counter"

static const struct {
    const char *prefix, *cause;
} causes[] = {
    {"llvm.va_", "a shader has no variable lists of arguments"},
    {"llvm.returnaddress", NO_STACK},
    {"llvm.addressofreturnaddress", NO_STACK},
    {"llvm.frameaddress", NO_STACK},
    {"llvm.eh.", "a shader cannot unwind"},
    {"llvm.coro.", "a shader cannot be suspended"},
    {"llvm.experimental.constrained.", NO_MODES},
    {"llvm.fptrunc.round", NO_MODES},
    {"llvm.set.rounding", NO_MODES},
    {"llvm.get.fp", NO_MODES},
    {"llvm.set.fp", NO_MODES},
    {"llvm.reset.fp", NO_MODES},
    {"llvm.readcyclecounter", NO_CLOCK},
    {"llvm.readsteadycounter", NO_CLOCK},
    {"llvm.vscale", "a shader's vectors have a fixed length"},
    {"llvm.x86.", "it is an instruction of another processor"},
    {"llvm.aarch64.", "it is an instruction of another processor"},
    {"llvm.nvvm.", "it is an instruction of another processor"},
    {"llvm.amdgcn.", "it is an instruction of another processor"},
};

static const char *cause_of_refusal(Value call)
{
    if (!is_known_call(call))
        return NULL;
    EACH_ROW (row, causes)
        if (after_prefix(callee_name(call), row->prefix))
            return row->cause;
    return NULL;
}

static Values refused_calls(struct pass *p)
{
    Values refused = {0};
    Values calls = calls_to(p->arena, p->module, "llvm.");
    EACH (call, calls)
        if (cause_of_refusal(*call))
            PUSH(p->arena, refused, *call);
    return refused;
}

void refuse_intrinsics(struct pass *p)
{
    if (!p->is_step || !refused_calls(p).count)
        return;
    run_stock(p, "function(dce)");
    struct map reported = {0};
    Values refused = refused_calls(p);
    EACH (call, refused)
        if (map_add(p->arena, &reported, LLVMGetCalledValue(*call)))
            fail(p, *call, "cannot compile %s: %s", quoted(p->arena, callee_name(*call)),
                 cause_of_refusal(*call));
}
