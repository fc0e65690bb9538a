#include "spirv/views.h"

Type contents_of(Type handle)
{
    return LLVMGetTargetExtTypeTypeParam(handle, 0);
}

bool is_buffer_handle(Type type)
{
    return is_target_type(type, "spirv.VulkanBuffer");
}

static bool is_view_element(Type type)
{
    unsigned bits = scalar_bits(type);
    return (bits == 16 || bits == 32 || bits == 64) && lane_count(type) != 3 &&
           lane_count(type) <= 4 && is_vector(type) == (lane_count(type) > 1);
}

Type view_element(Type handle)
{
    struct handle_type type;
    if (!is_buffer_handle(handle) || decode_handle_type(handle, &type) ||
        !is_array(contents_of(handle)))
        return NULL;
    Type element = member_type(contents_of(handle), 0);
    bool is_row = lane_count(element) == 4 && scalar_bits(element) == 32;
    bool is_sized = member_count(contents_of(handle));
    return is_view_element(element) && (type.kind == KIND_CBUFFER ? is_row && is_sized : !is_sized)
               ? element
               : NULL;
}
