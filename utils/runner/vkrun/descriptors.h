#pragma once

#include "gpu.h"
#include "job.h"

/* Records the binding of a step's descriptors and push constants, for all of its stages. */
VkPipelineLayout record_bindings(const Gpu *gpu, VkCommandBuffer commands, const Step *step);
