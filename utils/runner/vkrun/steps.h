#pragma once

#include "gpu.h"
#include "job.h"

/* Records a dispatch, a draw or a launch of rays, which sees all that was recorded before it. */
void record_step(const Gpu *gpu, VkCommandBuffer commands, Step *step);
