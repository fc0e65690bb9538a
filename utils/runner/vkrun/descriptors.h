#pragma once

#include "gpu.h"
#include "job.h"

/* Records the binding of a step's descriptors, for all stages, and of its push constants. */
VkPipelineLayout record_bindings(const Gpu *gpu, VkCommandBuffer commands, const Step *step,
                                 VkPipelineBindPoint point);
