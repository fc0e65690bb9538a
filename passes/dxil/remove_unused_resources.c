/* Deletes the bindings that nothing uses, with their names and the variables that only hold them.
 * Takes any fragment. `dxil-lower` does not need it: there they go with all other dead code. */
#include "dxil/passes.h"
#include "dxil/unused_resources.h"
#include "model/binding.h"
#include "support/build.h"

#define CBUFFERS "hlsl.cbs"

static bool is_local(Value global)
{
    return LLVMGetLinkage(global) == LLVMPrivateLinkage ||
           LLVMGetLinkage(global) == LLVMInternalLinkage;
}

/* A cbuffer's row names its handle's variable, and then the members, which read through it. */
static bool has_members(struct pass *p, Values cbuffers, Value variable)
{
    EACH (row, cbuffers) {
        Values fields = metadata_operands(p->arena, *row);
        for (size_t i = 1; i < fields.count && fields.at[0] == variable; i++)
            if (fields.at[i])
                return true;
    }
    return false;
}

static void drop_rows_without_a_handle(struct pass *p)
{
    Values cbuffers = named_metadata(p->arena, p->module, CBUFFERS);
    ir_erase_named_metadata(p->module, CBUFFERS);
    EACH (row, cbuffers) {
        Values fields = metadata_operands(p->arena, *row);
        if (fields.count && fields.at[0])
            LLVMAddNamedMetadataOperand(p->module, CBUFFERS, *row);
    }
}

static bool only_takes_bindings(Value global)
{
    EACH_USE (use, global)
        if (!LLVMIsAStoreInst(LLVMGetUser(use)) || !is_binding(operand(LLVMGetUser(use), 0)))
            return false;
    return LLVMGetFirstUse(global);
}

void erase_if_unread(Value global)
{
    if (!only_takes_bindings(global))
        return;
    EACH_USE (use, global)
        LLVMInstructionEraseFromParent(LLVMGetUser(use));
    LLVMDeleteGlobal(global);
}

void erase_with_name(Value binding)
{
    Value name = LLVMIsAGlobalVariable(operand(binding, BINDING_NAME));
    erase_instruction(binding);
    if (name && !LLVMGetFirstUse(name) && is_local(name))
        LLVMDeleteGlobal(name);
}

void remove_unused_resources(struct pass *p)
{
    if (keeps_unused_resources())
        return;
    Values cbuffers = named_metadata(p->arena, p->module, CBUFFERS);
    EACH_GLOBAL (global, p->module)
        if (is_local(global) && !has_members(p, cbuffers, global))
            erase_if_unread(global);
    drop_rows_without_a_handle(p);
    Values bindings = binding_calls(p->arena, p->module);
    EACH (binding, bindings)
        if (!LLVMGetFirstUse(*binding))
            erase_with_name(*binding);
}
