/* Intrinsics that compute nothing: assumptions, the stack pointer, and the condition of a branch
 * that only keeps a block in its loop (see convergence.c). */
#include "common/arithmetic/expand_intrinsics.h"

/* Drivers know DXC's form, a load from this constant. It is volatile until `dxil-prepare`. */
static Value load_break_condition(struct pass *p)
{
    static const char name[] = "dx.break.cond";
    Type type = LLVMArrayType2(p->i32, 1);
    Value zero = LLVMGetNamedGlobal(p->module, name);
    if (!zero || LLVMGetInitializer(zero) != LLVMConstNull(type) || !LLVMIsGlobalConstant(zero)) {
        zero = LLVMAddGlobal(p->module, type, name);
        LLVMSetInitializer(zero, LLVMConstNull(type));
        LLVMSetGlobalConstant(zero, true);
        LLVMSetLinkage(zero, LLVMInternalLinkage);
    }
    Value loaded = load(p, p->i32, element_pointer(p, type, zero, u32(p, 0)));
    LLVMSetVolatile(loaded, true);
    return compare_to(p, LLVMIntNE, loaded, 0);
}

static Value never(struct pass *p, const struct expansion_site *s)
{
    return targets_dxil(p) ? load_break_condition(p) : integer(s->type, 0);
}

static Value erase(struct pass *p, const struct expansion_site *s)
{
    (void)p;
    return s->call;
}

/* No variable is on a stack. */
static Value no_stack(struct pass *p, const struct expansion_site *s)
{
    (void)p;
    return LLVMConstNull(s->type);
}

static const struct expansion expansions[] = {
    {"never", never, 0},
    {"llvm.assume", erase, 0},
    {"llvm.stacksave", no_stack, 0},
    {"llvm.stackrestore", erase, 0},
};

const struct expansion *flow_expansion(struct pass *p, Value call)
{
    return ROW_FOR(p, expansions, call);
}
