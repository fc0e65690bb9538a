#include "spirv/legal/addresses.h"

#include "common/target.h"
#include "model/value_types.h"

Value device_pointer(struct pass *p, Value address, uint32_t alignment)
{
    Value call =
        call_reserved(p, DEVICE_POINTER, LLVMPointerTypeInContext(p->context, DEVICE_SPACE),
                      LIST(address, u32(p, alignment)));
    add_attribute(LLVMGetCalledValue(call), "nounwind", 0);
    add_attribute(LLVMGetCalledValue(call), "willreturn", 0);
    ir_set_memory_use(LLVMGetCalledValue(call), USES_NO_MEMORY);
    return call;
}

bool is_device_pointer(Value value)
{
    return is_shader_call(value, DEVICE_POINTER) && is_pointer(LLVMTypeOf(value)) &&
           operand_count(value) == 2 && !is_vector(LLVMTypeOf(operand(value, 0))) &&
           integer_width(LLVMTypeOf(operand(value, 0))) == 64 && is_constant_int(operand(value, 1));
}

bool is_whole_device_access(Value access)
{
    Type type = accessed_type(access);
    return is_among(type, OF_NUMBERS) && lane_count(type) <= 4 &&
           is_vector(type) == (lane_count(type) > 1) &&
           LLVMGetAlignment(access) >= scalar_bits(type) / 8;
}
