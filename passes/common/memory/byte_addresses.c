/* Later steps take the index into a buffer of bytes to be as aligned as the scalars at it. Where an
 * access claims less, the index moves into a GEP, of which they assume nothing.
 * Needs pointers traced, and memory intrinsics not yet expanded. */
#include "common/memory/byte_addresses.h"

#include "common/base/relayout.h"
#include "common/memory/cells.h"
#include "model/source.h"

bool aligns_byte_addresses(struct pass *p)
{
    return module_option(p->arena, p->module, FINAL_LAYOUT) ||
           is_from_clang(p->arena, p->module, 21) || is_from_clang(p->arena, p->module, 22);
}

static void expose(struct pass *p, Value user, unsigned position, uint32_t claimed, uint32_t needed)
{
    Value old = operand(user, position);
    Value root = root_of(old);
    if (!is_resource_pointer(root) || type_of_handle(operand(root, 0)).kind != KIND_RAW_BUFFER)
        return;
    struct address address = address_of(p, old);
    uint32_t by_claim = MIN(claimed, address_factor(p, &address));
    if (MAX(by_claim, ir_known_factor(p->module, operand(root, 1))) >= needed)
        return;
    build_before(p, user);
    address = from_first_element(p, address, 1);
    LLVMSetOperand(user, position, pointer_to(p, &address));
    ir_erase_if_unused(old);
}

static uint32_t claimed_alignment(Value call, unsigned position)
{
    unsigned kind = LLVMGetEnumAttributeKindForName("align", sizeof "align" - 1);
    LLVMAttributeRef claim = LLVMGetCallSiteEnumAttribute(call, position + 1, kind);
    return claim ? power_of_two_in(LLVMGetEnumAttributeValue(claim)) : 1;
}

void expose_byte_addresses(struct pass *p)
{
    if (aligns_byte_addresses(p))
        return;
    Values accesses = resource_accesses(p);
    EACH (access, accesses)
        expose(p, *access, LLVMIsAStoreInst(*access) != NULL, LLVMGetAlignment(*access),
               MIN(power_of_two_in(scalar_bits(accessed_type(*access)) / 8), 4));
    Values calls = calls_to(p->arena, p->module, "llvm.mem");
    EACH (call, calls)
        for (unsigned i = 0; LLVMIsAMemIntrinsic(*call) && i <= copies_memory(*call); i++)
            expose(p, *call, i, claimed_alignment(*call, i), 4);
}
