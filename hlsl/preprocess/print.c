/* The preprocessed source as text. */
#include "hlsl/preprocess/preprocess.h"

enum { MAX_EMPTY_LINES = 8 };

static void put_line_mark(struct arena *arena, Text *text, struct position place)
{
    append(arena, text, "%s#line %u \"", text->count ? "\n" : "", place.line);
    for (const char *at = place.path; *at; at++) {
        if ((uint8_t)*at < ' ' || *at == '"' || *at == '\\')
            append(arena, text, "\\%03o", *at);
        else
            append_bytes(arena, text, at, 1);
    }
    append_text(arena, text, "\"\n");
}

/* Tokens that were not neighbours in the source might join. */
static bool needs_space(Token before, Token token)
{
    bool were_neighbours = before->source && before->text + before->length == token->text;
    bool is_inert = strchr("()[]{},;", before->kind) || strchr("()[]{},;", token->kind);
    return token->follows_space || (!were_neighbours && !is_inert);
}

const char *print_tokens(struct session *s, Tokens tokens)
{
    Text text = {0};
    struct position now = {.path = ""};
    for (Token token = tokens.at; token->kind; token++) {
        struct position place = spelled_position(outside_macros(token));
        bool follows_pragma = token != tokens.at && token[-1].kind == TOKEN_PRAGMA;
        bool starts_line = place.line != now.line;
        if (!same_text(place.path, now.path) || place.line - now.line > MAX_EMPTY_LINES ||
            (!starts_line && (follows_pragma || token->kind == TOKEN_PRAGMA))) {
            put_line_mark(s->arena, &text, now = place);
            starts_line = true;
        }
        for (; now.line < place.line; now.line++)
            append_text(s->arena, &text, "\n");
        if (starts_line && token->kind != TOKEN_PRAGMA)
            append(s->arena, &text, "%*s", (int)MIN(place.column - 1, 80), "");
        else if (!starts_line && needs_space(token - 1, token))
            append_text(s->arena, &text, " ");
        append_bytes(s->arena, &text, token->text, token->length);
    }
    append_text(s->arena, &text, "\n");
    return text.at;
}
