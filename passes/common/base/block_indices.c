#include "common/base/block_indices.h"

#include "common/base/address.h"
#include "common/target.h"

static const char stamp[] = "shader.indices.trusted";

bool are_block_indices_trusted(Module module)
{
    return LLVMGetNamedMetadataNumOperands(module, stamp);
}

void trust_block_indices(struct pass *p)
{
    if (!targets_dxil(p) && !are_block_indices_trusted(p->module))
        LLVMAddNamedMetadataOperand(p->module, stamp, node_of(p, NULL, 0));
}

static bool may_step_in_block(Value instruction)
{
    if (!LLVMIsAGetElementPtrInst(instruction) || !is_pointer(LLVMTypeOf(instruction)))
        return false;
    unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(instruction));
    return is_in_block(instruction) || (space >= STORAGE_SPACE && space <= PUSH_CONSTANT_SPACE);
}

void trust_typed_block_indices(struct pass *p)
{
    bool has_any = false;
    EACH_INSTRUCTION (gep, p->module) {
        for (unsigned i = 1; may_step_in_block(gep) && i < operand_count(gep); i++) {
            if (is_constant_int(operand(gep, i)))
                continue;
            if (i == 1 || !is_in_block(gep))
                return;
            has_any = true;
        }
    }
    if (has_any)
        trust_block_indices(p);
}
