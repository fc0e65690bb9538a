/* What a fuzzer gives its engine, which is libFuzzer or driver.c. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define FUZZ_API __attribute__((visibility("default")))

/* Returns 0, or UNFIT for an input that is not worth keeping. A finding ends the process. */
FUZZ_API int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
enum { UNFIT = -1 };

/* Changes an input in place and returns its new size. The first is the engine's, and knows only
 * bytes; a fuzzer may define the second to replace it. */
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);
FUZZ_API size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity,
                                        unsigned seed);

#define REQUIRE(condition)                                                                         \
    ((condition)                                                                                   \
         ? (void)0                                                                                 \
         : (fprintf(stderr, "%s:%d: not true: %s\n", __FILE__, __LINE__, #condition), abort()))

/* SplitMix64: a number below `bound`, which must not be 0. */
static inline uint64_t random_below(uint64_t *state, uint64_t bound)
{
    uint64_t z = *state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return (z ^ z >> 31) % bound;
}
