/* Errors, memory and files. The process is short-lived, so it leaves all clean-up to its exit. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF(at) __attribute__((format(printf, (at), (at) + 1)))

enum exit_status { BAD_INPUT = 1, UNDEFINED = 3, UNSUPPORTED = 4 };

typedef struct {
    uint8_t *bytes;
    size_t size;
} Blob;

_Noreturn void quit(enum exit_status status, const char *format, ...) PRINTF(2);
/* Zeroed, and never null. */
void *allocate(size_t count, size_t size);
/* Makes room for one more element in an array that only this function has allocated. */
void *grow(void *array, size_t count, size_t size);
#define APPEND(array, count, ...)                                                                  \
    ((array) = grow((array), (count), sizeof *(array)), (array)[(count)++] = (__VA_ARGS__))

Blob read_file(const char *path);
void write_file(const char *path, Blob blob);

uint64_t read_little_endian(const uint8_t *bytes, unsigned size);
void write_little_endian(uint8_t *bytes, unsigned size, uint64_t value);
