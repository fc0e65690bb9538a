/* The Vulkan device, its memory and its one queue. */
#pragma once

#include "support.h"

#include <stdbool.h>
#include <string.h>
#include <vulkan/vulkan.h>

#define CHECK(call)                                                                                \
    do {                                                                                           \
        VkResult result_ = (call);                                                                 \
        if (result_ != VK_SUCCESS)                                                                 \
            die("%.*s returned %d", (int)strcspn(#call, "("), #call, result_);                     \
    } while (0)

#define INSTANCE_FUNCTION(instance, name) ((PFN_##name)vkGetInstanceProcAddr(instance, #name))

/* Stands for any extension's feature struct, so old headers are enough. */
typedef struct {
    VkStructureType sType;
    void *pNext;
    VkBool32 flags[16];
} ExtensionFeatures;

/* The optional extensions that vkrun itself asks about. */
typedef enum {
    IMAGE_ATOMIC_INT64,
    TRANSFORM_FEEDBACK,
    MESH_SHADERS,
    ACCELERATION_STRUCTURES,
    RAY_QUERIES,
    RAY_PIPELINES,
    SHADING_RATES,
} Extension;

enum { MAX_EXTENSIONS = 32 };

typedef struct {
    VkInstance instance;
    bool validates;
    VkPhysicalDevice physical;
    VkPhysicalDeviceFeatures2 features;
    VkPhysicalDeviceVulkan11Features features11;
    VkPhysicalDeviceVulkan12Features features12;
    VkPhysicalDeviceVulkan13Features features13;
    ExtensionFeatures extension_features[MAX_EXTENSIONS];
    const char *extensions[MAX_EXTENSIONS];
    uint32_t extension_count, queue_family;
    VkDevice device;
} Gpu;

Gpu *find_gpu(void);
/* Ends the job unless the device has the first feature of the extension. */
void require_extension(const Gpu *gpu, Extension extension);
/* Fills an extension's struct of properties, whose sType is set. */
void query_properties(const Gpu *gpu, void *properties);
void print_device(const Gpu *gpu);
/* Opens the device with every feature that it has. */
void open_device(Gpu *gpu);
VkDeviceMemory allocate_memory(const Gpu *gpu, VkMemoryRequirements needs,
                               VkMemoryPropertyFlags wanted, VkMemoryAllocateFlags flags);

VkCommandBuffer begin_commands(const Gpu *gpu);
/* Makes all that has been recorded so far visible to all that follows, and to the host. */
void record_barrier(VkCommandBuffer commands);
void finish_commands(const Gpu *gpu, VkCommandBuffer commands);
