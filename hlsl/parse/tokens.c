/* Steps through the tokens, and finds the way again after an error. */
#include "hlsl/parse/parser.h"

static const struct {
    const char *text;
    bool is_soft;
    unsigned modifiers;
} keywords[] = {
    {"", true, 0},
#define HARD(id, text, modifiers) {text, false, modifiers},
#define SOFT(id, text, modifiers) {text, true, modifiers},
#include "hlsl/parse/keywords.def"
};

void declare_keywords(struct session *s)
{
    for (size_t i = 1; i < COUNT(keywords); i++)
        name_for(s, keywords[i].text)->keyword = (uint8_t)i;
}

enum keyword keyword_of(Token token)
{
    return token->name ? token->name->keyword : NO_KEYWORD;
}

bool is_identifier(Token token)
{
    return token->name && keywords[token->name->keyword].is_soft;
}

/* A soft keyword modifies only what another word follows. */
unsigned modifiers_at(struct parser *p, Token token)
{
    unsigned modifiers = keywords[keyword_of(token)].modifiers;
    if (!modifiers || !is_identifier(token))
        return modifiers;
    return token[1].name && !meaning_of(p, token->name).is_type ? modifiers : 0;
}

Token advance(struct parser *p)
{
    Token token = p->at;
    p->at += token->kind != TOKEN_END;
    p->has_split_shift = false;
    return token;
}

/* Nothing matches while the parser is lost, so every rule ends at once. */
bool is_at(struct parser *p, unsigned kind)
{
    return !p->is_lost && p->at->kind == kind;
}

Token accept(struct parser *p, unsigned kind)
{
    return is_at(p, kind) ? advance(p) : NULL;
}

Token accept_keyword(struct parser *p, enum keyword keyword)
{
    return !p->is_lost && keyword_of(p->at) == keyword ? advance(p) : NULL;
}

void refuse_here(struct parser *p, const char *message)
{
    if (!p->is_lost)
        complain(p->s, p->at, "%s", message);
    p->is_lost = true;
}

void expected(struct parser *p, const char *what)
{
    Token at = p->at;
    if (p->is_lost)
        return;
    const char *text = quoted(p->arena, arena_copy_text(p->arena, at->text, MIN(at->length, 40)));
    if (at->kind == TOKEN_STRAY && strchr("\"'", *at->text))
        refuse_here(p, "this quote is not closed on its line");
    else if (at->kind == TOKEN_STRAY)
        refuse_here(p, format(p->arena, "the character %s has no meaning in HLSL", text));
    else if (keyword_of(at) >= K_GOTO)
        refuse_here(p, format(p->arena, "%s is reserved, and HLSL does not support it", text));
    else
        refuse_here(p, format(p->arena, "expected %s, not %s", what,
                              at->kind ? text : "the end of the file"));
}

static bool starts_a_line(Token token)
{
    return outside_macros(token)->starts_line && outside_macros(token) != outside_macros(token - 1);
}

bool expect(struct parser *p, unsigned kind, const char *where)
{
    if (accept(p, kind))
        return true;
    /* A semicolon that is missing from the end of a line leaves no doubt about the rest. */
    if (kind == ';' && !p->is_lost && p->at->kind != TOKEN_STRAY &&
        (starts_a_line(p->at) || p->at->kind == '}')) {
        struct token end = p->at[-1];
        end.text += end.length;
        end.length = 0;
        complain(p->s, &end, "expected ';' %s", where);
        return true;
    }
    expected(p, format(p->arena, "'%c' %s", kind, where));
    return false;
}

bool descend(struct parser *p)
{
    if (p->depth >= MAX_NESTING)
        give_up(p->s, p->at, "the source is nested more than %d deep", MAX_NESTING);
    p->is_lost |= p->s->has_stopped;
    p->depth += !p->is_lost;
    return !p->is_lost;
}

Token after_brackets(Token open)
{
    unsigned close = open->kind == '(' ? ')' : open->kind + 2U;
    Token at = open + 1;
    for (size_t depth = 1; depth && at->kind; at++)
        depth += (at->kind == open->kind) - (at->kind == close);
    return at;
}

/* Skips to the end of the statement or declaration that begins at `start`. */
void recover(struct parser *p, Token start)
{
    Token at = start;
    size_t parentheses = 0;
    bool is_loop = keyword_of(start) == K_FOR;
    while (at->kind && (at->kind != '}' || at == start || at < p->at)) {
        Token token = at;
        at = at->kind == '{' ? after_brackets(at) : at + 1;
        parentheses += (token->kind == '(') - (token->kind == ')' && parentheses);
        bool may_end = token->kind == '{' ? at->kind != ';' && at->kind != ',' && at->kind != ')'
                                          : token->kind == '}' ||
                                                (token->kind == ';' && !(is_loop && parentheses));
        if (may_end && at > p->at && keyword_of(at) != K_ELSE)
            break;
    }
    for (Token token = start; token < at; token++)
        if (token->name)
            token->name->is_doubted = true;
    p->at = at;
    p->is_lost = p->s->has_stopped;
    p->is_in_angles = p->has_split_shift = false;
}
