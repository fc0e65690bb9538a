/* Buffers, images, samplers and acceleration structures. Images stay in the general layout. */
#pragma once

#include "gpu.h"
#include "job.h"

/* Also records the upload of an image's texels, or the build of a structure. */
void create_object(const Gpu *gpu, VkCommandBuffer commands, Object *object);
/* Adds the address of its target, or with a sign of -1 takes it off. */
void relocate(const Address *address, int sign);
/* Records the copy of an image that a step may have changed into `object->mapped`. */
void record_download(VkCommandBuffer commands, const Object *object);
bool is_stencil(const Shape *shape);
VkImageView create_view(const Gpu *gpu, const Object *image, uint32_t levels);
