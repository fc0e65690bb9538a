/* #define. */
#include "hlsl/preprocess/preprocessor.h"

Tokens tokens_after(Tokens tokens, size_t count)
{
    return count < tokens.count ? (Tokens){tokens.at + count, tokens.count - count, 0}
                                : (Tokens){0};
}

/* Gives the number of tokens up to the body, or 0. */
static size_t read_parameters(struct preprocessor *p, struct macro *m, Tokens line)
{
    enum { MAX_PARAMETERS = 255 };
    size_t at = 2;
    if (at < line.count && line.at[at].kind == ')')
        return at + 1;
    for (; at + 1 < line.count && m->parameters.count < MAX_PARAMETERS; at += 2) {
        Name name = line.at[at].name;
        at += name && line.at[at + 1].kind == TOKEN_ELLIPSIS && at + 2 < line.count;
        m->is_variadic = line.at[at].kind == TOKEN_ELLIPSIS;
        if (!name && !m->is_variadic)
            break;
        PUSH(p->arena, m->parameters, name ? name : name_for(p->s, "__VA_ARGS__"));
        if (line.at[at + 1].kind == ')')
            return at + 2;
        if (line.at[at + 1].kind != ',' || m->is_variadic)
            break;
    }
    complain(p->s, &line.at[MIN(at, line.count - 1)],
             "expected up to %d names of parameters, with commas between them, and a ')'",
             MAX_PARAMETERS);
    return 0;
}

/* A name in a body keeps the number of its parameter, from 1, as its `operator`. */
static bool read_body(struct preprocessor *p, struct macro *m, Tokens body)
{
    m->body = (Tokens){NEW(p->arena, struct token, body.count), body.count, 0};
    for (size_t i = 0; i < body.count; i++) {
        m->body.at[i] = body.at[i];
        for (size_t k = 0; body.at[i].name && k < m->parameters.count; k++)
            if (m->parameters.at[k] == body.at[i].name)
                m->body.at[i].operator = (uint8_t)(k + 1);
    }
    EACH (token, m->body) {
        bool is_last = token == m->body.at + body.count - 1;
        if (token->kind == TOKEN_PASTE && (token == m->body.at || is_last))
            complain(p->s, token, "'##' needs a token on each side");
        else if (token->kind == '#' && m->kind == FUNCTION_LIKE &&
                 (is_last || !token[1].name || !token[1].operator))
            complain(p->s, token, "'#' must be followed by a parameter of the macro");
        else
            continue;
        return false;
    }
    return true;
}

static bool is_same_macro(struct preprocessor *p, const struct macro *a, const struct macro *b)
{
    bool is_same = a->kind == b->kind && a->parameters.count == b->parameters.count;
    for (size_t i = 0; is_same && i < a->parameters.count; i++)
        is_same = a->parameters.at[i] == b->parameters.at[i];
    return is_same && same_text(spell_tokens(p, a->body), spell_tokens(p, b->body));
}

void define_macro(struct preprocessor *p, Token directive, Tokens line)
{
    if (!line.count || !line.at->name || is_word(line.at, "defined")) {
        complain(p->s, line.count ? line.at : directive, "expected the name of a macro");
        return;
    }
    struct macro *m = NEW(p->arena, struct macro, 1);
    m->name = line.at[0];
    if (line.count > 1 && line.at[1].kind == '(' && !line.at[1].follows_space)
        m->kind = FUNCTION_LIKE;
    size_t head = m->kind == FUNCTION_LIKE ? read_parameters(p, m, line) : 1;
    if (!head || !read_body(p, m, tokens_after(line, head)))
        return;
    const struct macro *old = m->name.name->macro;
    if (old && !is_same_macro(p, old, m)) {
        caution(p->s, WARN_MACRO_REDEFINED, &m->name, "'%s' macro redefined", m->name.name->text);
        explain(p->s, &old->name, "the previous definition is here");
    }
    m->name.name->macro = m;
}
