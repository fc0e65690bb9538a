/* HLSL cannot reach from one element of a structured buffer into the next, so an offset is
 * clamped to its element. That also spares the lowering a division to find the element.
 * Needs calls inlined, and the final layout. */
#include "common/base/ranges.h"
#include "dxil/passes.h"
#include "model/source.h"

static void bound_operand(struct pass *p, Value user, unsigned position, uint64_t size)
{
    Value old = operand(user, position);
    if (!is_resource_pointer(root_of(old)))
        return;
    struct address address = address_of(p, old);
    struct handle_type type = type_of_handle(operand(address.root, 0));
    if (type.kind != KIND_STRUCTURED_BUFFER)
        return;
    uint64_t stride = size_of(p->module, type.contents);
    if (size > stride || stays_within(&address, size, stride))
        return;
    build_before(p, user);
    uint32_t factor = address_factor(p, &address);
    Value offset = at_most(p, distance_in(p, &address, 1), (stride - size) / factor * factor);
    LLVMSetOperand(user, position, byte_pointer(p, address.root, offset));
    ir_erase_if_unused(old);
}

static Value bound_access(struct pass *p, Value access)
{
    if (accessed_pointer(access) && scalar_bits(accessed_type(access)))
        bound_operand(p, access, LLVMIsAStoreInst(access) != NULL,
                      store_size_of(p->module, accessed_type(access)));
    if (LLVMIsAMemIntrinsic(access) && is_constant_int(operand(access, 2)))
        for (unsigned i = 0; i < (copies_memory(access) ? 2 : 1); i++)
            bound_operand(p, access, i, LLVMConstIntGetZExtValue(operand(access, 2)));
    return NULL;
}

/* In the IR of other front ends a pointer may leave its element. */
void bound_members(struct pass *p)
{
    if (is_from_clang(p->arena, p->module, 22))
        rewrite_instructions(p, bound_access);
}
