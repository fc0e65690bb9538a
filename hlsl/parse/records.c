/* Structs, interfaces and enums. */
#include "hlsl/parse/parser.h"

/* It is one if a body, a base or a semicolon follows its name. */
bool starts_definition(struct parser *p)
{
    enum keyword word = keyword_of(p->at);
    if (word != K_STRUCT && word != K_CLASS && word != K_INTERFACE && word != K_ENUM)
        return false;
    struct meaning meaning;
    Token after = after_path(p, p->at + 1, &meaning);
    return !after || after->kind == '{' || after->kind == ':' || after->kind == ';';
}

/* 'enum' ('class' | 'struct')? name? (':' type)? ('{' (name ('=' value)?) % ',' '}')? */
static void parse_enum(struct parser *p, struct declaration *d)
{
    d->is_scoped = accept_keyword(p, K_CLASS) || accept_keyword(p, K_STRUCT);
    struct name_scope *members = NEW(p->arena, struct name_scope, 1);
    if (is_identifier(p->at)) {
        d->at = p->at;
        d->name = parse_path(p, OF_ANYTHING);
        note_name(p, declared_name(d), (struct meaning){.is_type = true, .members = members});
    }
    if (accept(p, ':'))
        d->type = parse_type(p, NULL);
    d->is_defined = accept(p, '{');
    while (d->is_defined && !p->is_lost && !is_at(p, '}')) {
        struct declaration *item = new_declaration(p, DECLARES_VARIABLE);
        item->name = parse_path(p, OF_A_MEMBER);
        item->initializer = accept(p, '=') ? parse_choice(p) : NULL;
        struct meaning *value = NEW(p->arena, struct meaning, 1);
        value->is_known = true;
        map_put(p->arena, &members->meanings, declared_name(item), value);
        if (!d->is_scoped)
            note_name(p, declared_name(item), *value);
        PUSH(p->arena, d->members, item);
        if (!accept(p, ','))
            break;
    }
    if (d->is_defined)
        expect(p, '}', "after the enumerators");
}

static void parse_bases(struct parser *p, struct declaration *d, struct name_scope *members)
{
    do {
        (void)(accept_keyword(p, K_PUBLIC) || accept_keyword(p, K_PRIVATE) ||
               accept_keyword(p, K_PROTECTED));
        const struct written_type *base = parse_type(p, NULL);
        struct name_scope *inherited = meaning_of_path(p, &base->path).members;
        if (inherited)
            PUSH(p->arena, members->imports, inherited);
        PUSH(p->arena, d->bases, base);
    } while (accept(p, ','));
}

static void parse_waiting_bodies(struct parser *p)
{
    struct parser resumed = *p;
    p->waiting = (__typeof__(p->waiting)){0};
    EACH (body, resumed.waiting) {
        p->at = body->start;
        p->scope = body->scope;
        p->is_lost = p->s->has_stopped;
        parse_body(p, body->function);
        if (p->is_lost)
            body->function->body = NULL;
    }
    p->at = resumed.at;
    p->scope = resumed.scope;
    p->is_lost = resumed.is_lost || p->s->has_stopped;
}

/* 'struct' attribute* path? (':' type % ',')? ('{' declaration* '}')? */
static void parse_struct(struct parser *p, struct declaration *d)
{
    struct name_scope *outer = p->scope;
    struct name_scope *members = NEW(p->arena, struct name_scope, 1);
    members->outer = outer;
    parse_attributes(p, &d->attributes);
    if (is_identifier(p->at)) {
        d->at = p->at;
        d->name = parse_path(p, OF_ANYTHING);
        members->record = declared_name(d);
        bool is_first = !last_part(&d->name)->has_arguments && !is_at(p, ';');
        if (d->name.parts.count == 1)
            note_name(p, members->record,
                      (struct meaning){.is_type = true, .members = is_first ? members : NULL});
    }
    if (accept(p, ':'))
        parse_bases(p, d, members);
    if ((is_at(p, ';') && members->record) || !expect(p, '{', "before the members"))
        return;
    d->is_defined = true;
    p->scope = members;
    p->open_structs++;
    d->members = parse_members(p, IN_STRUCT);
    expect(p, '}', "after the members");
    p->scope = outer;
    if (!--p->open_structs)
        parse_waiting_bodies(p);
}

Declaration parse_definition(struct parser *p)
{
    bool is_enum = keyword_of(p->at) == K_ENUM;
    struct declaration *d = new_declaration(p, is_enum ? DECLARES_ENUM : DECLARES_STRUCT);
    d->is_class = keyword_of(p->at) == K_CLASS;
    d->is_interface = keyword_of(advance(p)) == K_INTERFACE;
    (is_enum ? parse_enum : parse_struct)(p, d);
    return d;
}
