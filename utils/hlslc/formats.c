#include "formats.h"

#include <string.h>

void print_header(FILE *out, const char *variable, const struct sp_buffer *code)
{
    enum { BYTES_IN_A_LINE = 12 };
    fprintf(out, "const unsigned char %s[] = {", variable);
    for (size_t i = 0; i < code->size; i++)
        fprintf(out, "%s 0x%02x,", i % BYTES_IN_A_LINE ? "" : "\n ", (unsigned char)code->data[i]);
    fputs("\n};\n", out);
}

/* Backslashes are doubled only where they come before a character that is escaped. */
static bool print_path(FILE *out, const char *path)
{
    for (const char *c = path; *c; c++) {
        const char *next = c + strspn(c, "\\");
        bool is_escaped = *next && strchr(" \t#:", *next);
        if (*c == '$' || is_escaped)
            fputc(*c == '$' ? '$' : '\\', out);
        fputc(*c, out);
    }
    const char *last = strrchr(path, '\\');
    return !strpbrk(path, "\r\n") && !(last && !last[1]);
}

bool print_rule(FILE *out, const char *target, const char *const *files)
{
    bool can_be_spelled = print_path(out, target);
    fputs(":", out);
    for (const char *const *file = files; *file; file++) {
        fputs(file == files ? " " : " \\\n  ", out);
        can_be_spelled &= print_path(out, *file);
    }
    fputs("\n", out);
    return can_be_spelled;
}

void print_errors(FILE *out, const char *input, const char *message)
{
    for (const char *line = message, *end; *line; line = end + (*end != 0)) {
        end = strchrnul(line, '\n');
        const char *place_end = memmem(line, (size_t)(end - line), ": in function '", 15);
        if (place_end)
            fprintf(out, "%.*s: error: %.*s\n", (int)(place_end - line), line,
                    (int)(end - place_end - 2), place_end + 2);
        else
            fprintf(out, "%s: %s%.*s\n", input, strncmp(line, "note: ", 6) ? "error: " : "",
                    (int)(end - line), line);
    }
}

void print_shell_word(FILE *out, const char *word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_=./";
    const char *quote = *word && !word[strspn(word, plain)] ? "" : "'";
    fprintf(out, " %s", quote);
    for (; *word; word++)
        *word == '\'' ? fputs("'\\''", out) : fputc(*word, out);
    fputs(quote, out);
}
