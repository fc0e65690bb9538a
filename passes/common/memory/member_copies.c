#include "common/memory/member_copies.h"

#include "common/base/address.h"
#include "model/handle_type.h"

enum { MAX_MEMBERS = 256 };

/* The members that lie in a range of bytes, each straight after the one before. */
struct cover {
    uint64_t next, end;
    Types members;
    bool has_gap;
};

static void cover_with(struct pass *p, struct cover *cover, Type type, uint64_t offset)
{
    uint64_t size = store_size_of(p->module, type);
    if (offset + size <= cover->next || offset >= cover->end || !size)
        return;
    if (!is_aggregate(type)) {
        cover->has_gap |= offset != cover->next || cover->members.count == MAX_MEMBERS ||
                          scalar_bits(type) * lane_count(type) != 8 * size;
        cover->next = offset + size;
        PUSH(p->arena, cover->members, type);
        return;
    }
    uint64_t skipped = is_array(type) && cover->next > offset ? cover->next - offset : 0;
    for (uint64_t i = skipped ? skipped / size_of(p->module, member_type(type, 0)) : 0;
         i < member_count(type) && cover->next < cover->end && !cover->has_gap; i++)
        cover_with(p, cover, member_type(type, i), offset + member_offset(p->module, type, i));
}

static Type declared_type(Value root)
{
    if (!is_resource_pointer(root))
        return variable_type(root);
    struct handle_type type = type_of_handle(operand(root, 0));
    return type.kind == KIND_STRUCTURED_BUFFER ? type.contents : NULL;
}

/* The accesses claim their types' alignment, which is believed only of an unknown address. */
static bool is_known_address(const struct address *address)
{
    return !address->terms.count && address->offset >= 0 &&
           (is_variable(address->root) ||
            (is_resource_pointer(address->root) &&
             type_of_handle(operand(address->root, 0)).kind != KIND_RAW_BUFFER));
}

static Value at_offset(struct pass *p, Value pointer, uint64_t offset)
{
    Value bytes = u32(p, (uint32_t)offset);
    return LLVMBuildInBoundsGEP2(p->builder, p->i8, pointer, &bytes, 1, "");
}

Value copy_by_members(struct pass *p, Value call)
{
    if (!LLVMIsAMemCpyInst(call) || !is_constant_int(operand(call, 2)) ||
        !LLVMIsNull(operand(call, 3)))
        return NULL;
    struct address to = address_of(p, operand(call, 0));
    struct address from = address_of(p, operand(call, 1));
    Type type = declared_type(to.root);
    if (!type || !LLVMTypeIsSized(type) || !is_known_address(&to) || !is_known_address(&from))
        return NULL;
    struct cover cover = {(uint64_t)to.offset,
                          .end = (uint64_t)to.offset + LLVMConstIntGetZExtValue(operand(call, 2))};
    cover_with(p, &cover, type, 0);
    if (cover.has_gap || cover.next != cover.end)
        return NULL;
    uint64_t offset = 0;
    EACH (each, cover.members) {
        Value value = load(p, *each, at_offset(p, operand(call, 1), offset));
        store(p, value, at_offset(p, operand(call, 0), offset));
        offset += store_size_of(p->module, *each);
    }
    return call;
}
