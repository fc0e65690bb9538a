/* Strings and byte buffers in an arena. */
#pragma once

#include "support/vec.h"

#include <stdarg.h>
#include <stdbool.h>
#include <string.h>

#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))

/* Always followed by a zero byte that `count` leaves out, once anything has been appended. */
typedef VEC(char) Text;

void append_bytes(struct arena *, Text *, const void *bytes, size_t size);
void append_text(struct arena *, Text *, const char *);
void append_list(struct arena *, Text *, const char *pattern, va_list);
PRINTF_LIKE(3) void append(struct arena *, Text *, const char *pattern, ...);
PRINTF_LIKE(2) char *format(struct arena *, const char *pattern, ...);

typedef VEC(const char *) Words;
Words split_text(struct arena *, const char *text, char separator); /* Null has none. */

static inline bool same_text(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

/* What follows `prefix` in `text`, or null if the text does not start with it. */
static inline const char *after_prefix(const char *text, const char *prefix)
{
    size_t length = strlen(prefix);
    return !length || (*text == *prefix && strncmp(text, prefix, length) == 0) ? text + length
                                                                               : NULL;
}

/* The bytes of the UTF-8 character that the text starts with; 0 if it starts with none. */
size_t character_size(const char *text);

/* The text with control characters, double quotes and bytes that are not UTF-8 escaped as in IR, so
 * that it stays one line of text. */
const char *escaped(struct arena *, const char *text);

/* The same in single quotes. */
const char *quoted(struct arena *, const char *text);
