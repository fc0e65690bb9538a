#include "upgrade/spelling.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

struct mention {
    const char *name; /* As it is written after the '@'. */
    bool is_declared;
};

static int compare_mentions(const void *left, const void *right)
{
    const struct mention *a = left;
    const struct mention *b = right;
    int order = strcmp(a->name, b->name);
    return order ? order : b->is_declared - a->is_declared;
}

size_t token_length(const char *text)
{
    static const char word[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-$._";
    if (*text == ';')
        return strcspn(text, "\n");
    if (*text == '"')
        return 1 + strcspn(text + 1, "\"") + (text[1 + strcspn(text + 1, "\"")] != 0);
    if (*text == '@' || *text == '%' || *text == '!')
        return 1 + (text[1] == '"' ? token_length(text + 1) : strspn(text + 1, word));
    return MAX(strspn(text, word), 1);
}

const char *size_problem(struct arena *arena, const char *text, size_t size)
{
    enum { MAX_BRACKETS = 1000, MAX_PARSED_LANES = 1 << 16 };
    size_t depth = 0;
    char previous = 0;
    for (size_t at = 0; at < size; at += token_length(text + at)) {
        depth += text[at] && strchr("([{<", text[at]);
        depth -= depth && text[at] && strchr(")]}>", text[at]);
        if (depth > MAX_BRACKETS)
            return format(arena, "brackets are nested more than %d deep", MAX_BRACKETS);
        if (previous == '<' && isdigit((unsigned char)text[at]) &&
            strtoull(text + at, NULL, 10) > MAX_PARSED_LANES)
            return format(arena, "a vector has more than %d lanes", MAX_PARSED_LANES);
        previous = strchr("; \t\r\n", text[at]) ? previous : text[at];
    }
    return NULL;
}

/* What stands in for an intrinsic on an older host has a '$' before the usual suffixes. */
static void drop_backport_mark(char *quoted_name)
{
    char *mark = strchr(quoted_name, '$');
    if (mark && (mark[1] == '.' || mark[1] == '"'))
        memmove(mark, mark + 1, strlen(mark));
}

Text hide_intrinsics(struct arena *arena, const char *text, size_t size)
{
    VEC(struct mention) mentions = {0};
    Text out = {0};
    bool declares = false;
    for (size_t length; size; text += length, size -= length) {
        length = MIN(token_length(text), size);
        bool is_quoted = *text == '@' && text[1] == '"';
        const char *name = *text == '@' ? text + 1 + is_quoted : "";
        const char *rest = after_prefix(name, "llvm.");
        rest = rest ? rest + (*rest == '$') : "";
        if (after_prefix(rest, "dx.") || after_prefix(rest, "spv.")) {
            int rest_length = (int)(text + length - rest) - is_quoted;
            char *hidden = format(arena, "\"" HIDDEN_PREFIX "%.*s\"", rest_length, rest);
            drop_backport_mark(hidden);
            PUSH(arena, mentions, (struct mention){hidden, declares});
            append(arena, &out, "@%s", hidden);
        } else {
            append_bytes(arena, &out, text, length);
        }
        declares = *text != '@' && (declares || (length == 7 && after_prefix(text, "declare")));
    }
    /* Calls carry their own types, so any global will do as the callee. */
    SORT(mentions, compare_mentions);
    EACH (mention, mentions)
        if (!mention->is_declared &&
            (mention == mentions.at || !same_text(mention->name, mention[-1].name)))
            append(arena, &out, "\n@%s = external global i8", mention->name);
    append(arena, &out, "\n");
    return out;
}
