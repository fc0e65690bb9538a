/* The two hashes of a container. Both take whole words. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { DIGEST_WORDS = 4 };

void md5(const uint32_t *words, size_t count, uint32_t out[DIGEST_WORDS]);

/* What signs a container: MD5's rounds, with the length at both ends of the last block. */
void container_digest(const uint32_t *words, size_t count, uint32_t out[DIGEST_WORDS]);
