// RUN: %kernel-values
#include "../Inputs/kernel.h"

#include <string.h>

static const char *unit(uint32_t power)
{
    switch (power) {
    case 0:
        return "bytes";
    case 1:
        return "kilobytes";
    case 2:
        return "MB";
    case 3:
        return "gigs";
    case 4:
        return "terabyte";
    default:
        return "?";
    }
}

void kernel(uint32_t *out, const uint32_t *in)
{
    for (int i = 0; i < OWN_WORDS; i++) {
        const char *name = unit(OWN(in)[i] % 7);
        OWN(out)[i] = (uint32_t)strlen(name) * 256 + (uint32_t)name[0];
    }
}
