/* Prints the digest of the container on standard input, then the one that its header holds. */
#include "dxil/container/digest.h"

#include <stdio.h>

enum { MAX_WORDS = 1 << 16, FIRST_SIGNED = 1 + DIGEST_WORDS };

static void print_digest(const char *title, const void *digest)
{
    printf("%s ", title);
    for (size_t i = 0; i < DIGEST_WORDS * sizeof(uint32_t); i++)
        printf("%02x", ((const unsigned char *)digest)[i]);
    printf("\n");
}

int main(void)
{
    uint32_t words[MAX_WORDS];
    uint32_t digest[DIGEST_WORDS];
    size_t count = fread(words, sizeof *words, MAX_WORDS, stdin);
    if (count < FIRST_SIGNED)
        return 1;
    container_digest(words + FIRST_SIGNED, count - FIRST_SIGNED, digest);
    printf("rest %zu ", (count - FIRST_SIGNED) * sizeof *words % 64);
    print_digest("digest", digest);
    print_digest("header", words + 1);
    return 0;
}
