/* The formats of Vulkan's images. */
#pragma once

#include "support/types.h"

#include <spirv/unified1/spirv.h>

/* By GLSL's name, such as "rgba8"; SpvImageFormatMax if there is none. */
SpvImageFormat image_format_named(const char *name);

unsigned format_lanes(SpvImageFormat); /* 4 for the unknown one. */
bool format_holds(SpvImageFormat, Type scalar);

/* The one that holds just such a texel. As in DXC, it is unknown for three lanes. */
SpvImageFormat format_for(unsigned bits, unsigned lanes, bool is_real, bool is_signed);
