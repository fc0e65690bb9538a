#include "model/image_formats.h"

#include "support/text.h"

#include <stdio.h>

/* In the order of their numbers. */
static const char *const names[] = {
    "unknown", "rgba32f",    "rgba16f",     "r32f",      "rgba8",    "rgba8snorm", "rg32f",
    "rg16f",   "r11g11b10f", "r16f",        "rgba16",    "rgb10a2",  "rg16",       "rg8",
    "r16",     "r8",         "rgba16snorm", "rg16snorm", "rg8snorm", "r16snorm",   "r8snorm",
    "rgba32i", "rgba16i",    "rgba8i",      "r32i",      "rg32i",    "rg16i",      "rg8i",
    "r16i",    "r8i",        "rgba32ui",    "rgba16ui",  "rgba8ui",  "r32ui",      "rgb10a2ui",
    "rg32ui",  "rg16ui",     "rg8ui",       "r16ui",     "r8ui",     "r64ui",      "r64i"};

SpvImageFormat image_format_named(const char *name)
{
    EACH_ROW (row, names)
        if (same_text(*row, name))
            return (SpvImageFormat)(row - names);
    return SpvImageFormatMax;
}

unsigned format_lanes(SpvImageFormat format)
{
    const char *name = format && format < COUNT(names) ? names[format] : "rgba";
    return 1 + !!strchr(name, 'g') + !!strchr(name, 'b') + !!strchr(name, 'a');
}

bool format_holds(SpvImageFormat format, Type scalar)
{
    return !format ||
           (format < COUNT(names) && is_float(scalar) == (format < SpvImageFormatRgba32i) &&
            (integer_width(scalar) == 64) == (format >= SpvImageFormatR64ui));
}

SpvImageFormat format_for(unsigned bits, unsigned lanes, bool is_real, bool is_signed)
{
    char name[32];
    const char *integer = is_signed ? "i" : "ui";
    snprintf(name, sizeof name, "%.*s%u%s", (int)lanes, "rgba", bits, is_real ? "f" : integer);
    return image_format_named(name) == SpvImageFormatMax ? SpvImageFormatUnknown
                                                         : image_format_named(name);
}
