/* The formats of Vulkan's images. */
#pragma once

#include <spirv/unified1/spirv.h>

/* By GLSL's name, such as "rgba8"; SpvImageFormatMax if there is none. */
SpvImageFormat image_format_named(const char *name);

unsigned format_lanes(SpvImageFormat); /* 4 for the unknown one. */
