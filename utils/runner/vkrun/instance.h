/* The Vulkan instance, under Khronos' validation layer if the loader has it. */
#pragma once

#include <stdbool.h>
#include <vulkan/vulkan.h>

bool has_validation_layer(void);
/* With `validates`, the layer's first error ends the process with status 3. */
VkInstance create_instance(bool validates);
