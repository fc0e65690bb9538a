/* Errors, memory and files. The process is short-lived, so it leaves all clean-up to its exit. */
#pragma once

#include <stddef.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

typedef struct {
    void *bytes;
    size_t size;
} Blob;

_Noreturn void die(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Zeroed, and never null. */
void *allocate(size_t count, size_t size);
Blob read_file(const char *path);
void write_file(const char *path, Blob blob);
