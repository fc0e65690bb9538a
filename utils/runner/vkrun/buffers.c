#include "buffers.h"

Buffer create_buffer(const Gpu *gpu, VkDeviceSize size, VkBufferUsageFlags usage, bool is_mapped)
{
    const VkMemoryPropertyFlags mappable =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    bool is_addressed = usage & VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
    Buffer buffer = {0};
    CHECK(vkCreateBuffer(gpu->device, &info, NULL, &buffer.handle));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(gpu->device, buffer.handle, &needs);
    VkDeviceMemory memory =
        allocate_memory(gpu, needs, is_mapped ? mappable : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
                        is_addressed ? VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT : 0);
    CHECK(vkBindBufferMemory(gpu->device, buffer.handle, memory, 0));
    if (is_mapped)
        CHECK(vkMapMemory(gpu->device, memory, 0, VK_WHOLE_SIZE, 0, (void **)&buffer.bytes));
    VkBufferDeviceAddressInfo query = {.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                       .buffer = buffer.handle};
    if (is_addressed)
        buffer.address = vkGetBufferDeviceAddress(gpu->device, &query);
    return buffer;
}

VkDeviceSize round_up(VkDeviceSize size, VkDeviceSize alignment)
{
    return (size + alignment - 1) / alignment * alignment;
}

VkDeviceAddress place_aligned(const Gpu *gpu, Blob data, VkBufferUsageFlags usage,
                              VkDeviceSize alignment)
{
    Buffer buffer =
        create_buffer(gpu, data.size + alignment, usage | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT,
                      data.bytes != NULL);
    VkDeviceAddress start = round_up(buffer.address, alignment);
    if (data.bytes)
        memcpy(buffer.bytes + (start - buffer.address), data.bytes, data.size);
    return start;
}
