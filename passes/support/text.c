#include "support/text.h"

#include <stdio.h>
#include <string.h>

static char *extend(struct arena *arena, Text *text, size_t size)
{
    text->at = vec_make_room(arena, text->at, 1, text->count + size + 1, &text->capacity);
    text->count += size;
    return text->at + text->count - size;
}

void append_bytes(struct arena *arena, Text *text, const void *bytes, size_t size)
{
    char *end = extend(arena, text, size);
    if (size)
        memcpy(end, bytes, size);
    end[size] = 0;
}

void append_list(struct arena *arena, Text *text, const char *pattern, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    char line[256];
    size_t size = (size_t)vsnprintf(line, sizeof line, pattern, arguments);
    if (size < sizeof line)
        append_bytes(arena, text, line, size);
    else
        vsnprintf(extend(arena, text, size), size + 1, pattern, again);
    va_end(again);
}

void append(struct arena *arena, Text *text, const char *pattern, ...)
{
    va_list arguments;
    va_start(arguments, pattern);
    append_list(arena, text, pattern, arguments);
    va_end(arguments);
}

char *format(struct arena *arena, const char *pattern, ...)
{
    Text text = {0};
    va_list arguments;
    va_start(arguments, pattern);
    append_list(arena, &text, pattern, arguments);
    va_end(arguments);
    return text.at;
}

void append_text(struct arena *arena, Text *text, const char *more)
{
    append_bytes(arena, text, more, strlen(more));
}

Words split_text(struct arena *arena, const char *text, char separator)
{
    Words words = {0};
    while (text && *text) {
        size_t length = strcspn(text, (char[]){separator, 0});
        PUSH(arena, words, arena_copy_text(arena, text, length));
        text += length + (text[length] == separator);
    }
    return words;
}

size_t character_size(const char *text)
{
    static const unsigned smallest[] = {[2] = 0x80, 0x800, 0x10000};
    size_t size = __builtin_clz(~((unsigned)(unsigned char)*text << 24));
    if (size < 2 || size > 4)
        return !size && *text;
    unsigned code = *text & 0x7F >> size;
    for (size_t i = 1; i < size; i++) {
        if ((text[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3F);
    }
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= smallest[size] && code <= 0x10FFFF && !is_surrogate ? size : 0;
}

const char *escaped(struct arena *arena, const char *text)
{
    Text out = {0};
    for (size_t size; *text; text += MAX(size, 1)) {
        size = character_size(text);
        if (!size || (unsigned char)*text < ' ' || *text == 0x7F || *text == '"')
            append(arena, &out, "\\%02X", (unsigned char)*text);
        else
            append_bytes(arena, &out, text, size);
    }
    return out.count ? out.at : "";
}

const char *quoted(struct arena *arena, const char *text)
{
    return format(arena, "'%s'", escaped(arena, text));
}
