#include "support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void die(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    fputs("vkrun: error: ", stderr);
    vfprintf(stderr, format, args);
    fputc('\n', stderr);
    va_end(args);
    _Exit(1);
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        die("out of memory");
    return memory;
}

Blob read_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file || fseek(file, 0, SEEK_END))
        die("cannot open %s", path);
    long size = ftell(file);
    if (size < 0 || fseek(file, 0, SEEK_SET))
        die("cannot read %s", path);
    Blob blob = {allocate(size, 1), size};
    if (fread(blob.bytes, 1, blob.size, file) != blob.size)
        die("cannot read %s", path);
    fclose(file);
    return blob;
}

void write_file(const char *path, Blob blob)
{
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(blob.bytes, 1, blob.size, file) != blob.size || fclose(file))
        die("cannot write %s", path);
}
