/* Expands macros, by the rules of C. preprocessor.h describes the method. */
#include "hlsl/base/literals.h"
#include "hlsl/preprocess/preprocessor.h"

struct argument {
    Tokens written, expanded;
    bool is_expanded;
};
typedef VEC(struct argument) Arguments;

static void push_list(struct preprocessor *p, Tokens tokens, struct macro *macro, bool is_closed)
{
    Token end = tokens.count ? tokens.at + tokens.count : tokens.at;
    PUSH(p->arena, p->lists, (struct token_list){tokens.at, end, macro, is_closed});
    if (macro)
        macro->is_busy = true;
}

static void pop_list(struct preprocessor *p)
{
    struct macro *macro = p->lists.at[--p->lists.count].macro;
    if (macro)
        macro->is_busy = false;
}

static struct token next_unexpanded(struct preprocessor *p)
{
    for (; p->lists.count && !p->s->has_stopped; pop_list(p)) {
        struct token_list *list = &p->lists.at[p->lists.count - 1];
        if (list->at != list->end) {
            struct token token = *list->at++;
            token.is_painted |= token.name && token.name->macro && token.name->macro->is_busy;
            return token;
        }
        if (list->is_closed)
            return (struct token){.text = ""};
    }
    return next_in_files(p);
}

static struct token *copy_of(struct preprocessor *p, struct token token)
{
    return memcpy(NEW(p->arena, struct token, 1), &token, sizeof token);
}

static bool take_parenthesis(struct preprocessor *p)
{
    struct token next = next_unexpanded(p);
    if (next.kind && next.kind != '(')
        push_list(p, (Tokens){copy_of(p, next), 1, 0}, NULL, false);
    return next.kind == '(';
}

static bool read_arguments(struct preprocessor *p, Token name, const struct macro *m,
                           Arguments *out)
{
    size_t wanted = m->parameters.count;
    Tokens tokens = {0};
    for (size_t depth = 0;;) {
        struct token token = next_unexpanded(p);
        if (!token.kind || !count_work(p, name, 2)) {
            complain(p->s, name, "the arguments of this macro have no closing ')'");
            return false;
        }
        bool is_rest = m->is_variadic && out->count + 1 == wanted;
        if (depth || (token.kind != ')' && (token.kind != ',' || is_rest))) {
            depth += (token.kind == '(') - (token.kind == ')');
            PUSH(p->arena, tokens, token);
            continue;
        }
        if (wanted || tokens.count || token.kind == ',')
            PUSH(p->arena, *out, (struct argument){.written = tokens});
        tokens = (Tokens){0};
        if (token.kind == ')')
            break;
    }
    if (m->is_variadic && out->count + 1 == wanted)
        PUSH(p->arena, *out, (struct argument){0});
    if (out->count != wanted) {
        complain(p->s, name, "the macro '%s' takes %zu argument%s, not %zu", name->name->text,
                 wanted, wanted == 1 ? "" : "s", out->count);
        explain(p->s, &m->name, "it is defined here");
    }
    return out->count == wanted;
}

Tokens expand_all(struct preprocessor *p, Tokens tokens)
{
    bool has_macros = false;
    EACH (token, tokens)
        has_macros |= token->name && token->name->macro;
    if (!has_macros)
        return tokens;
    if (p->depth >= MAX_ARGUMENT_DEPTH)
        give_up(p->s, tokens.at, "arguments of macros are nested more than %d deep",
                MAX_ARGUMENT_DEPTH);
    Tokens expanded = {0};
    size_t outer = p->lists.count;
    push_list(p, tokens, NULL, true);
    p->depth++;
    for (struct token token; (token = next_expanded(p)).kind && count_work(p, &token, 2);)
        PUSH(p->arena, expanded, token);
    p->depth--;
    while (p->lists.count > outer)
        pop_list(p);
    return expanded;
}

static struct token made_token(struct preprocessor *p, Token site, const char *text)
{
    size_t length = strlen(text);
    if (length > MAX_MADE_TOKEN)
        give_up(p->s, site, "# and ## cannot make a token of more than %d bytes", MAX_MADE_TOKEN);
    count_work(p, site, length / sizeof(struct token));
    struct token token = lex(p->s, &(struct lexer){.at = text, .end = text + length});
    token.macro = site;
    return token;
}

static const char *in_quotes(struct preprocessor *p, const char *plain)
{
    Text text = {0};
    append_text(p->arena, &text, "\"");
    for (; *plain; plain++) {
        append_text(p->arena, &text, *plain == '"' || *plain == '\\' ? "\\" : "");
        append_bytes(p->arena, &text, plain, 1);
    }
    append_text(p->arena, &text, "\"");
    return text.at;
}

/* As in DXC, two tokens that do not make one stay apart. */
static bool paste(struct preprocessor *p, Token site, struct token *left, Token right)
{
    const char *text = format(p->arena, "%.*s%.*s", (int)left->length, left->text,
                              (int)right->length, right->text);
    if (after_prefix(text, "/*"))
        return false;
    struct token joined = made_token(p, site, text);
    if (joined.length != left->length + right->length)
        return false;
    joined.follows_space = left->follows_space;
    *left = joined;
    return true;
}

struct substitution {
    Token site;
    const struct macro *macro;
    Arguments arguments;
    Tokens result;
    bool is_left_empty; /* The operand before a `##` had no tokens. */
};

static Tokens tokens_of_argument(struct preprocessor *p, struct argument *a, bool is_pasted)
{
    if (is_pasted && !p->s->options->has_legacy_macros)
        return a->written;
    if (!a->is_expanded)
        a->expanded = expand_all(p, a->written);
    a->is_expanded = true;
    return a->expanded;
}

/* Appends what the body's token stands for, and gives the next one. */
static Token substitute_one(struct preprocessor *p, struct substitution *u, Token token)
{
    Token end = u->macro->body.at + u->macro->body.count;
    bool follows_paste = token->kind == TOKEN_PASTE;
    token += follows_paste;
    struct token own = *token;
    Tokens piece = {&own, 1, 0};
    own.macro = u->site;
    bool follows_space = own.follows_space;
    if (token->kind == '#' && u->macro->kind == FUNCTION_LIKE) {
        Tokens written = u->arguments.at[(++token)->operator - 1].written;
        own = made_token(p, u->site, in_quotes(p, spell_tokens(p, written)));
    } else if (token->name && token->operator) {
        bool is_pasted = follows_paste || (token + 1 < end && token[1].kind == TOKEN_PASTE);
        piece = tokens_of_argument(p, &u->arguments.at[token->operator - 1], is_pasted);
    }
    struct token *last =
        follows_paste && !u->is_left_empty ? &u->result.at[u->result.count - 1] : NULL;
    bool is_rest = u->macro->is_variadic && token->name && token->operator == u->arguments.count;
    bool drops_comma = last && last->kind == ',' && is_rest && !piece.count;
    u->is_left_empty = !piece.count && (!last || drops_comma);
    u->result.count -= drops_comma;
    size_t first = last && piece.count && paste(p, u->site, last, piece.at);
    for (size_t i = first; i < piece.count && count_work(p, u->site, 2); i++) {
        PUSH(p->arena, u->result, piece.at[i]);
        if (!i)
            u->result.at[u->result.count - 1].follows_space = follows_space;
    }
    return token + 1;
}

static void run_pragma_operator(struct preprocessor *p, Token site)
{
    struct token string = take_parenthesis(p) ? next_unexpanded(p) : (struct token){0};
    if (string.kind != TOKEN_STRING || next_unexpanded(p).kind != ')') {
        complain(p->s, site, "_Pragma takes one string in parentheses");
        return;
    }
    Text text = {0};
    Tokens tokens = {0};
    append_string(p->s, &text, &string);
    struct lexer lexer = {.at = text.at, .end = text.at + text.count};
    for (struct token token; (token = lex(p->s, &lexer)).kind && count_work(p, site, 2);) {
        token.macro = site;
        PUSH(p->arena, tokens, token);
    }
    run_pragma(p, site, tokens);
}

static const char *built_in_text(struct preprocessor *p, Token site, const struct macro *m)
{
    Token outer = outside_macros(site);
    struct position place = outer->source ? spelled_position(outer) : (struct position){.path = ""};
    if (m->kind == CURRENT_FILE)
        return in_quotes(p, place.path);
    return format(p->arena, "%u", m->kind == COUNTER ? p->counter++ : place.line);
}

/* False if the name stays as it is. */
static bool expand(struct preprocessor *p, struct token name)
{
    struct macro *m = name.name->macro;
    if (m->kind == FUNCTION_LIKE && !take_parenthesis(p))
        return false;
    struct substitution u = {copy_of(p, name), .macro = m};
    if (!count_work(p, u.site, 4) ||
        (m->kind == FUNCTION_LIKE && !read_arguments(p, u.site, m, &u.arguments)))
        return true;
    if (m->kind == PRAGMA_OPERATOR)
        run_pragma_operator(p, u.site);
    else if (m->kind > FUNCTION_LIKE)
        PUSH(p->arena, u.result, made_token(p, u.site, built_in_text(p, u.site, m)));
    for (Token token = m->body.at;
         m->body.count && token < m->body.at + m->body.count && !p->s->has_stopped;)
        token = substitute_one(p, &u, token);
    if (u.result.count)
        u.result.at->follows_space = name.follows_space;
    push_list(p, u.result, m, false);
    return true;
}

/* In a condition, the operand of `defined` is painted. */
static void protect_operand(struct preprocessor *p)
{
    Tokens ahead = {0};
    for (struct token token = {.kind = '('}; token.kind == '(' && ahead.count < 2;) {
        token = next_unexpanded(p);
        token.is_painted = true;
        if (token.kind)
            PUSH(p->arena, ahead, token);
    }
    push_list(p, ahead, NULL, false);
}

struct token next_expanded(struct preprocessor *p)
{
    for (;;) {
        struct token token = next_unexpanded(p);
        if (p->is_in_condition && !token.is_painted && is_word(&token, "defined"))
            protect_operand(p);
        if (!token.name || !token.name->macro || token.is_painted || !expand(p, token))
            return token;
    }
}
