/* Shader binding tables. */
#pragma once

#include "gpu.h"
#include "job.h"

/* The step's records of one table, each with the handle of its group in the step's pipeline. */
VkStridedDeviceAddressRegionKHR create_table(const Gpu *gpu, const Step *step, Table table);
