#include "gpu.h"

#include "instance.h"

#include <stdio.h>

/* With the sType of each one's features, if it has any. */
static const struct {
    const char *name;
    int feature_type;
} OPTIONAL_EXTENSIONS[] = {
    [IMAGE_ATOMIC_INT64] = {"VK_EXT_shader_image_atomic_int64", 1000234000},
    [TRANSFORM_FEEDBACK] = {"VK_EXT_transform_feedback", 1000028000},
    [MESH_SHADERS] = {"VK_EXT_mesh_shader", 1000328000},
    [ACCELERATION_STRUCTURES] = {"VK_KHR_acceleration_structure", 1000150013},
    [RAY_QUERIES] = {"VK_KHR_ray_query", 1000348013},
    [RAY_PIPELINES] = {"VK_KHR_ray_tracing_pipeline", 1000347000},
    [SHADING_RATES] = {"VK_KHR_fragment_shading_rate", 1000226003},
    {"VK_EXT_fragment_shader_interlock", 1000251000},
    {"VK_EXT_post_depth_coverage", 0},
    {"VK_EXT_robustness2", 1000286000},
    {"VK_EXT_shader_atomic_float", 1000260000},
    {"VK_EXT_shader_stencil_export", 0},
    {"VK_EXT_shader_viewport_index_layer", 0},
    {"VK_KHR_compute_shader_derivatives", 1000201000},
    {"VK_KHR_deferred_host_operations", 0},
    {"VK_KHR_fragment_shader_barycentric", 1000203000},
    {"VK_KHR_maintenance5", 1000470000}, /* A point has the size 1, as in Direct3D. */
    {"VK_KHR_ray_tracing_maintenance1", 1000386000},
    {"VK_KHR_ray_tracing_position_fetch", 1000481000},
    {"VK_KHR_shader_clock", 1000181000},
    {"VK_KHR_shader_maximal_reconvergence", 1000434000},
    {"VK_KHR_shader_quad_control", 1000235000},
};
_Static_assert(COUNT(OPTIONAL_EXTENSIONS) <= MAX_EXTENSIONS, "raise MAX_EXTENSIONS");

/* Prefers a software device, so results do not depend on the machine's GPU. */
static VkPhysicalDevice choose_device(VkInstance instance)
{
    uint32_t count;
    CHECK(vkEnumeratePhysicalDevices(instance, &count, NULL));
    VkPhysicalDevice *all = allocate(count, sizeof *all), chosen = NULL;
    CHECK(vkEnumeratePhysicalDevices(instance, &count, all));
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties p;
        vkGetPhysicalDeviceProperties(all[i], &p);
        if (p.apiVersion >= VK_API_VERSION_1_3 &&
            (!chosen || p.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU))
            chosen = all[i];
    }
    if (!chosen)
        die("there is no Vulkan 1.3 device");
    return chosen;
}

static void find_features(Gpu *gpu)
{
    gpu->features.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2;
    gpu->features.pNext = &gpu->features11;
    gpu->features11.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES;
    gpu->features11.pNext = &gpu->features12;
    gpu->features12.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES;
    gpu->features12.pNext = &gpu->features13;
    gpu->features13.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES;

    uint32_t count;
    CHECK(vkEnumerateDeviceExtensionProperties(gpu->physical, NULL, &count, NULL));
    VkExtensionProperties *all = allocate(count, sizeof *all);
    CHECK(vkEnumerateDeviceExtensionProperties(gpu->physical, NULL, &count, all));
    for (size_t wanted = 0; wanted < COUNT(OPTIONAL_EXTENSIONS); wanted++)
        for (uint32_t i = 0; i < count; i++) {
            if (strcmp(all[i].extensionName, OPTIONAL_EXTENSIONS[wanted].name) != 0)
                continue;
            gpu->extensions[gpu->extension_count++] = OPTIONAL_EXTENSIONS[wanted].name;
            if (!OPTIONAL_EXTENSIONS[wanted].feature_type)
                continue;
            ExtensionFeatures *features = &gpu->extension_features[wanted];
            features->sType = OPTIONAL_EXTENSIONS[wanted].feature_type;
            features->pNext = gpu->features13.pNext;
            gpu->features13.pNext = features;
        }
    vkGetPhysicalDeviceFeatures2(gpu->physical, &gpu->features);
}

static bool has_extension(const Gpu *gpu, Extension extension)
{
    return gpu->extension_features[extension].flags[0];
}

void require_extension(const Gpu *gpu, Extension extension)
{
    if (!has_extension(gpu, extension))
        die("the device lacks %s, which the job needs", OPTIONAL_EXTENSIONS[extension].name);
}

void query_properties(const Gpu *gpu, void *properties)
{
    VkPhysicalDeviceProperties2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                       .pNext = properties};
    vkGetPhysicalDeviceProperties2(gpu->physical, &all);
}

void print_device(const Gpu *gpu)
{
    /* NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): the driver fills it. */
    VkPhysicalDeviceVulkan12Properties p12 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES};
    VkPhysicalDeviceVulkan11Properties p11 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES, .pNext = &p12};
    VkPhysicalDeviceProperties2 p = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                     .pNext = &p11};
    vkGetPhysicalDeviceProperties2(gpu->physical, &p);
    printf("name %s, %s\n", p.properties.deviceName, p12.driverInfo);
    printf("subgroup %u\n", p11.subgroupSize);
    printf("validation %s\n", gpu->validates ? "on" : "off");

    const struct {
        const char *name;
        VkBool32 present;
    } features[] = {
        {"shaderInt16", gpu->features.features.shaderInt16},
        {"shaderInt64", gpu->features.features.shaderInt64},
        {"shaderFloat16", gpu->features12.shaderFloat16},
        {"shaderFloat64", gpu->features.features.shaderFloat64},
        {"shaderBufferInt64Atomics", gpu->features12.shaderBufferInt64Atomics},
        {"shaderSharedInt64Atomics", gpu->features12.shaderSharedInt64Atomics},
        {"shaderImageInt64Atomics", has_extension(gpu, IMAGE_ATOMIC_INT64)},
        {"taskShader", has_extension(gpu, MESH_SHADERS)},
        {"rayQuery", has_extension(gpu, RAY_QUERIES)},
        {"rayTracingPipeline", has_extension(gpu, RAY_PIPELINES)},
    };
    for (size_t i = 0; i < COUNT(features); i++)
        if (features[i].present)
            printf("has %s\n", features[i].name);
    for (uint32_t i = 0; i < gpu->extension_count; i++)
        printf("has %s\n", gpu->extensions[i]);
}

void open_device(Gpu *gpu)
{
    VkQueueFamilyProperties families[16];
    uint32_t count = COUNT(families);
    vkGetPhysicalDeviceQueueFamilyProperties(gpu->physical, &count, families);
    const VkQueueFlags wanted = VK_QUEUE_COMPUTE_BIT | VK_QUEUE_GRAPHICS_BIT;
    while ((families[gpu->queue_family].queueFlags & wanted) != wanted)
        if (++gpu->queue_family == count)
            die("the device has no queue for both compute and graphics");

    float priority = 1;
    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = gpu->queue_family,
                                     .queueCount = 1,
                                     .pQueuePriorities = &priority};
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .pNext = &gpu->features,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .enabledExtensionCount = gpu->extension_count,
                               .ppEnabledExtensionNames = gpu->extensions};
    CHECK(vkCreateDevice(gpu->physical, &info, NULL, &gpu->device));
}

Gpu *find_gpu(void)
{
    Gpu *gpu = allocate(1, sizeof *gpu);
    gpu->validates = has_validation_layer();
    gpu->instance = create_instance(gpu->validates);
    gpu->physical = choose_device(gpu->instance);
    find_features(gpu);
    return gpu;
}

VkDeviceMemory allocate_memory(const Gpu *gpu, VkMemoryRequirements needs,
                               VkMemoryPropertyFlags wanted, VkMemoryAllocateFlags flags)
{
    VkPhysicalDeviceMemoryProperties p;
    vkGetPhysicalDeviceMemoryProperties(gpu->physical, &p);
    for (uint32_t i = 0; i < p.memoryTypeCount; i++) {
        if (!(needs.memoryTypeBits >> i & 1) || (p.memoryTypes[i].propertyFlags & wanted) != wanted)
            continue;
        VkMemoryAllocateFlagsInfo more = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                          .flags = flags};
        VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                     .pNext = &more,
                                     .allocationSize = needs.size,
                                     .memoryTypeIndex = i};
        VkDeviceMemory memory;
        CHECK(vkAllocateMemory(gpu->device, &info, NULL, &memory));
        return memory;
    }
    die("the device has no suitable memory");
}

VkCommandBuffer begin_commands(const Gpu *gpu)
{
    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .queueFamilyIndex = gpu->queue_family};
    VkCommandBufferAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                        .commandBufferCount = 1};
    VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    VkCommandBuffer commands;
    CHECK(vkCreateCommandPool(gpu->device, &pool, NULL, &info.commandPool));
    CHECK(vkAllocateCommandBuffers(gpu->device, &info, &commands));
    CHECK(vkBeginCommandBuffer(commands, &begin));
    return commands;
}

void record_barrier(VkCommandBuffer commands)
{
    VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT |
                                                VK_ACCESS_MEMORY_WRITE_BIT |
                                                VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &barrier, 0, NULL, 0, NULL);
}

void finish_commands(const Gpu *gpu, VkCommandBuffer commands)
{
    record_barrier(commands);
    CHECK(vkEndCommandBuffer(commands));
    VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                           .commandBufferCount = 1,
                           .pCommandBuffers = &commands};
    VkQueue queue;
    vkGetDeviceQueue(gpu->device, gpu->queue_family, 0, &queue);
    CHECK(vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE));
    CHECK(vkQueueWaitIdle(queue));
}
