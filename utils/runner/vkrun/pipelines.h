#pragma once

#include "gpu.h"
#include "job.h"

VkPipeline create_compute_pipeline(const Gpu *gpu, const Step *step, VkPipelineLayout layout);
VkPipeline create_ray_pipeline(const Gpu *gpu, const Step *step, VkPipelineLayout layout);
/* The state is the offloader's: y points up in clip space, counter-clockwise triangles face front,
 * nothing is culled or blended, and the lesser depth wins. The viewport is left to the draw. */
VkPipeline create_graphics_pipeline(const Gpu *gpu, const Step *step, VkPipelineLayout layout);
