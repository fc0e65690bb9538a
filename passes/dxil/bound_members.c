/* HLSL cannot reach from one element of a structured buffer into the next, so a variable offset is
 * clamped to its element. That also spares the lowering a division to find the element.
 * Needs pointers traced, and the final layout. */
#include "common/cells.h"
#include "common/ranges.h"
#include "common/relayout.h"
#include "dxil/passes.h"
#include "resource/handle_type.h"

static void bound_access(struct pass *p, Value access)
{
    Value old = accessed_pointer(access);
    struct address address = address_of(p, old);
    struct handle_type type = type_of_handle(operand(address.root, 0));
    if (type.kind != KIND_STRUCTURED_BUFFER || !address.terms.count ||
        !scalar_bits(accessed_type(access)))
        return;
    uint64_t stride = size_of(p->module, type.contents);
    uint64_t size = store_size_of(p->module, accessed_type(access));
    if (size > stride || stays_within(p, &address, size, stride))
        return;
    build_before(p, access);
    uint32_t factor = address_factor(p, &address);
    Value offset = at_most(p, distance_in(p, &address, 1), (stride - size) / factor * factor);
    LLVMSetOperand(access, LLVMIsAStoreInst(access) != NULL, byte_pointer(p, address.root, offset));
    ir_erase_if_unused(old);
}

void bound_members(struct pass *p)
{
    Values accesses = resource_accesses(p);
    EACH (access, accesses)
        bound_access(p, *access);
}
