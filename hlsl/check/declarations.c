/* Checks a declaration by its kind, and the source as a whole. */
#include "hlsl/check/checker.h"

/* That of its qualifier, with the parameters of the templates that it stands under. */
struct scope *scope_of_definition(struct checker *c, Declaration d)
{
    struct scope *own = c->frame.scope;
    struct scope *named = d->name.parts.count > 1 ? qualifying_scope(c, &d->name) : own;
    if (!named || named == own || own->kind != TEMPLATE_SCOPE)
        return named;
    struct scope *both = open_scope(c, TEMPLATE_SCOPE, named);
    both->symbols = own->symbols;
    return both;
}

static void declare_alias(struct checker *c, Declaration d)
{
    TypeRef type = resolve_open_type(c, d->type, d->dimensions);
    if (!type || d->initializer)
        complain(c->s, d->at, "an alias cannot be 'auto', or have an initializer");
    type = type ? type : c->types->error;
    if (type->record && !type->record->own_name && declared_name(d)) {
        type->record->own_name = declared_name(d);
        type->record->name = full_name(c, declared_name(d));
    }
    struct symbol alias = {SYMBOL_TYPE, .type = type,
                           .is_dependent = is_dependent_type(c, d->type)};
    annotate_alias(c, &alias, d);
    declare_symbol(c, declared_name(d), d->at, alias);
}

static struct scope *namespace_named(struct checker *c, const struct path *path)
{
    const struct symbol *symbol = look_up(c, path, true).symbol;
    const char *name = last_part(path)->name->text;
    if (symbol && symbol->kind == SYMBOL_NAMESPACE)
        return symbol->scope;
    if (!same_text(name, "hlsl") && !same_text(name, "vk") && !same_text(name, "dx"))
        complain_unknown(c, path, "namespace");
    return open_scope(c, NAMESPACE_SCOPE, NULL);
}

static void declare_namespace(struct checker *c, Declaration d)
{
    struct scope *outer = c->frame.scope;
    if (d->initializer) {
        declare_symbol(
            c, declared_name(d), d->at,
            (struct symbol){SYMBOL_NAMESPACE, .scope = namespace_named(c, &d->initializer->path)});
        return;
    }
    EACH (part, d->name.parts) {
        const struct symbol *symbol = map_get(&c->frame.scope->symbols, part->name);
        if (!symbol || symbol->kind != SYMBOL_NAMESPACE) {
            symbol = declare_symbol(
                c, part->name, part->at,
                (struct symbol){SYMBOL_NAMESPACE,
                                .scope = open_scope(c, NAMESPACE_SCOPE, c->frame.scope)});
            symbol->scope->prefix = format(c->arena, "%s::", full_name(c, part->name));
        }
        c->frame.scope = symbol->scope;
    }
    EACH (member, d->members)
        declare(c, *member, 0);
    c->frame.scope = outer;
}

static void use_namespace(struct checker *c, Declaration d)
{
    struct scope *used = namespace_named(c, &d->name);
    PUSH(c->arena, declaring_scope(c)->imports, used);
}

static void use_name(struct checker *c, Declaration d)
{
    struct lookup found = look_up(c, &d->name, false);
    struct symbol *own = map_get(&declaring_scope(c)->symbols, declared_name(d));
    if (!found.symbol) {
        if (!found.has_failed && !found.builtin)
            complain_unknown(c, &d->name, "name");
        return;
    }
    if (found.symbol->kind != SYMBOL_FUNCTIONS) {
        declare_symbol(c, declared_name(d), d->at, *found.symbol);
        return;
    }
    if (!own || own->kind != SYMBOL_FUNCTIONS)
        own = declare_symbol(c, declared_name(d), d->at,
                             (struct symbol){SYMBOL_FUNCTIONS, .type = declaring_scope(c)->type});
    for (size_t i = 0; own != found.symbol && i < found.symbol->functions.count; i++)
        PUSH(c->arena, own->functions, found.symbol->functions.at[i]);
    for (size_t i = 0; own != found.symbol && i < found.symbol->templates.count; i++)
        PUSH(c->arena, own->templates, found.symbol->templates.at[i]);
}

static void check_assertion(struct checker *c, Declaration d)
{
    Nodes operands = d->initializer->operands;
    int64_t truth;
    if (!operands.count || operands.count > 2 ||
        (operands.count == 2 && operands.at[1]->kind != NODE_STRING))
        complain(c->s, d->at, "an assertion takes a condition, and perhaps a string");
    else if (integer_in(c, check_condition(c, operands.at[0]), "the condition of an assertion",
                        &truth) &&
             !truth)
        complain(c->s, d->at, "static assertion failed%s%s", operands.count > 1 ? ": " : "",
                 operands.count > 1 ? escaped(c->arena, string_in(c, operands.at[1]->at)) : "");
}

struct variable *declare(struct checker *c, Declaration d, unsigned level)
{
    static void (*const rules[])(struct checker *,
                                 Declaration) = {[DECLARES_FUNCTION] = declare_function_in_scope,
                                                 [DECLARES_ALIAS] = declare_alias,
                                                 [DECLARES_STRUCT] = declare_struct,
                                                 [DECLARES_ENUM] = declare_enum,
                                                 [DECLARES_NAMESPACE] = declare_namespace,
                                                 [DECLARES_BUFFER] = declare_block,
                                                 [USES_NAMESPACE] = use_namespace,
                                                 [USES_NAME] = use_name,
                                                 [ASSERTS] = check_assertion};
    struct variable *variable = NULL;
    if (!enter_level(c, d->at))
        return NULL;
    if (level < d->templates.count)
        declare_template(c, d, level);
    else if (d->kind == DECLARES_VARIABLE && !declared_name(d))
        complain(c->s, d->at, "a variable needs a name");
    else if (d->kind == DECLARES_VARIABLE)
        variable = declare_variable(c, d);
    else
        rules[d->kind](c, d);
    c->depth--;
    return variable;
}

struct program *check(struct session *s, Declarations declarations)
{
    struct program *program = NEW(s->arena, struct program, 1);
    struct checker c = {s, s->arena, program, .types = &program->types};
    make_basic_types(c.types, s->arena);
    c.frame.scope = c.root = open_scope(&c, NAMESPACE_SCOPE, NULL);
    c.error = new_expr(&c, E_CONSTANT, c.types->error, NULL, NULL, 0);
    EACH (each, declarations)
        declare(&c, *each, 0);
    for (size_t i = 0; i < c.queue.count; i++)
        check_body(&c, c.queue.at[i]);
    if (!s->errors)
        find_entry_points(&c);
    return program;
}
