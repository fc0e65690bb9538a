/* What the two libraries hand to their callers: each result is one block from `malloc`. */
#pragma once

#include "bridge/arena.h"

#include <shader-passes/shader-passes.h>
#include <string.h>

/* A block that starts with a struct of at most this size, and then has a copy of the bytes. */
enum { RESULT_HEADER = 32 };

static inline char *new_result(const void *bytes, size_t size)
{
    char *block = heap_allocate(RESULT_HEADER + size + 1);
    if (size)
        memcpy(block + RESULT_HEADER, bytes, size);
    return block;
}

/* Null for a null message. */
static inline struct sp_error *new_error(const char *message)
{
    if (!message)
        return NULL;
    char *block = new_result(message, strlen(message));
    return memcpy(block, &(struct sp_error){block + RESULT_HEADER}, sizeof(struct sp_error));
}
