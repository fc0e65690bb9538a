#include "structures.h"

#include "buffers.h"

enum { INPUT_ALIGNMENT = 16 };

typedef struct {
    VkAccelerationStructureGeometryKHR geometries[MAX_GEOMETRIES];
    uint32_t primitive_counts[MAX_GEOMETRIES], count;
} Parts;

static VkDeviceAddress place_input(const Gpu *gpu, const void *bytes, size_t size)
{
    return place_aligned(gpu, (Blob){(void *)bytes, size}, GEOMETRY_USAGE, INPUT_ALIGNMENT);
}

static void require_size(const Object *buffer, uint32_t count, uint32_t stride)
{
    if ((uint64_t)count * stride > buffer->mapped.size)
        die("%s is too small for %u items of %u bytes", buffer->path, count, stride);
}

static void check_indices(const Geometry *geometry)
{
    uint32_t size = geometry->index_type == VK_INDEX_TYPE_UINT16 ? 2 : 4;
    require_size(geometry->indices, geometry->index_count, size);
    for (size_t i = 0; i < geometry->index_count; i++) {
        uint32_t index = 0;
        memcpy(&index, (char *)geometry->indices->mapped.bytes + i * size, size);
        if (index >= geometry->count)
            die("%s names vertex %u of %u", geometry->indices->path, index, geometry->count);
    }
}

static VkAccelerationStructureGeometryDataKHR describe_triangles(const Gpu *gpu,
                                                                 const Geometry *geometry)
{
    VkAccelerationStructureGeometryTrianglesDataKHR triangles = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
        .vertexFormat = geometry->format,
        .vertexData.deviceAddress = geometry->data->address,
        .vertexStride = geometry->stride,
        .maxVertex = geometry->count - 1,
        .indexType = VK_INDEX_TYPE_NONE_KHR};
    if (geometry->indices) {
        check_indices(geometry);
        triangles.indexType = geometry->index_type;
        triangles.indexData.deviceAddress = geometry->indices->address;
    }
    if (geometry->transform)
        triangles.transformData.deviceAddress =
            place_input(gpu, geometry->transform, sizeof *geometry->transform);
    return (VkAccelerationStructureGeometryDataKHR){.triangles = triangles};
}

static VkAccelerationStructureGeometryDataKHR describe_boxes(const Geometry *geometry)
{
    return (VkAccelerationStructureGeometryDataKHR){
        .aabbs = {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_AABBS_DATA_KHR,
                  .data.deviceAddress = geometry->data->address,
                  .stride = geometry->stride}};
}

static void add_part(Parts *parts, VkGeometryTypeKHR type, VkGeometryFlagsKHR flags,
                     VkAccelerationStructureGeometryDataKHR data, uint32_t primitive_count)
{
    parts->primitive_counts[parts->count] = primitive_count;
    parts->geometries[parts->count++] = (VkAccelerationStructureGeometryKHR){
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
        .geometryType = type,
        .geometry = data,
        .flags = flags};
}

static void add_geometries(const Gpu *gpu, Parts *parts, const Object *bottom)
{
    for (uint32_t i = 0; i < bottom->part_count; i++) {
        const Geometry *g = &bottom->geometries[i];
        require_size(g->data, g->count, g->stride);
        if (g->type == VK_GEOMETRY_TYPE_AABBS_KHR)
            add_part(parts, g->type, g->flags, describe_boxes(g), g->count);
        else
            add_part(parts, g->type, g->flags, describe_triangles(gpu, g),
                     (g->indices ? g->index_count : g->count) / 3);
    }
}

static void add_instances(const Gpu *gpu, Parts *parts, const Object *top)
{
    VkAccelerationStructureInstanceKHR *all = allocate(top->part_count, sizeof *all);
    for (uint32_t i = 0; i < top->part_count; i++) {
        all[i] = top->instances[i].placing;
        all[i].accelerationStructureReference = top->instances[i].bottom->address;
    }
    VkAccelerationStructureGeometryDataKHR data = {
        .instances = {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
                      .data.deviceAddress = place_input(gpu, all, top->part_count * sizeof *all)}};
    add_part(parts, VK_GEOMETRY_TYPE_INSTANCES_KHR, 0, data, top->part_count);
}

static void create_structure(const Gpu *gpu, Object *object, VkAccelerationStructureTypeKHR type,
                             VkDeviceSize size)
{
    VkBufferUsageFlags usage = VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR |
                               VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
    VkAccelerationStructureCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
        .buffer = create_buffer(gpu, size, usage, false).handle,
        .size = size,
        .type = type};
    PFN_vkCreateAccelerationStructureKHR vkCreateStructure =
        INSTANCE_FUNCTION(gpu->instance, vkCreateAccelerationStructureKHR);
    CHECK(vkCreateStructure(gpu->device, &info, NULL, &object->structure));
    VkAccelerationStructureDeviceAddressInfoKHR query = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR,
        .accelerationStructure = object->structure};
    object->address = INSTANCE_FUNCTION(gpu->instance, vkGetAccelerationStructureDeviceAddressKHR)(
        gpu->device, &query);
}

static VkDeviceAddress create_scratch(const Gpu *gpu, VkDeviceSize size)
{
    VkPhysicalDeviceAccelerationStructurePropertiesKHR limits = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_PROPERTIES_KHR};
    query_properties(gpu, &limits);
    return place_aligned(gpu, (Blob){NULL, size}, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
                         limits.minAccelerationStructureScratchOffsetAlignment);
}

void build_structure(const Gpu *gpu, VkCommandBuffer commands, Object *object)
{
    require_extension(gpu, ACCELERATION_STRUCTURES);
    bool is_top = object->kind == TOP_LEVEL;
    Parts *parts = allocate(1, sizeof *parts);
    (is_top ? add_instances : add_geometries)(gpu, parts, object);

    VkAccelerationStructureBuildGeometryInfoKHR build = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR,
        .type = is_top ? VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR
                       : VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR,
        .geometryCount = parts->count,
        .pGeometries = parts->geometries};
    VkAccelerationStructureBuildSizesInfoKHR sizes = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
    INSTANCE_FUNCTION(gpu->instance, vkGetAccelerationStructureBuildSizesKHR)(
        gpu->device, VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &build,
        parts->primitive_counts, &sizes);
    create_structure(gpu, object, build.type, sizes.accelerationStructureSize);
    build.dstAccelerationStructure = object->structure;
    build.scratchData.deviceAddress = create_scratch(gpu, sizes.buildScratchSize);

    VkAccelerationStructureBuildRangeInfoKHR *ranges = allocate(parts->count, sizeof *ranges);
    for (uint32_t i = 0; i < parts->count; i++)
        ranges[i].primitiveCount = parts->primitive_counts[i];
    const VkAccelerationStructureBuildRangeInfoKHR *first = ranges;
    INSTANCE_FUNCTION(gpu->instance, vkCmdBuildAccelerationStructuresKHR)(commands, 1, &build,
                                                                          &first);
    record_barrier(commands);
}
