#include "dxil/elements.h"

#include "common/base/ranges.h"

static void take_whole_steps(struct pass *p, Value *element, struct address *address,
                             int64_t stride)
{
    struct address steps = take_steps(p, address, stride);
    *element = add(p, *element, distance_in(p, &steps, 1));
}

bool step_over_elements(struct pass *p, Value *element, struct address *address, uint64_t size,
                        uint64_t stride)
{
    if (!stride)
        return true;
    take_whole_steps(p, element, address, (int64_t)stride);
    if (stays_within(address, size, stride))
        return true;
    *address = peeled(p, *address);
    take_whole_steps(p, element, address, (int64_t)stride);
    return stays_within(address, size, stride);
}

void enter_element(struct pass *p, Value *element, Value *offset, uint64_t stride)
{
    if (is_constant_int(*offset)) {
        struct address address = {.offset = (int32_t)constant_u32(*offset)};
        take_whole_steps(p, element, &address, (int64_t)stride);
        *offset = u32(p, (uint32_t)address.offset);
        return;
    }
    if (power_of_two_in(stride) == stride) {
        *element = add(p, *element, with_constant(p, LLVMAShr, *offset, __builtin_ctzll(stride)));
        *offset = with_constant(p, LLVMAnd, *offset, (int64_t)stride - 1);
        return;
    }
    /* The complement of a negative offset makes the division round down. */
    Value sign = with_constant(p, LLVMAShr, *offset, 31);
    Value steps = with_constant(p, LLVMUDiv, bit_xor(p, *offset, sign), (int64_t)stride);
    steps = bit_xor(p, steps, sign);
    *element = add(p, *element, steps);
    *offset = sub(p, *offset, with_constant(p, LLVMMul, steps, (int64_t)stride));
}
