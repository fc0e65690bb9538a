/* Types as they are written. */
#include "hlsl/parse/parser.h"

static bool is_type_keyword(Token at)
{
    static const enum keyword words[] = {K_STRUCT,   K_CLASS, K_INTERFACE, K_ENUM,
                                         K_TYPENAME, K_AUTO,  K_DECLTYPE,  K_GNU_DECLTYPE};
    EACH_ROW (word, words)
        if (keyword_of(at) == *word)
            return true;
    return false;
}

bool starts_type(struct parser *p, Token at)
{
    struct meaning meaning;
    return modifiers_at(p, at) || is_type_keyword(at) ||
           (after_path(p, at, &meaning) && meaning.is_type);
}

bool starts_declaration(struct parser *p)
{
    enum keyword word = keyword_of(p->at);
    if (modifiers_at(p, p->at) || is_type_keyword(p->at) || word == K_USING || word == K_C_ASSERT ||
        (word == K_STATIC_ASSERT && p->at[1].kind == '('))
        return true;
    struct meaning meaning;
    Token after = after_path(p, p->at, &meaning);
    return after &&
           (after->name || (meaning.is_known && meaning.is_type && strchr("*&;", after->kind)));
}

static bool differ_in(unsigned field, unsigned a, unsigned b)
{
    return a & field && b & field && (a ^ b) & field;
}

static unsigned parse_more_modifiers(struct parser *p, unsigned all)
{
    for (unsigned one; !p->is_lost && (one = modifiers_at(p, p->at)); advance(p)) {
        if (differ_in(PRIMITIVE_MODIFIER, all, one) || differ_in(MESH_MODIFIER, all, one))
            complain(p->s, p->at, "'%s' contradicts an earlier modifier", p->at->name->text);
        else
            all |= one;
    }
    return all;
}

unsigned parse_modifiers(struct parser *p)
{
    return parse_more_modifiers(p, 0);
}

/* `unsigned` alone is `unsigned int`. */
static bool names_no_type(struct parser *p, unsigned modifiers)
{
    return modifiers & (IS_UNSIGNED | IS_SIGNED) && !starts_type(p, p->at);
}

static void parse_decltype(struct parser *p, struct written_type *type)
{
    bool was_in_angles = p->is_in_angles;
    p->is_in_angles = false;
    expect(p, '(', "after 'decltype'");
    type->operand = parse_expression(p);
    expect(p, ')', "after the operand of 'decltype'");
    p->is_in_angles = was_in_angles;
}

/* What lies in a type that a template's parameter decides must say that it is a type or template.
 */
static void check_dependent_name(struct parser *p, const struct written_type *type)
{
    const struct path *path = &type->path;
    if (p->is_lost || path->parts.count < 2)
        return;
    bool depends = false;
    for (Token at = path->parts.at[0].at; at < path->parts.at[1].at; at++)
        depends |= is_identifier(at) && meaning_of(p, at->name).is_parameter;
    const struct path_part *last = last_part(path);
    if (depends && !path->parts.at[0].has_arguments && !is_type_keyword(type->at))
        complain(p->s, type->at,
                 "write 'typename' before a type that lies in a template's parameter");
    else if (depends && keyword_of(type->at) == K_TYPENAME && last->has_arguments &&
             keyword_of(last->at - 1) != K_TEMPLATE)
        complain(p->s, last->at,
                 "write 'template' before '%s', since it depends on a template's parameter",
                 last->name->text);
}

/* modifier* (path | definition | 'auto' | 'decltype' '(' expression ')') modifier* */
struct written_type *parse_type(struct parser *p, Declarations *definitions)
{
    struct written_type *type = NEW(p->arena, struct written_type, 1);
    type->modifiers = parse_modifiers(p);
    type->at = p->at;
    if (p->is_lost || names_no_type(p, type->modifiers))
        return type;
    if (starts_definition(p) && !definitions) {
        refuse_here(p, "a type cannot be defined here");
    } else if (starts_definition(p)) {
        type->definition = parse_definition(p);
        PUSH(p->arena, *definitions, type->definition);
    } else if (accept_keyword(p, K_AUTO)) {
        type->is_auto = true;
    } else if (accept_keyword(p, K_DECLTYPE) || accept_keyword(p, K_GNU_DECLTYPE)) {
        parse_decltype(p, type);
    } else {
        type->is_tagged = is_type_keyword(p->at) && keyword_of(advance(p)) != K_TYPENAME;
        if (!is_identifier(p->at) && p->at->kind != TOKEN_SCOPE)
            expected(p, "a type");
        type->path = parse_path(p, OF_A_TYPE);
        if (type->is_tagged && type->path.parts.count == 1 &&
            !meaning_of_path(p, &type->path).is_known)
            note_name(p, type->path.parts.at[0].name, (struct meaning){.is_type = true});
        if (definitions)
            check_dependent_name(p, type);
    }
    if (!p->has_split_shift)
        type->modifiers = parse_more_modifiers(p, type->modifiers);
    return type;
}

/* ('[' expression? ']')* */
Nodes parse_dimensions(struct parser *p)
{
    Nodes dimensions = {0};
    bool was_in_angles = p->is_in_angles;
    p->is_in_angles = false;
    while (is_at(p, '[') && p->at[1].kind != '[') {
        advance(p);
        Node length = is_at(p, ']') ? NULL : parse_expression(p);
        PUSH(p->arena, dimensions, length);
        expect(p, ']', "after the length of an array");
    }
    p->is_in_angles = was_in_angles;
    return dimensions;
}

const struct written_type *parse_whole_type(struct parser *p)
{
    struct written_type *type = parse_type(p, NULL);
    type->dimensions = parse_dimensions(p);
    if (is_at(p, '*') || is_at(p, '&'))
        refuse_here(p, "HLSL has no pointers and no references");
    return type;
}
