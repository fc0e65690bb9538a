/* Gives a patch constant function its own copy of each static variable that it shares with another
 * function, since a driver may run both in one thread. Needs calls inlined, and no constant
 * expressions. A variable that a function which is still called uses stays one. */
#include "common/pipelines.h"
#include "common/target.h"
#include "model/stages.h"
#include "support/build.h"

static bool is_called(Value function)
{
    EACH_USE (use, function)
        if (LLVMIsACallInst(LLVMGetUser(use)))
            return true;
    return false;
}

static bool is_shared_with(Value variable, Value patch_function)
{
    bool is_inside = false;
    bool is_outside = false;
    EACH_USE (use, variable) {
        Value user = LLVMIsAInstruction(LLVMGetUser(use));
        if (user && is_called(function_of(user)))
            return false;
        is_inside |= user && function_of(user) == patch_function;
        is_outside |= user && function_of(user) != patch_function;
    }
    return is_inside && is_outside;
}

static void copy_for(struct pass *p, Value variable, Value function)
{
    Value copy =
        LLVMAddGlobalInAddressSpace(p->module, LLVMGlobalGetValueType(variable), name_of(variable),
                                    LLVMGetPointerAddressSpace(LLVMTypeOf(variable)));
    LLVMSetInitializer(copy, LLVMGetInitializer(variable));
    LLVMSetLinkage(copy, LLVMInternalLinkage);
    LLVMSetAlignment(copy, LLVMGetAlignment(variable));
    Values users = users_of(p->arena, variable);
    EACH (user, users)
        for (unsigned i = 0; LLVMIsAInstruction(*user) && i < operand_count(*user); i++)
            if (function_of(*user) == function && operand(*user, i) == variable)
                LLVMSetOperand(*user, i, copy);
}

static void separate_in_space(struct pass *p, Value patch_function, unsigned space)
{
    Values statics = globals_in_space(p->arena, p->module, space);
    EACH (variable, statics)
        if (!LLVMIsDeclaration(*variable) && !LLVMIsGlobalConstant(*variable) &&
            is_shared_with(*variable, patch_function))
            copy_for(p, *variable, patch_function);
}

void separate_statics(struct pass *p)
{
    EACH_FUNCTION (hull, p->module) {
        Value function = patch_function_of(hull);
        if (function)
            separate_in_space(p, function, 0);
        if (function && p->plugin->target->private_space)
            separate_in_space(p, function, p->plugin->target->private_space);
    }
}
