/* Puts `nonuniformindex` directly on each descriptor index that needs it, and binds each handle
 * anew before each use, since SPIR-V lets no descriptor leave its block.
 * Needs handles traced. The emitter reads the capabilities off what this leaves. */
#include "common/handles/mark_non_uniform.h"
#include "model/binding.h"
#include "spirv/passes.h"

static void bind_beside(struct pass *p, Value user, unsigned index)
{
    Value handle = operand(user, index);
    if (LLVMGetInstructionParent(handle) == LLVMGetInstructionParent(user))
        return;
    build_before(p, user);
    LLVMSetOperand(user, index, copy_instruction(p, handle));
    if (!LLVMGetFirstUse(handle))
        LLVMInstructionEraseFromParent(handle);
}

void legalize_resource_arrays(struct pass *p)
{
    Values calls = calls_to(p->arena, p->module, "");
    Values users = {0};
    EACH (call, calls)
        if (!is_binding(*call))
            PUSH(p->arena, users, *call);

    EACH (user, users)
        for (unsigned i = 0; i < operand_count(*user); i++)
            if (is_binding(operand(*user, i)))
                bind_beside(p, *user, i);
    mark_non_uniform_indices(p);
}
