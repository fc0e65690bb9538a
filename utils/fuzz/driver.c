/* Stands in for libFuzzer in an ordinary build: `fuzz-NAME RUNS FILE...` runs each file, and then
 * RUNS mutants of it. They depend on nothing but that file. After a finding, `mutant` in the
 * current folder is the input that caused it. */
#include "fuzz.h"

#include <string.h>

#pragma weak LLVMFuzzerCustomMutator

enum { CAPACITY = 1 << 20, CHANGES_IN_A_ROW = 4 };

static uint64_t hash_of(const uint8_t *bytes, size_t size)
{
    uint64_t hash = size;
    while (size--)
        hash = hash * 1000003 + *bytes++;
    return hash;
}

/* Changes a byte, deletes a stretch, or repeats one. */
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity)
{
    uint64_t random = hash_of(bytes, size);
    size_t at = random_below(&random, size + 1);
    size_t length = random_below(&random, 17);
    length = length < size - at ? length : size - at;
    uint64_t choice = random_below(&random, 4);
    if (choice == 0) {
        memmove(bytes + at, bytes + at + length, size - at - length);
        return size - length;
    }
    if (choice == 1 && size + length <= capacity) {
        memmove(bytes + at + length, bytes + at, size - at);
        return size + length;
    }
    if (at < size)
        bytes[at] = (uint8_t)random_below(&random, 256);
    return size;
}

static void run(const uint8_t *bytes, size_t size)
{
    FILE *file = fopen("mutant", "wb");
    REQUIRE(file && fwrite(bytes, 1, size, file) == size && !fclose(file));
    LLVMFuzzerTestOneInput(bytes, size);
}

static void run_mutants(const uint8_t *seed, size_t seed_size, unsigned long runs)
{
    uint8_t *bytes = malloc(CAPACITY);
    uint64_t random = hash_of(seed, seed_size);
    size_t size = 0;
    REQUIRE(bytes);
    for (unsigned long i = 0; i < runs; i++) {
        if (i % CHANGES_IN_A_ROW == 0) {
            memcpy(bytes, seed, size = seed_size);
            /* LLVMFuzzerMutate has only its input to draw chance from. */
            if (!LLVMFuzzerCustomMutator && size)
                bytes[random_below(&random, size)] ^= 1 << random_below(&random, 8);
        }
        size = LLVMFuzzerCustomMutator
                   ? LLVMFuzzerCustomMutator(bytes, size, CAPACITY, random_below(&random, 1U << 31))
                   : LLVMFuzzerMutate(bytes, size, CAPACITY);
        run(bytes, size);
    }
    free(bytes);
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        fprintf(stderr, "usage: %s RUNS FILE...\n", argv[0]);
        return 2;
    }
    unsigned long runs = strtoul(argv[1], NULL, 10);
    uint8_t *seed = malloc(CAPACITY);
    for (int i = 2; i < argc; i++) {
        FILE *file = fopen(argv[i], "rb");
        REQUIRE(seed && file);
        size_t size = fread(seed, 1, CAPACITY, file);
        REQUIRE(feof(file) && !fclose(file));
        run(seed, size);
        run_mutants(seed, size, runs);
    }
    free(seed);
    printf("%lu inputs, no finding\n", (argc - 2) * (runs + 1));
    return 0;
}
