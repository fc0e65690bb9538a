#include "common/base/block_indices.h"

#include "common/base/address.h"
#include "common/target.h"
#include "model/source.h"

bool are_block_indices_trusted(struct pass *p)
{
    return module_option(p->arena, p->module, TRUSTED_INDICES);
}

static void trust_block_indices(struct pass *p)
{
    if (!targets_dxil(p) && !are_block_indices_trusted(p))
        LLVMAddNamedMetadataOperand(p->module, OPTIONS_METADATA,
                                    node_of(p, LIST(string_node(p, TRUSTED_INDICES))));
}

static bool may_step_in_block(Value instruction)
{
    if (!LLVMIsAGetElementPtrInst(instruction) || !is_pointer(LLVMTypeOf(instruction)))
        return false;
    unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(instruction));
    return is_in_block(instruction) || (space >= STORAGE_SPACE && space <= PUSH_CONSTANT_SPACE);
}

static Type block_type(Value root)
{
    if (!is_resource_pointer(root))
        return variable_type(root);
    struct handle_type handle = type_of_handle(operand(root, 0));
    Value index = operand(root, 1);
    if (handle.kind != KIND_CBUFFER)
        return handle.contents;
    bool is_member = handle.contents && is_aggregate(handle.contents) && is_constant_int(index) &&
                     constant_u32(index) < member_count(handle.contents);
    return is_member ? member_type(handle.contents, constant_u32(index)) : NULL;
}

static bool has_part_at(Module module, Type whole, uint64_t offset, Type part)
{
    while (whole != part || offset) {
        if (!is_aggregate(whole) || !LLVMTypeIsSized(whole) || offset >= size_of(module, whole))
            return false;
        uint64_t index = is_array(whole)
                             ? offset / size_of(module, member_type(whole, 0))
                             : LLVMElementAtOffset(LLVMGetModuleDataLayout(module), whole, offset);
        offset -= member_offset(module, whole, index);
        whole = member_type(whole, index);
    }
    return true;
}

bool follows_block_type(struct pass *p, Value gep)
{
    struct address start = address_of(p, operand(gep, 0));
    Type block = block_type(start.root);
    return block && operand_count(gep) > 1 && LLVMIsNull(operand(gep, 1)) &&
           has_part_at(p->module, block, start.offset, LLVMGetGEPSourceElementType(gep));
}

static bool has_variable_index(Value gep)
{
    for (unsigned i = 1; i < operand_count(gep); i++)
        if (!is_constant_int(operand(gep, i)))
            return true;
    return false;
}

void trust_typed_block_indices(struct pass *p)
{
    if (targets_dxil(p) || are_block_indices_trusted(p))
        return;
    bool has_any = false;
    EACH_INSTRUCTION (gep, p->module) {
        if (!may_step_in_block(gep) || !has_variable_index(gep))
            continue;
        if (!is_in_block(gep) || !follows_block_type(p, gep))
            return;
        has_any = true;
    }
    if (has_any)
        trust_block_indices(p);
}
