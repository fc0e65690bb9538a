/* Acceleration structures. */
#pragma once

#include "gpu.h"
#include "job.h"

/* Creates a bottom or a top level and records its build. What it is made of exists already. */
void build_structure(const Gpu *gpu, VkCommandBuffer commands, Object *object);
