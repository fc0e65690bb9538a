/* From characters to tokens. There are no trigraphs and no digraphs. */
#include "hlsl/preprocess/preprocessor.h"

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_letter(char c)
{
    return ((c | 32) >= 'a' && (c | 32) <= 'z') || c == '_' || c == '$';
}

/* The bytes of a character that can go on a name, which a space from outside ASCII cannot. */
static size_t name_character_size(const char *at)
{
    if ((uint8_t)*at < 128)
        return is_letter(*at) || is_digit(*at);
    bool is_space = after_prefix(at, "\xc2\xa0") || after_prefix(at, "\xe2\x80") ||
                    after_prefix(at, "\xe3\x80\x80") || after_prefix(at, "\xef\xbb\xbf");
    return is_space ? 0 : character_size(at);
}

static void skip_comment(struct session *s, struct lexer *l)
{
    const char *start = l->at;
    for (l->at += 2; l->at < l->end; l->at++) {
        if (l->at[0] == '*' && l->at[1] == '/') {
            l->at += 2;
            return;
        }
    }
    give_up(s, &(struct token){.text = start, .length = 2, .source = l->source},
            "this comment has no end");
}

static void skip_spaces(struct session *s, struct lexer *l)
{
    while (l->at < l->end) {
        char c = *l->at;
        if (c == ' ' || c == '\t' || c == '\f' || c == '\v' || !c || c == '\x1a') {
            l->at++;
        } else if (c == '/' && l->at[1] == '/') {
            const char *end = memchr(l->at, '\n', (size_t)(l->end - l->at));
            l->at = end ? end : l->end;
        } else if (c == '/' && l->at[1] == '*') {
            skip_comment(s, l);
        } else {
            return;
        }
    }
}

bool at_line_end(struct session *s, struct lexer *l)
{
    struct lexer ahead = *l;
    skip_spaces(s, &ahead);
    return ahead.at == ahead.end || *ahead.at == '\n';
}

/* Null if the line ends first. */
static const char *end_of_quote(const struct lexer *l)
{
    for (const char *at = l->at + 1; at < l->end && *at != '\n'; at++) {
        if (*at == *l->at)
            return at + 1;
        at += *at == '\\' && at[1] != '\n';
    }
    return NULL;
}

void skip_to_directive(struct session *s, struct lexer *l)
{
    for (skip_spaces(s, l); l->at < l->end && !(l->starts_line && *l->at == '#');
         skip_spaces(s, l)) {
        const char *end = *l->at == '"' || *l->at == '\'' ? end_of_quote(l) : NULL;
        l->starts_line = *l->at == '\n';
        l->at = end ? end : l->at + 1;
        if (!l->starts_line)
            l->at += strcspn(l->at, "\n\"'/");
    }
}

/* In `1.xxx` and `0.5.rr`, the dot starts a swizzle. */
static const char *end_of_number(const char *at)
{
    bool is_hex = at[0] == '0' && (at[1] | 32) == 'x';
    for (at++;; at++) {
        bool is_sign = (*at == '+' || *at == '-') && (at[-1] | 32) == (is_hex ? 'p' : 'e');
        if (*at == '.' && (at[1] == 'x' || at[1] == 'r'))
            return at;
        if (!is_letter(*at) && !is_digit(*at) && *at != '.' && !is_sign &&
            !(at[-1] == '.' && after_prefix(at, "#INF")))
            return at;
    }
}

static void lex_punctuator(struct token *token)
{
    static const struct {
        char text[3];
        enum token_kind kind;
    } pairs[] = {{"<<", TOKEN_SHIFT_LEFT}, {">>", TOKEN_SHIFT_RIGHT}, {"<=", TOKEN_AT_MOST},
                 {">=", TOKEN_AT_LEAST},   {"==", TOKEN_EQUAL},       {"!=", TOKEN_UNEQUAL},
                 {"&&", TOKEN_AND},        {"||", TOKEN_OR},          {"++", TOKEN_INCREMENT},
                 {"--", TOKEN_DECREMENT},  {"::", TOKEN_SCOPE},       {"->", TOKEN_ARROW},
                 {"##", TOKEN_PASTE}};
    const char *at = token->text;
    token->kind = (uint8_t)*at;
    token->length = 1;
    if (strchr("(),;[]{}", *at))
        return;
    if (!strchr("!#%&*+-./:<=>?^|~", *at)) {
        token->kind = TOKEN_STRAY;
        token->length = (uint32_t)MAX(character_size(at), 1);
    }
    if (after_prefix(at, "...")) {
        token->kind = TOKEN_ELLIPSIS;
        token->length = 3;
    }
    EACH_ROW (pair, pairs) {
        if (pair->text[0] == at[0] && pair->text[1] == at[1]) {
            token->kind = pair->kind;
            token->length = 2;
        }
    }
    int precedence = binary_precedence(token->kind);
    if (at[token->length] == '=' &&
        ((precedence >= binary_precedence('|') && precedence <= binary_precedence('&')) ||
         precedence >= binary_precedence(TOKEN_SHIFT_LEFT))) {
        token->operator = token->kind;
        token->kind = TOKEN_ASSIGN_WITH;
        token->length++;
    }
}

struct token lex(struct session *s, struct lexer *l)
{
    const char *before = l->at;
    for (skip_spaces(s, l); l->at < l->end && *l->at == '\n'; skip_spaces(s, l)) {
        l->at++;
        l->starts_line = true;
    }
    const char *end = l->at;
    struct token token = {.starts_line = l->starts_line,
                          .follows_space = end != before,
                          .text = end,
                          .source = l->source};
    if (end == l->end)
        return token;
    l->starts_line = false;
    if (is_digit(*end) || (*end == '.' && is_digit(end[1]))) {
        token.kind = TOKEN_NUMBER;
        end = end_of_number(end);
    } else if (name_character_size(end)) {
        for (size_t size; (size = name_character_size(end));)
            end += size;
        token.kind = TOKEN_NAME;
        token.name = intern(s, token.text, (size_t)(end - token.text));
    } else if ((*end == '"' || *end == '\'') && end_of_quote(l)) {
        token.kind = *end == '"' ? TOKEN_STRING : TOKEN_CHARACTER;
        end = end_of_quote(l);
    } else {
        lex_punctuator(&token);
        end += token.length;
    }
    token.length = (uint32_t)(end - token.text);
    l->at = end;
    return token;
}

bool is_word(Token token, const char *text)
{
    return token->name && same_text(token->name->text, text);
}
