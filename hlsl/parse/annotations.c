/* Attributes, semantics, registers, and the remains of the effects framework. */
#include "hlsl/parse/parser.h"

#include <ctype.h>
#include <stdlib.h>

static void parse_attribute(struct parser *p, Attributes *out)
{
    struct attribute attribute = {.at = p->at};
    Text name = {0};
    do {
        if (!is_at(p, TOKEN_NAME)) {
            expected(p, "the name of an attribute");
            return;
        }
        append(p->arena, &name, "%s%s", name.count ? "::" : "", advance(p)->name->text);
    } while (accept(p, TOKEN_SCOPE));
    attribute.name = name.at;
    if (is_at(p, '('))
        attribute.arguments = parse_arguments(p);
    PUSH(p->arena, *out, attribute);
}

/* ('[' attribute % ',' ']' | '[[' attribute % ',' ']]')* */
void parse_attributes(struct parser *p, Attributes *out)
{
    while (accept(p, '[')) {
        bool is_double = accept(p, '[');
        do
            parse_attribute(p, out);
        while (accept(p, ','));
        if (expect(p, ']', "after an attribute") && is_double)
            expect(p, ']', "after an attribute");
    }
}

static bool read_number(const char *digits, uint32_t *out)
{
    char *end;
    unsigned long long number = strtoull(digits, &end, 10);
    *out = (uint32_t)number;
    return isdigit((uint8_t)*digits) && !*end && number <= UINT32_MAX;
}

static void parse_register_word(struct parser *p, struct register_syntax *r, bool is_first)
{
    const char *word = is_at(p, TOKEN_NAME) ? p->at->name->text : "";
    const char *space = after_prefix(word, "space");
    if (space && !r->has_space && read_number(space, &r->space)) {
        r->has_space = true;
    } else if (*word && !r->letter && !r->has_space && strchr("btcsui", tolower(*word)) &&
               (!word[1] || read_number(word + 1, &r->number))) {
        r->letter = (char)tolower(*word);
    } else if (*word && is_first && p->at[1].kind == ',') {
        r->profile = p->at->name;
    } else {
        expected(p, "a register such as 't0', or a space such as 'space1'");
        return;
    }
    advance(p);
    if (r->letter && !r->has_space && accept(p, '[')) {
        r->subscript = parse_expression(p);
        expect(p, ']', "after the register's subscript");
    }
}

/* 'register' '(' (profile ',')? (register ('[' expression ']')?)? (','? space)? ')' */
static void parse_register(struct parser *p, struct declaration *d)
{
    struct register_syntax r = {.at = advance(p)};
    expect(p, '(', "after 'register'");
    parse_register_word(p, &r, true);
    while (accept(p, ','))
        parse_register_word(p, &r, false);
    expect(p, ')', "after the register");
    PUSH(p->arena, d->registers, r);
}

/* 'packoffset' '(' register ('.' lane)? ')' */
static void parse_packoffset(struct parser *p, struct declaration *d)
{
    static const char lanes[] = "xyzwrgba";
    uint32_t row = 0;
    d->packed_at = advance(p);
    expect(p, '(', "after 'packoffset'");
    const char *word = is_at(p, TOKEN_NAME) ? p->at->name->text : "";
    if (tolower(*word) != 'c' || (word[1] && !read_number(word + 1, &row)) || row > UINT16_MAX)
        expected(p, "a register such as 'c0'");
    accept(p, TOKEN_NAME);
    d->packed_offset = row * 16;
    if (accept(p, '.')) {
        const char *lane =
            is_at(p, TOKEN_NAME) && p->at->length == 1 ? strchr(lanes, *p->at->text) : NULL;
        if (!lane)
            expected(p, "x, y, z or w");
        accept(p, TOKEN_NAME);
        d->packed_offset += lane ? (uint32_t)(lane - lanes) % 4 * 4 : 0;
    }
    expect(p, ')', "after the offset");
}

static unsigned parse_payload_user(struct parser *p)
{
    static const char *const users[] = {"caller", "closesthit", "miss", "anyhit"};
    for (unsigned i = 0; i < COUNT(users) && is_at(p, TOKEN_NAME); i++) {
        if (same_text(p->at->name->text, users[i])) {
            advance(p);
            return 1U << i;
        }
    }
    expected(p, "'caller', 'closesthit', 'miss' or 'anyhit'");
    return 0;
}

/* ('read' | 'write') '(' user % ',' ')' */
static void parse_payload_access(struct parser *p, struct payload_access *access)
{
    access->at = advance(p);
    unsigned *users =
        same_text(access->at->name->text, "read") ? &access->readers : &access->writers;
    advance(p);
    for (bool has_more = !is_at(p, ')'); has_more; has_more = accept(p, ','))
        *users |= parse_payload_user(p);
    expect(p, ')', "after the stages");
}

static bool is_at_semantic(struct parser *p, enum context context)
{
    if (!is_at(p, TOKEN_NAME) || context != IN_STRUCT)
        return is_at(p, TOKEN_NAME);
    /* As in DXC, a name alone is never the width of a bit-field. */
    bool is_alone = is_identifier(p->at) && strchr(";,:=<{", p->at[1].kind);
    struct meaning meaning = meaning_of(p, p->at->name);
    if (is_alone && meaning.is_known && !meaning.is_type &&
        !map_get(&p->scope->meanings, p->at->name))
        caution(p->s, WARN_SEMANTIC_COLLISION, p->at,
                "'%s' is a semantic here; for the width of a bit-field, write '(%s)'",
                p->at->name->text, p->at->name->text);
    return is_alone;
}

static void skip_annotation_block(struct parser *p)
{
    caution(p->s, WARN_EFFECTS_SYNTAX, p->at, "this annotation of an effect is ignored");
    while (p->at->kind && advance(p)->kind != '>')
        continue;
}

/* (':' (semantic | register | packoffset | payload qualifier | width))* annotations? */
void parse_annotations(struct parser *p, struct declaration *d, enum context context)
{
    while (accept(p, ':')) {
        bool has_arguments = is_at(p, TOKEN_NAME) && p->at[1].kind == '(';
        if (has_arguments && keyword_of(p->at) == K_REGISTER)
            parse_register(p, d);
        else if (has_arguments && keyword_of(p->at) == K_PACKOFFSET)
            parse_packoffset(p, d);
        else if (has_arguments &&
                 (same_text(p->at->name->text, "read") || same_text(p->at->name->text, "write")))
            parse_payload_access(p, &d->access);
        else if (is_at_semantic(p, d->kind == DECLARES_VARIABLE ? context : AT_TOP))
            d->semantic = advance(p);
        else if (context == IN_STRUCT && d->kind == DECLARES_VARIABLE)
            d->bits = parse_choice(p);
        else
            expected(p, "a semantic, 'register' or 'packoffset'");
    }
    if (is_at(p, '<') && d->kind == DECLARES_VARIABLE)
        skip_annotation_block(p);
}

/* '=' 'sampler_state' '{' ... '}' | '{' name '=' ... '}' */
bool skip_effect_state(struct parser *p)
{
    bool is_named = is_at(p, '=') && keyword_of(p->at + 1) == K_SAMPLER_STATE;
    Token open = is_named ? p->at + 2 : p->at;
    if (p->is_lost || open->kind != '{')
        return false;
    Token end = after_brackets(open);
    if (!is_named && end[-2].kind != ';' &&
        !(end > open + 2 && open[1].kind == '{' && end[-3].kind == ';'))
        return false;
    caution(p->s, WARN_EFFECTS_SYNTAX, open, "this state of an effect is ignored");
    p->at = end;
    return true;
}
