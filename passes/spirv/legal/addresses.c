#include "spirv/legal/addresses.h"

#include "common/target.h"
#include "model/value_types.h"

enum { ADDRESS, ALIGNMENT, OFFSET };

static Value new_pointer(struct pass *p, const Value *arguments, size_t count)
{
    Value call = call_reserved(
        p, DEVICE_POINTER, LLVMPointerTypeInContext(p->context, DEVICE_SPACE), arguments, count);
    add_attribute(LLVMGetCalledValue(call), "nounwind", 0);
    add_attribute(LLVMGetCalledValue(call), "willreturn", 0);
    ir_set_memory_use(LLVMGetCalledValue(call), USES_NO_MEMORY);
    return call;
}

Value device_pointer(struct pass *p, Value address, uint32_t alignment)
{
    return new_pointer(p, LIST(address, u32(p, alignment)));
}

Value device_pointer_of_words(struct pass *p, Value words, uint32_t alignment, uint32_t offset)
{
    return new_pointer(p, LIST(words, u32(p, alignment), u32(p, offset)));
}

bool is_device_pointer(Value value)
{
    if (!is_shader_call(value, DEVICE_POINTER) || !is_pointer(LLVMTypeOf(value)) ||
        operand_count(value) <= ALIGNMENT || !is_constant_int(operand(value, ALIGNMENT)))
        return false;
    Type address = LLVMTypeOf(operand(value, ADDRESS));
    if (!is_vector(address))
        return operand_count(value) == OFFSET && integer_width(address) == 64;
    return operand_count(value) == OFFSET + 1 && integer_width(address) == 32 &&
           lane_count(address) == 2 && is_constant_int(operand(value, OFFSET));
}

uint32_t device_offset(Value pointer)
{
    return operand_count(pointer) > OFFSET ? constant_u32(operand(pointer, OFFSET)) : 0;
}

Value device_address(struct pass *p, Value pointer)
{
    return with_constant(p, LLVMAdd, bitcast(p, operand(pointer, ADDRESS), p->i64),
                         device_offset(pointer));
}

bool is_whole_device_access(Value access)
{
    Type type = accessed_type(access);
    return is_among(type, OF_NUMBERS) && lane_count(type) <= 4 &&
           is_vector(type) == (lane_count(type) > 1) &&
           LLVMGetAlignment(access) >= scalar_bits(type) / 8;
}
