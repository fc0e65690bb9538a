/* Later steps take the index into a buffer of bytes to be as aligned as the scalars at it. Where an
 * access claims less, the index moves into a GEP, of which they assume nothing. And where an access
 * claims more than its GEPs show, their low bits are cleared, so that it need not go byte by byte.
 * Needs pointers traced, and memory intrinsics not yet expanded. */
#include "common/memory/byte_addresses.h"

#include "common/base/relayout.h"
#include "common/memory/cells.h"
#include "model/source.h"

enum { WORD_SIZE = 4 };

bool aligns_byte_addresses(struct pass *p)
{
    return module_option(p->arena, p->module, FINAL_LAYOUT) ||
           is_from_clang(p->arena, p->module, 21) || is_from_clang(p->arena, p->module, 22);
}

static bool is_byte_address(Value root)
{
    return is_resource_pointer(root) && type_of_handle(operand(root, 0)).kind == KIND_RAW_BUFFER;
}

static uint32_t root_alignment(struct pass *p, Value root)
{
    if (is_variable(root))
        return MAX(LLVMGetAlignment(root), 1);
    if (is_byte_address(root))
        return ir_known_factor(p->module, operand(root, 1));
    if (!is_resource_pointer(root) ||
        type_of_handle(operand(root, 0)).kind != KIND_STRUCTURED_BUFFER)
        return 1;
    return power_of_two_in(size_of(p->module, type_of_handle(operand(root, 0)).contents));
}

/* The result counts bytes, since a step by more would pass for an index into an array. */
static struct address with_factor(struct pass *p, struct address address, uint32_t factor)
{
    struct address whole = {address.root, .offset = address.offset & -(int64_t)factor};
    struct address rest = {.offset = address.offset - whole.offset};
    EACH (term, address.terms) {
        struct address *side = term->scale % factor ? &rest : &whole;
        PUSH(p->arena, side->terms, *term);
    }
    Value bytes = with_constant(p, LLVMAnd, distance_in(p, &rest, 1), -(int64_t)factor);
    return with_term(p, whole, bytes, 1);
}

static void expose(struct pass *p, Value user, unsigned position, uint32_t claimed, uint32_t needed)
{
    struct address address = address_of(p, operand(user, position));
    uint32_t factor = address_factor(p, &address);
    bool moves_index = is_byte_address(address.root) &&
                       MAX(MIN(claimed, factor), root_alignment(p, address.root)) < needed;
    build_before(p, user);
    if (moves_index)
        address = from_first_element(p, address, 1);
    uint32_t provable = MIN(MIN(claimed, WORD_SIZE), root_alignment(p, address.root));
    bool shows_factor = address.terms.count && address_factor(p, &address) < provable;
    if (shows_factor)
        address = with_factor(p, address, provable);
    if (moves_index || shows_factor)
        set_pointer(user, position, pointer_to(p, &address));
}

void expose_byte_addresses(struct pass *p)
{
    if (aligns_byte_addresses(p))
        return;
    Values accesses = {0};
    EACH_INSTRUCTION (access, p->module)
        if (accessed_pointer(access))
            PUSH(p->arena, accesses, access);
    EACH (access, accesses)
        expose(p, *access, LLVMIsAStoreInst(*access) != NULL, LLVMGetAlignment(*access),
               MIN(power_of_two_in(scalar_bits(accessed_type(*access)) / 8), WORD_SIZE));
    Values calls = calls_to(p->arena, p->module, "llvm.mem");
    EACH (call, calls)
        for (unsigned i = 0; LLVMIsAMemIntrinsic(*call) && i <= copies_memory(*call); i++)
            expose(p, *call, i, argument_alignment(*call, i), WORD_SIZE);
}
