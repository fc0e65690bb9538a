#include "hlsl/base/literals.h"

#include "bridge/io.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

static unsigned digit_value(char c)
{
    if (isdigit((uint8_t)c))
        return (unsigned)(c - '0');
    return isxdigit((uint8_t)c) ? (unsigned)(tolower(c) - 'a' + 10) : 16;
}

static char read_character(const char **at)
{
    static const char letters[] = "abfnrtv";
    if (*(*at)++ != '\\')
        return (*at)[-1];
    unsigned base = **at == 'x' ? 16 : 8;
    unsigned value = 0;
    if (base == 8 && digit_value(**at) >= 8) {
        const char *letter = **at ? strchr(letters, **at) : NULL;
        (*at)++;
        return letter ? "\a\b\f\n\r\t\v"[letter - letters] : (*at)[-1];
    }
    *at += base == 16;
    for (unsigned i = 0; digit_value(**at) < base && (base == 16 || i < 3); i++)
        value = value * base + digit_value(*(*at)++);
    return (char)value;
}

void append_string(struct session *s, Text *text, Token token)
{
    append_text(s->arena, text, "");
    for (const char *at = token->text + 1; at < token->text + token->length - 1;)
        append_bytes(s->arena, text, &(char){read_character(&at)}, 1);
}

static const char *read_integer(const char *text, struct literal *out)
{
    static const struct {
        const char *text;
        bool is_unsigned;
        char width;
    } suffixes[] = {{"", false, 0},    {"u", true, 0},     {"l", false, 'l'},  {"ul", true, 'l'},
                    {"lu", true, 'l'}, {"ll", false, 'L'}, {"ull", true, 'L'}, {"llu", true, 'L'}};
    bool is_binary = !strncasecmp(text, "0b", 2) && digit_value(text[2]) < 2;
    char *end;
    errno = 0;
    out->bits = strtoull(is_binary ? text + 2 : text, &end, is_binary ? 2 : 0);
    out->is_decimal = *text != '0';
    if (errno)
        return "it does not fit in 64 bits";
    EACH_ROW (suffix, suffixes) {
        if (!strcasecmp(end, suffix->text)) {
            out->is_unsigned = suffix->is_unsigned;
            out->width = suffix->width;
            return NULL;
        }
    }
    return isdigit((uint8_t)*end) ? "it has a digit that its base lacks" : "its suffix is unknown";
}

static const char *read_real(char *text, struct literal *out)
{
    char *last = text + strlen(text) - 1;
    char *infinity = strstr(text, "#INF");
    out->is_real = true;
    if (strchr("fhl", tolower((uint8_t)*last)) && !(infinity && last == infinity + 3)) {
        out->width = (char)tolower((uint8_t)*last);
        *last = 0;
    }
    if (same_text(text, "1.#INF"))
        out->real = INFINITY;
    else if (!io_read_real(text, out->width == 'f', &out->real))
        return "its exponent or its suffix is malformed";
    return NULL;
}

bool read_literal(struct session *s, Token token, struct literal *out)
{
    *out = (struct literal){0};
    const char *problem = NULL;
    if (token->kind == TOKEN_CHARACTER) {
        Text bytes = {0};
        append_string(s, &bytes, token);
        EACH (byte, bytes)
            out->bits = out->bits << 8 | (uint8_t)*byte;
        problem = bytes.count && bytes.count <= 4 ? NULL : "it must have one to four characters";
    } else {
        char *text = arena_copy_text(s->arena, token->text, token->length);
        bool is_real = strpbrk(text, strncasecmp(text, "0x", 2) ? ".eE" : ".pP");
        problem = is_real ? read_real(text, out) : read_integer(text, out);
    }
    if (problem)
        complain(s, token, "this literal is not valid: %s", problem);
    return !problem;
}
