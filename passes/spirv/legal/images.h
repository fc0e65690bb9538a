/* What the type of an image's handle says. */
#pragma once

#include <spirv/unified1/spirv.h>
#include <stdbool.h>

/* Its integer parameters, which are the operands of OpTypeImage after the sampled type. */
enum {
    IMAGE_DIMENSION,
    IMAGE_DEPTH,
    IMAGE_ARRAYED,
    IMAGE_MULTISAMPLED,
    IMAGE_SAMPLED,
    IMAGE_FORMAT,
    IMAGE_PARAMETERS
};

/* Whether it needs the capability StorageImageExtendedFormats. */
static inline bool is_extended_format(SpvImageFormat format)
{
    return (format > SpvImageFormatRgba8Snorm && format < SpvImageFormatRgba32i) ||
           (format > SpvImageFormatR32i && format < SpvImageFormatRgba32ui) ||
           (format > SpvImageFormatR32ui && format < SpvImageFormatR64ui);
}
