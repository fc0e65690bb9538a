/* The types of images, for descriptors and for inline SPIR-V, which must agree. */
#pragma once

#include "model/handle_type.h"
#include "spirv/emit/module.h"
#include "spirv/legal/images.h"

/* Vulkan's texels have 32 bits in the shader, however narrow they are in memory. */
Type texel_scalar(const struct handle_type *);

/* An OpTypeImage, also for a handle that has a sampler too. */
Id spv_image_type(struct spv_module *, const struct handle_type *,
                  const uint32_t image[IMAGE_PARAMETERS]);

/* The type of what the descriptor of that image holds. */
Id spv_bound_image_type(struct spv_module *, const struct handle_type *, Id image);
