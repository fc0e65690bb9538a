/* Declarations, and the source as a whole. */
#include "hlsl/parse/parser.h"

typedef struct declaration *Draft;

Draft new_declaration(struct parser *p, enum declaration_kind kind)
{
    Draft d = NEW(p->arena, struct declaration, 1);
    *d = (struct declaration){kind, .at = p->at};
    return d;
}

static void parse_declared_name(struct parser *p, Draft d)
{
    if (is_at(p, '*') || is_at(p, '&') || is_at(p, TOKEN_AND))
        refuse_here(p, "HLSL has no pointers and no references; use 'inout'");
    d->at = p->at;
    d->name = parse_path(p, OF_ANYTHING);
    d->at = last_part(&d->name)->at;
}

static Declaration parse_parameter(struct parser *p)
{
    Draft d = new_declaration(p, DECLARES_VARIABLE);
    parse_attributes(p, &d->attributes);
    d->type = parse_type(p, NULL);
    if (!p->is_lost && (p->at->name || strchr("*&", p->at->kind))) {
        parse_declared_name(p, d);
        note_name(p, declared_name(d), (struct meaning){0});
    }
    d->dimensions = parse_dimensions(p);
    parse_annotations(p, d, AT_TOP);
    if (accept(p, '=')) {
        d->initializer = parse_initializer(p);
        parse_annotations(p, d, AT_TOP);
    }
    return d;
}

/* (':' (path arguments) % ',')? block */
void parse_body(struct parser *p, Draft function)
{
    for (bool has_more = accept(p, ':'); has_more; has_more = accept(p, ',')) {
        struct member_initializer initializer = {.name = parse_path(p, OF_ANYTHING)};
        initializer.arguments = is_at(p, '{') ? parse_initializer(p)->operands : parse_arguments(p);
        PUSH(p->arena, function->member_initializers, initializer);
    }
    function->body = parse_block(p);
}

static void postpone_body(struct parser *p, Draft function)
{
    PUSH(p->arena, p->waiting, (struct waiting_body){function, p->at, p->scope});
    Token at = p->at;
    while (at->kind && (at->kind != '{' || (at != p->at && at[-1].name)))
        at = at->kind == '(' || at->kind == '{' ? after_brackets(at) : at + 1;
    p->at = at->kind ? after_brackets(at) : at;
}

/* '(' parameter % ',' ')' 'const'? ('->' type)? annotation* body? */
static void parse_function(struct parser *p, Draft d)
{
    struct name_scope *outer = p->scope;
    struct path qualifier = d->name;
    qualifier.parts.count--;
    struct name_scope *owner =
        qualifier.parts.count ? meaning_of_path(p, &qualifier).members : NULL;
    struct name_scope *own = open_names(p);
    if (owner)
        PUSH(p->arena, own->imports, owner);
    d->kind = DECLARES_FUNCTION;
    expect(p, '(', "before the parameters");
    if (is_at(p, TOKEN_NAME) && same_text(p->at->name->text, "void") && p->at[1].kind == ')')
        advance(p);
    for (bool has_more = !is_at(p, ')'); has_more; has_more = accept(p, ',')) {
        Declaration parameter = parse_parameter(p);
        PUSH(p->arena, d->members, parameter);
    }
    expect(p, ')', "after the parameters");
    d->dimensions = parse_dimensions(p);
    d->is_const_method = accept_keyword(p, K_CONST);
    if (d->type && d->type->is_auto && accept(p, TOKEN_ARROW)) {
        struct written_type *result = (struct written_type *)parse_whole_type(p);
        result->modifiers |= d->type->modifiers;
        d->type = result;
    }
    if (d->type)
        parse_annotations(p, d, AT_TOP);
    d->is_defined = is_at(p, '{') || is_at(p, ':');
    if (d->is_defined)
        (p->open_structs ? postpone_body : parse_body)(p, d);
    p->scope = outer;
}

/* Else the parentheses hold a constructor's arguments. */
static bool is_at_parameters(struct parser *p)
{
    if (!is_at(p, '('))
        return false;
    struct meaning meaning;
    Token first = p->at + 1;
    Token after = modifiers_at(p, first) ? NULL : after_path(p, first, &meaning);
    if (after)
        return after->name || (meaning.is_type && after->kind != '(') ||
               after_brackets(p->at)->kind == '{';
    return first->kind == ')' || first->kind == '[' || first->kind == TOKEN_ELLIPSIS ||
           starts_type(p, first);
}

static void parse_variable(struct parser *p, Draft d, enum context context)
{
    d->dimensions = parse_dimensions(p);
    parse_attributes(p, &d->attributes);
    parse_annotations(p, d, context);
    if (skip_effect_state(p))
        return;
    if (is_at(p, '(')) {
        struct node *list = new_node(p, NODE_LIST, p->at);
        list->operands = parse_arguments(p);
        d->initializer = list;
        d->is_constructed = true;
    } else if (is_at(p, '{') || accept(p, '=')) {
        d->initializer = parse_initializer(p);
        parse_annotations(p, d, AT_TOP);
    }
}

static void note_declared(struct parser *p, Draft d)
{
    struct meaning meaning = {.is_type = d->kind == DECLARES_ALIAS};
    if (meaning.is_type && d->type->path.parts.count)
        meaning.members = meaning_of_path(p, &d->type->path).members;
    if (d->name.parts.count == 1)
        note_name(p, declared_name(d), meaning);
}

/* type (declarator % ',' ';' | function) */
static void parse_declarators(struct parser *p, enum context context,
                              const struct declaration *head, Declarations *out)
{
    size_t first = out->count;
    const struct written_type *type = parse_type(p, out);
    if (type->definition && is_at(p, ';')) {
        Draft definition = (Draft)out->at[first];
        definition->templates = head->templates;
        definition->is_instantiation = head->is_instantiation;
        EACH (attribute, head->attributes)
            PUSH(p->arena, definition->attributes, *attribute);
    }
    for (bool has_more = !is_at(p, ';'); has_more && !p->is_lost; has_more = accept(p, ',')) {
        Draft d = new_declaration(p, DECLARES_VARIABLE);
        *d = *head;
        d->attributes = (Attributes){0};
        EACH (attribute, head->attributes)
            PUSH(p->arena, d->attributes, *attribute);
        d->kind = type->modifiers & IS_TYPEDEF ? DECLARES_ALIAS : DECLARES_VARIABLE;
        d->type = type;
        if (context != IN_STRUCT || !is_at(p, ':'))
            parse_declared_name(p, d);
        note_declared(p, d);
        if (d->kind == DECLARES_VARIABLE && is_at_parameters(p))
            parse_function(p, d);
        else
            parse_variable(p, d, context);
        PUSH(p->arena, *out, d);
        if (d->is_defined)
            return;
    }
    expect(p, ';', "after the declaration");
}

/* A constructor or a conversion, neither of which starts with a type. */
static bool parse_special_method(struct parser *p, Draft d, Declarations *out)
{
    struct name_scope *scope = p->scope;
    while (scope->is_template_head)
        scope = scope->outer;
    Token at = p->at;
    while (modifiers_at(p, at))
        at++;
    d->is_conversion = keyword_of(at) == K_OPERATOR;
    bool is_inside = at->name && at->name == scope->record && at[1].kind == '(';
    bool is_outside =
        at->name && at[1].kind == TOKEN_SCOPE && at[2].name == at->name && at[3].kind == '(';
    if (!d->is_conversion && !is_inside && !is_outside)
        return false;
    unsigned modifiers = parse_modifiers(p);
    parse_declared_name(p, d);
    if (d->is_conversion) {
        struct written_type *type = parse_type(p, NULL);
        type->modifiers |= modifiers;
        d->type = type;
    }
    parse_function(p, d);
    if (!d->is_defined)
        expect(p, ';', "after the declaration");
    PUSH(p->arena, *out, d);
    return true;
}

static void parse_template_head(struct parser *, Draft);

/* The head of a parameter that is itself a template. Its names end with it. */
static void parse_inner_head(struct parser *p, Draft parameter)
{
    struct name_scope *outer = p->scope;
    if (!descend(p))
        return;
    parse_template_head(p, parameter);
    p->depth--;
    p->scope = outer;
    p->is_in_angles = true;
    if (parameter->is_instantiation ||
        (keyword_of(p->at) != K_TYPENAME && keyword_of(p->at) != K_CLASS))
        expected(p, "parameters and 'class' after 'template'");
}

/* head? ('typename' | 'class') name? ('=' type)? | type name? ('=' value)? */
static Declaration parse_template_parameter(struct parser *p)
{
    Draft d = new_declaration(p, DECLARES_TYPE_PARAMETER);
    if (accept_keyword(p, K_TEMPLATE))
        parse_inner_head(p, d);
    bool is_type = keyword_of(p->at) == K_TYPENAME || keyword_of(p->at) == K_CLASS;
    if (is_type && p->at[1].kind && p->at[2].kind != TOKEN_SCOPE &&
        (!p->at[1].name || p->at[2].kind != '<')) {
        advance(p);
    } else {
        d->kind = DECLARES_VARIABLE;
        d->type = parse_type(p, NULL);
    }
    if (is_at(p, TOKEN_ELLIPSIS))
        refuse_here(p, "HLSL has no variadic templates");
    if (is_at(p, TOKEN_NAME) && !p->has_split_shift) {
        parse_declared_name(p, d);
        note_name(p, declared_name(d),
                  (struct meaning){.is_type = !d->type,
                                   .is_template = d->templates.count,
                                   .is_parameter = true});
    }
    if (accept(p, '='))
        d->initializer = parse_type_or_value(p);
    return d;
}

static void parse_template_head(struct parser *p, Draft d)
{
    Declarations parameters = {0};
    struct name_scope *scope = open_names(p);
    if (!d->templates.count && p->at->name) {
        scope->is_template_head = d->is_instantiation = true;
        PUSH(p->arena, d->templates, parameters);
        return;
    }
    expect(p, '<', "after 'template'");
    p->is_in_angles = true;
    for (bool has_more = !is_at(p, '>'); has_more; has_more = accept(p, ',')) {
        Declaration parameter = parse_template_parameter(p);
        PUSH(p->arena, parameters, parameter);
    }
    p->is_in_angles = false;
    if (!close_angles(p))
        expected(p, "'>' after the parameters of the template");
    scope->is_template_head = true;
    PUSH(p->arena, d->templates, parameters);
}

/* 'using' ('namespace' path | name attribute* '=' type | path) ';' */
static void parse_using(struct parser *p, Draft d)
{
    d->kind = accept_keyword(p, K_NAMESPACE) ? USES_NAMESPACE : USES_NAME;
    accept_keyword(p, K_TYPENAME);
    parse_declared_name(p, d);
    parse_attributes(p, &d->attributes);
    struct meaning meaning = meaning_of_path(p, &d->name);
    if (d->kind == USES_NAMESPACE && meaning.members) {
        PUSH(p->arena, p->scope->imports, meaning.members);
    } else if (d->kind == USES_NAME && accept(p, '=')) {
        d->kind = DECLARES_ALIAS;
        d->type = parse_whole_type(p);
        note_declared(p, d);
    } else if (d->kind == USES_NAME) {
        note_name(p, declared_name(d), meaning);
    }
    expect(p, ';', "after 'using'");
}

static void parse_namespace(struct parser *p, Draft d)
{
    struct name_scope *outer = p->scope;
    d->kind = DECLARES_NAMESPACE;
    if (!is_at(p, '{'))
        parse_declared_name(p, d);
    if (accept(p, '=')) {
        struct node *target = new_node(p, NODE_NAME, p->at);
        target->path = parse_path(p, OF_ANYTHING);
        d->initializer = target;
        note_name(p, declared_name(d), meaning_of_path(p, &target->path));
        expect(p, ';', "after the alias");
        return;
    }
    if (d->name.parts.count > 8)
        refuse_here(p, "a namespace's name may have at most 8 parts");
    EACH (part, d->name.parts) {
        struct meaning *meaning = note_name(p, part->name, (struct meaning){0});
        p->scope = meaning->members = meaning->members ? meaning->members : open_names(p);
    }
    if (expect(p, '{', "before the members"))
        d->members = parse_members(p, AT_TOP);
    expect(p, '}', "after the members");
    p->scope = outer;
}

/* ('cbuffer' | 'tbuffer') name annotation* '{' declaration* '}' */
static void parse_buffer(struct parser *p, Draft d)
{
    d->kind = DECLARES_BUFFER;
    d->is_texture_buffer = keyword_of(p->at - 1) == K_TBUFFER;
    parse_attributes(p, &d->attributes);
    parse_declared_name(p, d);
    parse_annotations(p, d, AT_TOP);
    if (expect(p, '{', "before the members"))
        d->members = parse_members(p, AT_TOP);
    expect(p, '}', "after the members");
}

static void parse_assertion(struct parser *p, Draft d)
{
    struct node *list = new_node(p, NODE_LIST, p->at);
    list->operands = parse_arguments(p);
    d->kind = ASSERTS;
    d->initializer = list;
    expect(p, ';', "after the assertion");
}

static bool skip_technique(struct parser *p)
{
    if (keyword_of(p->at) < K_TECHNIQUE || keyword_of(p->at) > K_TECHNIQUE11 ||
        meaning_of(p, p->at->name).is_known)
        return false;
    caution(p->s, WARN_EFFECTS_SYNTAX, p->at, "this technique of an effect is ignored");
    while (p->at->kind && p->at->kind != '{')
        advance(p);
    p->at = p->at->kind ? after_brackets(p->at) : p->at;
    return true;
}

void parse_declaration(struct parser *p, enum context context, Attributes attributes,
                       Declarations *out)
{
    static const struct {
        enum keyword keyword;
        void (*parse)(struct parser *, Draft);
        bool is_only_at_top;
    } rules[] = {{K_USING, parse_using, false},
                 {K_NAMESPACE, parse_namespace, true},
                 {K_CBUFFER, parse_buffer, true},
                 {K_TBUFFER, parse_buffer, true},
                 {K_STATIC_ASSERT, parse_assertion, false},
                 {K_C_ASSERT, parse_assertion, false}};
    struct name_scope *outer = p->scope;
    Draft d = new_declaration(p, DECLARES_VARIABLE);
    d->attributes = attributes;
    parse_attributes(p, &d->attributes);
    while (d->templates.count < 8 && accept_keyword(p, K_TEMPLATE))
        parse_template_head(p, d);
    parse_attributes(p, &d->attributes);
    bool is_done = p->is_lost || skip_technique(p);
    EACH_ROW (rule, rules) {
        if (!is_done && (context == AT_TOP || !rule->is_only_at_top) &&
            accept_keyword(p, rule->keyword)) {
            rule->parse(p, d);
            PUSH(p->arena, *out, d);
            is_done = true;
        }
    }
    if (!is_done && !parse_special_method(p, d, out))
        parse_declarators(p, context, d, out);
    p->scope = outer;
}

static bool skip_access_label(struct parser *p)
{
    enum keyword word = keyword_of(p->at);
    bool is_label = word >= K_PUBLIC && word <= K_PROTECTED && p->at[1].kind == ':';
    p->at += is_label ? 2 : 0;
    return is_label;
}

Declarations parse_members(struct parser *p, enum context context)
{
    Declarations members = {0};
    if (!descend(p))
        return members;
    while (!p->is_lost && p->at->kind && (!is_at(p, '}') || p->depth == 1)) {
        Token start = p->at;
        size_t count = members.count;
        if (!accept(p, ';') && !(context == IN_STRUCT && skip_access_label(p)))
            parse_declaration(p, context, (Attributes){0}, &members);
        if (p->is_lost) {
            members.count = count;
            recover(p, start);
        }
    }
    p->depth--;
    return members;
}

Declarations parse(struct session *s, Tokens tokens)
{
    struct parser p = {s, s->arena, .at = tokens.at};
    p.root = open_names(&p);
    declare_keywords(s);
    return parse_members(&p, AT_TOP);
}
