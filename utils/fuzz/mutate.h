/* Random changes to IR. The result need not be valid. */
#pragma once

#include "fuzz.h"
#include "support/ir.h"
#include "support/text.h"

#include <string.h>

struct mutator {
    struct arena *arena;
    uint64_t random;
};

#define BELOW(m, bound) random_below(&(m)->random, bound)
#define ANY_OF(m, table) ((table)[BELOW(m, COUNT(table))])

/* Changes what LLVM-C cannot: types, handles' parameters, attributes, the triple, metadata. */
const char *mutate_text(struct mutator *, const char *text);

/* Changes instructions and control flow. */
void mutate_module(struct mutator *, Module);

/* A number near `old`, or at one of the edges where code goes wrong. */
int64_t mutate_number(struct mutator *, int64_t old);

/* Returns the input's new size. It stays as it is if the text is too long. */
static inline size_t replace_input(uint8_t *bytes, size_t size, size_t capacity, const char *text)
{
    if (strlen(text) > capacity)
        return size;
    size = strlen(text);
    memcpy(bytes, text, size);
    return size;
}
