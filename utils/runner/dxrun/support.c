#include "support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void quit(enum exit_status status, const char *format, ...)
{
    static const char *const labels[] = {
        [BAD_INPUT] = "error", [UNDEFINED] = "undefined", [UNSUPPORTED] = "not implemented"};
    va_list args;
    va_start(args, format);
    fprintf(stderr, "dxrun: %s: ", labels[status]);
    vfprintf(stderr, format, args);
    fputc('\n', stderr);
    va_end(args);
    _Exit(status);
}

static void *checked(void *memory)
{
    if (!memory)
        quit(BAD_INPUT, "out of memory");
    return memory;
}

void *allocate(size_t count, size_t size)
{
    return checked(calloc(count ? count : 1, size ? size : 1));
}

void *grow(void *array, size_t count, size_t size)
{
    bool is_full = (count & (count - 1)) == 0;
    return is_full ? checked(realloc(array, (count ? 2 * count : 1) * size)) : array;
}

Blob read_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        quit(BAD_INPUT, "cannot open %s", path);
    Blob blob = {0};
    for (int byte; (byte = getc(file)) != EOF;)
        APPEND(blob.bytes, blob.size, byte);
    if (ferror(file))
        quit(BAD_INPUT, "cannot read %s", path);
    fclose(file);
    return blob;
}

void write_file(const char *path, Blob blob)
{
    FILE *file = fopen(path, "wb");
    if (!file || (blob.size && !fwrite(blob.bytes, blob.size, 1, file)) || fclose(file))
        quit(BAD_INPUT, "cannot write %s", path);
}

uint64_t read_little_endian(const uint8_t *bytes, unsigned size)
{
    uint64_t value = 0;
    while (size--)
        value = value << 8 | bytes[size];
    return value;
}

void write_little_endian(uint8_t *bytes, unsigned size, uint64_t value)
{
    for (unsigned i = 0; i < size; i++, value >>= 8)
        bytes[i] = (uint8_t)value;
}
