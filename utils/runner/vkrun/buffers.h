/* Buffers, each with memory of its own. */
#pragma once

#include "gpu.h"

typedef struct {
    VkBuffer handle;
    unsigned char *bytes;    /* If it is mapped. */
    VkDeviceAddress address; /* If its usage allows one. */
} Buffer;

Buffer create_buffer(const Gpu *gpu, VkDeviceSize size, VkBufferUsageFlags usage, bool is_mapped);
/* The address of a copy of `data`, at a multiple of `alignment`. With no bytes, of room for them.
 */
VkDeviceAddress place_aligned(const Gpu *gpu, Blob data, VkBufferUsageFlags usage,
                              VkDeviceSize alignment);
VkDeviceSize round_up(VkDeviceSize size, VkDeviceSize alignment);
