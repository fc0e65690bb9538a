/* Reads the files line by line, and runs each directive. */
#include "hlsl/base/literals.h"
#include "hlsl/preprocess/preprocessor.h"

static struct lexer *current(struct preprocessor *p)
{
    return &p->files.at[p->files.count - 1];
}

bool count_work(struct preprocessor *p, Token at, size_t tokens)
{
    p->work += tokens;
    if (p->work > MAX_TOKENS)
        give_up(p->s, at, "the source, with its includes and macros, has more than %d tokens",
                MAX_TOKENS);
    return !p->s->has_stopped;
}

/* The tokens last until the next directive is read. */
static Tokens read_line(struct preprocessor *p)
{
    p->line.count = 0;
    while (!at_line_end(p->s, current(p)) && !p->s->has_stopped) {
        struct token token = lex(p->s, current(p));
        token.warning_state = p->warning_state;
        PUSH(p->arena, p->line, token);
        count_work(p, &token, 1);
    }
    return p->line;
}

static Name macro_name(struct preprocessor *p, Token directive, Tokens operands)
{
    if (!operands.count || !operands.at->name)
        complain(p->s, operands.count ? operands.at : directive, "expected the name of a macro");
    return operands.count ? operands.at->name : NULL;
}

static bool test(struct preprocessor *p, Token directive, Tokens operands)
{
    if (!strstr(directive->name->text, "def"))
        return holds(p, directive, operands);
    Name name = macro_name(p, directive, operands);
    return name && !name->macro == (strstr(directive->name->text, "ndef") != NULL);
}

static bool opens_conditional(Token directive)
{
    return is_word(directive, "if") || is_word(directive, "ifdef") || is_word(directive, "ifndef");
}

static bool is_alternative(Token directive)
{
    return is_word(directive, "else") || is_word(directive, "elif") ||
           is_word(directive, "elifdef") || is_word(directive, "elifndef");
}

/* Whether the lines after an #else or an #elif count. */
static bool take_alternative(struct preprocessor *p, Token directive, Tokens operands)
{
    struct conditional *c = &p->conditionals.at[p->conditionals.count - 1];
    if (c->has_else)
        complain(p->s, directive, "#%s comes after #else", directive->name->text);
    c->has_else |= is_word(directive, "else");
    if (c->was_taken)
        return false;
    return c->was_taken = c->has_else || test(p, directive, operands);
}

static void skip_group(struct preprocessor *p)
{
    for (unsigned depth = 0; !p->s->has_stopped;) {
        skip_to_directive(p->s, current(p));
        if (!lex(p->s, current(p)).kind)
            return;
        if (at_line_end(p->s, current(p)))
            continue;
        struct token directive = lex(p->s, current(p));
        count_work(p, &directive, 1);
        depth += opens_conditional(&directive);
        if (is_word(&directive, "endif") && !depth--) {
            read_line(p);
            p->conditionals.count--;
            return;
        }
        if (!depth && is_alternative(&directive) && take_alternative(p, &directive, read_line(p)))
            return;
    }
}

static void open_conditional(struct preprocessor *p, Token directive, Tokens operands)
{
    bool is_taken = test(p, directive, operands);
    PUSH(p->arena, p->conditionals, (struct conditional){*directive, is_taken, false});
    if (!is_taken)
        skip_group(p);
}

static void end_group(struct preprocessor *p, Token directive, Tokens operands)
{
    if (p->conditionals.count == current(p)->outer_conditionals)
        complain(p->s, directive, "#%s has no #if", directive->name->text);
    else if (is_word(directive, "endif"))
        p->conditionals.count--;
    else if (!take_alternative(p, directive, operands))
        skip_group(p);
}

static void undefine(struct preprocessor *p, Token directive, Tokens operands)
{
    Name name = macro_name(p, directive, operands);
    if (name)
        name->macro = NULL;
}

static void raise_message(struct preprocessor *p, Token directive, Tokens operands)
{
    const char *text = operands.count ? spell_tokens(p, operands) : directive->name->text;
    if (is_word(directive, "error"))
        complain(p->s, directive, "%s", text);
    else
        caution(p->s, WARN_DIRECTIVE, directive, "%s", text);
}

static void set_line(struct preprocessor *p, Token directive, Tokens operands)
{
    struct literal number;
    operands = expand_all(p, operands);
    if (!operands.count || operands.at->kind != TOKEN_NUMBER) {
        complain(p->s, directive, "expected the number of a line");
        return;
    }
    if (!read_literal(p->s, operands.at, &number))
        return;
    struct source *source = NEW(p->arena, struct source, 1);
    *source = *current(p)->source;
    struct token here = {.text = current(p)->at, .source = source};
    source->line_shift += (int64_t)(uint32_t)number.bits - spelled_position(&here).line - 1;
    if (operands.count > 1 && operands.at[1].kind == TOKEN_STRING) {
        Text path = {0};
        append_string(p->s, &path, &operands.at[1]);
        source->path = path.at;
    }
    current(p)->source = source;
}

static void run_directive(struct preprocessor *p)
{
    static const struct {
        const char *name;
        void (*run)(struct preprocessor *, Token directive, Tokens operands);
    } directives[] = {
        {"define", define_macro},    {"endif", end_group},         {"if", open_conditional},
        {"ifdef", open_conditional}, {"ifndef", open_conditional}, {"else", end_group},
        {"elif", end_group},         {"elifdef", end_group},       {"elifndef", end_group},
        {"include", include_file},   {"undef", undefine},          {"pragma", run_pragma},
        {"line", set_line},          {"error", raise_message},     {"warning", raise_message}};
    Tokens line = read_line(p);
    if (!line.count || p->s->has_stopped)
        return;
    struct token directive = line.at[0];
    EACH_ROW (row, directives) {
        if (is_word(&directive, row->name)) {
            row->run(p, &directive, tokens_after(line, 1));
            return;
        }
    }
    if (directive.kind == TOKEN_NUMBER)
        set_line(p, &directive, line);
    else
        complain(p->s, &directive, "there is no such preprocessing directive");
}

struct token next_in_files(struct preprocessor *p)
{
    while (!p->s->has_stopped) {
        struct token token = lex(p->s, current(p));
        if (token.kind == '#' && token.starts_line) {
            run_directive(p);
            continue;
        }
        if (token.kind && count_work(p, &token, 1))
            return token;
        for (; p->conditionals.count > current(p)->outer_conditionals; p->conditionals.count--)
            complain(p->s, &p->conditionals.at[p->conditionals.count - 1].directive,
                     "this conditional has no #endif");
        if (p->files.count == 1)
            return token;
        p->files.count--;
    }
    return (struct token){.text = ""};
}
