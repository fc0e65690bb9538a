// RUN: %kernel-values
#include "../Inputs/kernel.h"

#include <string.h>

void kernel(int32_t *out, const uint8_t *in)
{
    char text[12] = {0};
    in = OWN(in);
    out = OWN(out);
    for (int i = 0; i < in[20] % 12; i++)
        text[i] = (char)('a' + in[i] % 3);
    const char *found = memchr(text, 'c', sizeof text);
    out[0] = (int32_t)strlen(text);
    out[1] = strcmp(text, "bab") > 0;
    out[2] = strncmp(text, "ba", in[21] % 4) == 0;
    out[3] = found ? (int32_t)(found - text) : -1;
    for (const char *letter = text; *letter; letter++)
        out[4]++;
}
