/* Puts a guard (see guards.h) wherever an optimizer could use a rule of C that a shader lacks:
 * on the operands of partial operations, on what is loaded from a variable, on the index of a load
 * from a writable resource, and on hinted branches.
 * Needs `*-define-results`. Leaves IR that any of LLVM's passes keeps the meaning of. */
#include "common/protect.h"

#include "common/address.h"
#include "common/define.h"
#include "common/flow_hints.h"
#include "common/guards.h"
#include "common/partial.h"
#include "common/target.h"
#include "resource/handle_type.h"

/* It may be uninitialized, or lie past the end. */
static Value freeze_load(struct pass *p, Value access)
{
    Value pointer = operand(access, 0);
    LLVMUseRef use = LLVMGetFirstUse(access);
    bool is_frozen = use && !LLVMGetNextUse(use) && LLVMIsAFreezeInst(LLVMGetUser(use));
    if (is_frozen || !scalar_bits(LLVMTypeOf(access)) || is_resource_pointer(root_of(pointer)) ||
        LLVMGetPointerAddressSpace(LLVMTypeOf(root_of(pointer))) == GROUPSHARED_SPACE)
        return NULL;
    return LLVMBuildFreeze(p->builder, copy_instruction(p, access), "");
}

static Value guard_value(struct pass *p, Value instruction)
{
    return (LLVMIsALoadInst(instruction) ? freeze_load : guard_operation)(p, instruction);
}

void guard_values(struct pass *p, Value function)
{
    rewrite_function(p, function, guard_value);
    EACH_BLOCK (block, function)
        guard_hinted_branch(p, LLVMGetBasicBlockTerminator(block));
}

/* A store out of bounds is dropped, and a format rounds what it is given. So a load is never
 * answered with what was stored. */
static void separate_from_stores(struct pass *p, Value access, Value root)
{
    Value old = operand(access, 0);
    Values steps = {0};
    for (Value step = old; step != root; step = derived_from(step))
        PUSH(p->arena, steps, step);
    build_before(p, access);
    Value index = set_apart(p, operand(root, 1));
    Value pointer = copy_instruction(p, root);
    LLVMSetOperand(pointer, 1, index);
    for (size_t i = steps.count; i--;) {
        Value step = copy_instruction(p, steps.at[i]);
        LLVMSetOperand(step, 0, pointer);
        pointer = step;
    }
    LLVMSetOperand(access, 0, pointer);
    ir_erase_if_unused(old);
}

void guard_shader(struct pass *p)
{
    EACH_FUNCTION (function, p->module)
        guard_values(p, function);
    Values pointers = calls_to(p->arena, p->module, "resource.getpointer");
    EACH (root, pointers) {
        if (!is_resource_pointer(*root) || type_of_handle(operand(*root, 0)).class != CLASS_UAV)
            continue;
        Values users = final_users(p->arena, *root);
        EACH (user, users)
            if (LLVMIsALoadInst(*user))
                separate_from_stores(p, *user, *root);
    }
}

void protect(struct pass *p)
{
    pin_waves(p);
    guard_shader(p);
}

void unprotect(struct pass *p)
{
    remove_guards(p);
    EACH_FUNCTION (function, p->module)
        define_values(p, function);
}

void run_protected(struct pass *p, const char *pipeline)
{
    protect(p);
    run_stock(p, pipeline);
    unprotect(p);
}
