/* Removes what only informs or restrains the optimizer: lifetimes, assumptions, `freeze`, guards
 * and the like. An optimizer may follow only with guards placed anew; see guarded.h. */
#include "common/optimizer/guards.h"
#include "common/target.h"
#include "model/binding.h"

static const struct {
    const char *name;
} hints[] = {
    {"llvm.assume"},
    {"llvm.donothing"},
    {"llvm.expect"},
    {"llvm.fake.use"},
    {"llvm.expect.with.probability"},
    {"llvm.invariant.end"},
    {"llvm.invariant.start"},
    {"llvm.lifetime.start"},
    {"llvm.lifetime.end"},
    {"llvm.arithmetic.fence"},
    {"llvm.experimental.noalias.scope.decl"},
};

/* `spirv-legalize<preserve-bindings>` leaves these. */
static bool holds_a_binding(struct pass *p, Value call)
{
    return !targets_dxil(p) && operand_count(call) && is_binding(operand(call, 0));
}

static Value drop_hint(struct pass *p, Value instruction)
{
    Type type = LLVMTypeOf(instruction);
    if (LLVMIsAFreezeInst(instruction) && LLVMIsUndef(operand(instruction, 0)) && scalar_bits(type))
        return LLVMConstNull(type);
    if (!ROW_FOR(p, hints, instruction))
        return NULL;
    if (is_void(type))
        return holds_a_binding(p, instruction) ? NULL : instruction;
    return LLVMTypeOf(operand(instruction, 0)) == type ? operand(instruction, 0)
                                                       : LLVMGetPoison(type);
}

void drop_hints(struct pass *p)
{
    rewrite_instructions(p, drop_hint);
    remove_guards(p);
}
