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
    VkBool32 flags[4];
} ExtensionFeatures;

enum { MAX_EXTENSIONS = 8 };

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
bool can_capture(const Gpu *gpu);
void print_device(const Gpu *gpu);
/* Opens the device with every feature that it has. */
void open_device(Gpu *gpu);
VkDeviceMemory allocate_memory(const Gpu *gpu, VkMemoryRequirements needs,
                               VkMemoryPropertyFlags wanted, VkMemoryAllocateFlags flags);

VkCommandBuffer begin_commands(const Gpu *gpu);
/* Makes all that has been recorded so far visible to all that follows, and to the host. */
void record_barrier(VkCommandBuffer commands);
void finish_commands(const Gpu *gpu, VkCommandBuffer commands);
