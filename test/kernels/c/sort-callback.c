// RUN: %kernel-values
#include "../Inputs/kernel.h"

#include <string.h>

static int by_low_byte(const void *a, const void *b)
{
    return *(const uint8_t *)a - *(const uint8_t *)b;
}

static int downwards(const void *a, const void *b)
{
    return *(const uint32_t *)a < *(const uint32_t *)b;
}

static void sort(void *items, size_t count, size_t size, int (*order)(const void *, const void *))
{
    char spare[8];
    for (char *next = (char *)items + size; next < (char *)items + count * size; next += size) {
        for (char *at = next; at > (char *)items && order(at - size, at) > 0; at -= size) {
            memcpy(spare, at, size);
            memcpy(at, at - size, size);
            memcpy(at - size, spare, size);
        }
    }
}

void kernel(uint32_t *out, const uint32_t *in)
{
    memcpy(OWN(out), OWN(in), sizeof *out * OWN_WORDS);
    sort(OWN(out), OWN_WORDS, sizeof *out, *OWN(in) & 1 ? by_low_byte : downwards);
}
