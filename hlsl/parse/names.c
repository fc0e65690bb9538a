/* Qualified names, and what little the parser knows about them. */
#include "hlsl/builtins/builtins.h"
#include "hlsl/parse/parser.h"

enum { MAX_LOOKAHEAD = 1024 };

struct name_scope *open_names(struct parser *p)
{
    struct name_scope *scope = NEW(p->arena, struct name_scope, 1);
    scope->outer = p->scope;
    return p->scope = scope;
}

/* What follows a template's head is declared outside that head. */
struct meaning *note_name(struct parser *p, Name name, struct meaning meaning)
{
    struct name_scope *scope = p->scope;
    for (; scope->is_template_head; scope = scope->outer)
        meaning.is_template = true;
    struct meaning *known = map_get(&scope->meanings, name);
    if (!known)
        map_put(p->arena, &scope->meanings, name, known = NEW(p->arena, struct meaning, 1));
    *known =
        (struct meaning){true, meaning.is_type, meaning.is_template || known->is_template,
                         meaning.members ? meaning.members : known->members, meaning.is_parameter};
    name->is_a_type |= meaning.is_type;
    name->is_a_template |= meaning.is_template;
    return known;
}

static const struct meaning *find_in(struct parser *p, struct name_scope *scope, Name name,
                                     unsigned depth)
{
    if (scope->visit == p->visits || depth > MAX_NESTING)
        return NULL;
    scope->visit = p->visits;
    const struct meaning *found = map_get(&scope->meanings, name);
    for (size_t i = 0; !found && i < scope->imports.count; i++)
        found = find_in(p, scope->imports.at[i], name, depth + 1);
    return found;
}

/* Without a declaration in sight, any declaration of the name must serve as a guess. */
static struct meaning guess(struct parser *p, Name name, Name builtin_name)
{
    const struct builtin *builtin = builtin_named(p->s, builtin_name);
    if (is_builtin_type(builtin))
        return (struct meaning){true, true, .is_template = is_builtin_template(builtin)};
    return (struct meaning){.is_type = name->is_a_type, .is_template = name->is_a_template};
}

struct meaning meaning_of(struct parser *p, Name name)
{
    p->visits++;
    for (struct name_scope *scope = p->scope; scope; scope = scope->outer) {
        const struct meaning *found = find_in(p, scope, name, 0);
        if (found)
            return *found;
    }
    return guess(p, name, name);
}

static struct meaning member_meaning(struct parser *p, struct name_scope *scope, Name qualifier,
                                     Name name)
{
    p->visits++;
    const struct meaning *found = scope ? find_in(p, scope, name, 0) : NULL;
    if (found)
        return *found;
    bool is_vulkan = qualifier && same_text(qualifier->text, "vk");
    return guess(p, name,
                 is_vulkan ? name_for(p->s, format(p->arena, "vk::%s", name->text)) : name);
}

struct meaning meaning_of_path(struct parser *p, const struct path *path)
{
    struct meaning meaning = {.members = p->root};
    Name qualifier = NULL;
    EACH (part, path->parts) {
        meaning = qualifier || path->is_rooted
                      ? member_meaning(p, meaning.members, qualifier, part->name)
                      : meaning_of(p, part->name);
        qualifier = part->name;
    }
    return meaning;
}

/* Null unless what starts at a '<' can be the arguments of a template. */
static Token after_angles(Token at)
{
    int depth = 0;
    int brackets = 0;
    for (Token limit = at + MAX_LOOKAHEAD; at < limit && !strchr(";{}", at->kind); at++) {
        brackets += (at->kind == '(' || at->kind == '[') - (at->kind == ')' || at->kind == ']');
        if (!brackets)
            depth += (at->kind == '<') - (at->kind == '>') - 2 * (at->kind == TOKEN_SHIFT_RIGHT);
        if (brackets < 0)
            break;
        if (depth <= 0)
            return at + 1;
    }
    return NULL;
}

/* Of a name that is not in sight, only what follows can tell. */
static bool has_arguments(Token open, struct meaning meaning, enum path_use use)
{
    if (open->kind != '<' || meaning.is_known)
        return open->kind == '<' && meaning.is_template;
    Token after = after_angles(open);
    Token first = open + 1;
    bool starts_with_type =
        first->name && (first->name->is_a_type || is_builtin_type(first->name->builtin));
    return after && (use == OF_A_TYPE || after->kind == TOKEN_SCOPE ||
                     (meaning.is_template && meaning.is_type) ||
                     ((meaning.is_template || starts_with_type) && after->kind == '('));
}

Token after_path(struct parser *p, Token at, struct meaning *out)
{
    bool is_qualified = at->kind == TOKEN_SCOPE;
    Name qualifier = NULL;
    *out = (struct meaning){.members = p->root};
    for (at += is_qualified;; at++, is_qualified = true) {
        at += keyword_of(at) == K_TEMPLATE;
        if (!is_identifier(at))
            return NULL;
        *out = is_qualified ? member_meaning(p, out->members, qualifier, at->name)
                            : meaning_of(p, at->name);
        qualifier = at++->name;
        Token after =
            at->kind == '<' && (out->is_template || !out->is_known) ? after_angles(at) : NULL;
        at = after ? after : at;
        if (at->kind != TOKEN_SCOPE)
            return at;
    }
}

bool close_angles(struct parser *p)
{
    if (is_at(p, TOKEN_SHIFT_RIGHT) && !p->has_split_shift)
        return p->has_split_shift = true;
    return accept(p, TOKEN_SHIFT_RIGHT) || accept(p, '>');
}

/* '<' (type | value) % ',' '>' */
static Nodes parse_template_arguments(struct parser *p)
{
    Nodes arguments = {0};
    bool was_in_angles = p->is_in_angles;
    advance(p);
    if (close_angles(p) || !descend(p))
        return arguments;
    p->is_in_angles = true;
    do {
        Node argument = parse_type_or_value(p);
        PUSH(p->arena, arguments, argument);
    } while (accept(p, ','));
    p->is_in_angles = was_in_angles;
    p->depth--;
    if (!close_angles(p))
        expected(p, "'>' after the arguments of a template");
    return arguments;
}

static Name parse_operator_name(struct parser *p)
{
    Token sign = p->at;
    if (accept(p, '(') || accept(p, '['))
        return expect(p, sign->kind == '(' ? ')' : ']', "in the operator's name")
                   ? name_for(p->s, sign->kind == '(' ? "operator()" : "operator[]")
                   : NULL;
    if (sign->name)
        return name_for(p->s, "operator type");
    if (sign->kind < ' ' || strchr(";{}:.?#", sign->kind))
        return expected(p, "an operator"), NULL;
    advance(p);
    return name_for(p->s, format(p->arena, "operator%.*s", (int)sign->length, sign->text));
}

/* '::'? ('template'? name arguments?) % '::' */
struct path parse_path(struct parser *p, enum path_use use)
{
    bool is_member = use == OF_A_MEMBER;
    /* Nearly all have one part, and paths take more memory than any other syntax. */
    struct path path = {accept(p, TOKEN_SCOPE), {NEW(p->arena, struct path_part, 1), 0, 1}};
    struct meaning meaning = {.members = path.is_rooted ? p->root : NULL};
    Name qualifier = NULL;
    do {
        bool is_template = accept_keyword(p, K_TEMPLATE);
        struct path_part part = {.at = p->at};
        if (accept_keyword(p, K_OPERATOR))
            part.name = parse_operator_name(p);
        else if (!p->is_lost && is_identifier(p->at))
            part.name = advance(p)->name;
        else
            expected(p, "a name");
        part.name = part.name ? part.name : name_for(p->s, "");
        meaning = qualifier || path.is_rooted || is_member
                      ? member_meaning(p, meaning.members, qualifier, part.name)
                      : meaning_of(p, part.name);
        meaning.is_known &= !is_member;
        meaning.is_template |= !meaning.is_known && (same_text(part.name->text, "Load") ||
                                                     same_text(part.name->text, "Store") ||
                                                     after_prefix(part.name->text, "RawBuffer") ||
                                                     strstr(part.name->text, "_pointer_cast"));
        part.has_arguments = is_at(p, '<') && (is_template || has_arguments(p->at, meaning, use));
        if (part.has_arguments)
            part.arguments = parse_template_arguments(p);
        PUSH(p->arena, path.parts, part);
        qualifier = part.name;
    } while (!p->has_split_shift && accept(p, TOKEN_SCOPE));
    return path;
}
