/* Ends the block at each `discard`, unless the thread is to go on as a helper: OpKill is a
 * terminator. Only with the parameter `direct`, as LLVM's back end chooses for itself.
 * Needs `spirv-legalize-flow` to have run, which would turn the `unreachable` into a return. */
#include "spirv/legal/environment.h"
#include "spirv/passes.h"

void kill_discards(struct pass *p)
{
    if (!is_for_our_emitter(p) || discards_by_demotion(p->arena, p->module))
        return;
    Values calls = calls_to(p->arena, p->module, "discard");
    EACH (call, calls) {
        if (!is_known_call(*call) || LLVMIsAUnreachableInst(LLVMGetNextInstruction(*call)))
            continue;
        ir_split_block(LLVMGetNextInstruction(*call));
        build_at_end(p, LLVMGetInstructionParent(*call));
        LLVMBuildUnreachable(p->builder);
    }
    EACH_FUNCTION (function, p->module)
        if (calls.count && !LLVMIsDeclaration(function))
            ir_remove_unreachable_blocks(function);
}
