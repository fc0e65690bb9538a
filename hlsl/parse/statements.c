/* Statements. */
#include "hlsl/parse/parser.h"

typedef struct statement_syntax *Draft;

static Syntax parse_statement(struct parser *);

static Draft new_statement(struct parser *p, enum statement_kind kind)
{
    Draft s = NEW(p->arena, struct statement_syntax, 1);
    *s = (struct statement_syntax){kind, .at = p->at};
    return s;
}

static Syntax parse_scoped(struct parser *p)
{
    struct name_scope *outer = p->scope;
    open_names(p);
    Syntax s = parse_statement(p);
    p->scope = outer;
    return s;
}

/* A condition may declare the variable that it tests. */
static void parse_condition(struct parser *p, Draft s)
{
    if (p->is_lost || !starts_declaration(p)) {
        s->value = parse_expression(p);
        return;
    }
    struct declaration *d = new_declaration(p, DECLARES_VARIABLE);
    d->type = parse_type(p, NULL);
    struct node *name = new_node(p, NODE_NAME, d->at = p->at);
    name->path = d->name = parse_path(p, OF_ANYTHING);
    note_name(p, declared_name(d), (struct meaning){0});
    expect(p, '=', "after the variable of a condition");
    d->initializer = parse_initializer(p);
    PUSH(p->arena, s->declarations, d);
    s->value = name;
}

static void parse_tested_body(struct parser *p, Draft s)
{
    expect(p, '(', "before the condition");
    parse_condition(p, s);
    expect(p, ')', "after the condition");
    s->body = parse_scoped(p);
}

/* A chain of `else if` is read in a loop, so that it may be long. */
static void parse_if(struct parser *p, Draft s)
{
    for (unsigned links = 0;; links++) {
        parse_tested_body(p, s);
        if (!accept_keyword(p, K_ELSE))
            return;
        if (keyword_of(p->at) != K_IF || links >= MAX_TREE_HEIGHT) {
            s->otherwise = parse_scoped(p);
            return;
        }
        Draft next = new_statement(p, DO_IF);
        advance(p);
        s->otherwise = next;
        s = next;
    }
}

/* 'for' '(' statement condition? ';' expression? ')' statement */
static void parse_for(struct parser *p, Draft s)
{
    expect(p, '(', "after 'for'");
    s->first = parse_statement(p);
    if (!is_at(p, ';'))
        parse_condition(p, s);
    expect(p, ';', "after the condition");
    s->step = is_at(p, ')') ? NULL : parse_expression(p);
    expect(p, ')', "after the step of the loop");
    s->body = parse_scoped(p);
}

static void parse_do(struct parser *p, Draft s)
{
    s->body = parse_scoped(p);
    if (!accept_keyword(p, K_WHILE))
        expected(p, "'while' after the body of 'do'");
    expect(p, '(', "before the condition");
    s->value = parse_expression(p);
    expect(p, ')', "after the condition");
    expect(p, ';', "after the loop");
}

static void parse_label(struct parser *p, Draft s)
{
    s->value = keyword_of(s->at) == K_CASE ? parse_choice(p) : NULL;
    expect(p, ':', "after the label");
}

static void parse_jump(struct parser *p, Draft s)
{
    s->value = s->kind == DO_RETURN && !is_at(p, ';') ? parse_initializer(p) : NULL;
    while (s->value && is_at(p, ',')) {
        p->at = s->at + 1;
        s->value = parse_expression(p);
    }
    expect(p, ';', "after the statement");
}

static bool parse_by_keyword(struct parser *p, Draft s)
{
    static const struct {
        enum keyword keyword;
        enum statement_kind kind;
        void (*parse)(struct parser *, Draft);
    } rules[] = {{K_IF, DO_IF, parse_if},
                 {K_FOR, DO_FOR, parse_for},
                 {K_WHILE, DO_FOR, parse_tested_body},
                 {K_DO, DO_WHILE, parse_do},
                 {K_SWITCH, DO_SWITCH, parse_tested_body},
                 {K_CASE, DO_CASE, parse_label},
                 {K_DEFAULT, DO_CASE, parse_label},
                 {K_RETURN, DO_RETURN, parse_jump},
                 {K_BREAK, DO_BREAK, parse_jump},
                 {K_CONTINUE, DO_CONTINUE, parse_jump},
                 {K_DISCARD, DO_DISCARD, parse_jump}};
    EACH_ROW (rule, rules) {
        if (!accept_keyword(p, rule->keyword))
            continue;
        struct name_scope *outer = p->scope;
        if (rule->keyword != K_FOR || p->s->version >= HLSL_2021)
            open_names(p);
        s->kind = rule->kind;
        rule->parse(p, s);
        p->scope = outer;
        return true;
    }
    return false;
}

static Syntax parse_statement(struct parser *p)
{
    Draft s = new_statement(p, DO_NOTHING);
    if (!descend(p))
        return s;
    parse_attributes(p, &s->attributes);
    s->at = p->at;
    if (is_at(p, '{')) {
        Attributes attributes = s->attributes;
        *s = *parse_block(p);
        s->attributes = attributes;
    } else if (!accept(p, ';') && !parse_by_keyword(p, s) && !p->is_lost) {
        s->kind = starts_declaration(p) ? DO_DECLARE : DO_EXPRESSION;
        if (s->kind == DO_DECLARE) {
            parse_declaration(p, IN_BLOCK, s->attributes, &s->declarations);
        } else {
            s->value = parse_expression(p);
            expect(p, ';', "after the expression");
        }
    }
    p->depth--;
    return s;
}

/* '{' statement* '}' */
Syntax parse_block(struct parser *p)
{
    Draft block = new_statement(p, DO_BLOCK);
    struct name_scope *outer = p->scope;
    if (!expect(p, '{', "before the statements"))
        return block;
    struct name_scope *own = open_names(p);
    while (!p->is_lost && p->at->kind && !is_at(p, '}')) {
        Token start = p->at;
        Syntax s = parse_statement(p);
        if (p->is_lost) {
            s = new_statement(p, DO_BROKEN);
            recover(p, start);
            p->scope = own;
        }
        PUSH(p->arena, block->statements, s);
    }
    p->scope = outer;
    block->end = p->at;
    expect(p, '}', "to close the block");
    return block;
}
