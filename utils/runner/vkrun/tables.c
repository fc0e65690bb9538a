#include "tables.h"

#include "buffers.h"

static void write_record(const Gpu *gpu, const Step *step, const Record *record,
                         uint32_t handle_size, unsigned char *to)
{
    PFN_vkGetRayTracingShaderGroupHandlesKHR vkGetGroupHandles =
        INSTANCE_FUNCTION(gpu->instance, vkGetRayTracingShaderGroupHandlesKHR);
    CHECK(vkGetGroupHandles(gpu->device, step->pipeline, record->group, 1, handle_size, to));
    if (record->data.size)
        memcpy(to + handle_size, record->data.bytes, record->data.size);
}

VkStridedDeviceAddressRegionKHR create_table(const Gpu *gpu, const Step *step, Table table)
{
    VkPhysicalDeviceRayTracingPipelinePropertiesKHR limits = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_PROPERTIES_KHR};
    query_properties(gpu, &limits);

    const Record *records = step->trace.records, *end = records + step->trace.record_count;
    size_t count = 0, longest = 0;
    for (const Record *record = records; record < end; record++) {
        count += record->table == table;
        if (record->table == table && record->data.size > longest)
            longest = record->data.size;
    }
    if (!count)
        return (VkStridedDeviceAddressRegionKHR){0};

    size_t stride =
        round_up(limits.shaderGroupHandleSize + longest, limits.shaderGroupHandleAlignment);
    Blob bytes = {allocate(count, stride), count * stride};
    unsigned char *next = bytes.bytes;
    for (const Record *record = records; record < end; record++)
        if (record->table == table) {
            write_record(gpu, step, record, limits.shaderGroupHandleSize, next);
            next += stride;
        }
    VkDeviceAddress address = place_aligned(
        gpu, bytes, VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR, limits.shaderGroupBaseAlignment);
    return (VkStridedDeviceAddressRegionKHR){address, stride, bytes.size};
}
