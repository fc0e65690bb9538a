/* Declarations of templates and of their specializations. Nothing in them is checked yet. */
#include "hlsl/check/checker.h"

static bool is_same_word(const struct template *a, const struct template *b, Token x, Token y)
{
    for (size_t i = 0; x->name && i < parameters_of(a).count; i++)
        if (declared_name(parameters_of(a).at[i]) == x->name)
            return declared_name(parameters_of(b).at[i]) == y->name;
    return x->name == y->name;
}

/* A definition may qualify a type that its declaration does not. */
static Token own_word(const struct written_type *type)
{
    return type->path.parts.count ? last_part(&type->path)->at : type->at;
}

/* Whether `b` defines the function that `a` only declares. */
static bool is_definition_of(const struct template *a, const struct template *b)
{
    Declarations x = a->declaration->members;
    Declarations y = b->declaration->members;
    bool is_same = !a->declaration->is_defined && x.count == y.count &&
                   parameters_of(a).count == parameters_of(b).count;
    for (size_t i = 0; is_same && i < x.count; i++)
        is_same = is_same_word(a, b, own_word(x.at[i]->type), own_word(y.at[i]->type)) &&
                  x.at[i]->dimensions.count == y.at[i]->dimensions.count;
    return is_same;
}

static void take_definition(struct template *old, const struct template *new)
{
    old->declaration = new->declaration;
    old->level = new->level;
    old->scope = new->scope;
}

/* A definition outside its struct does not repeat the word. */
static void make_static(struct checker *c, struct template *t)
{
    struct declaration *d = NEW(c->arena, struct declaration, 1);
    struct written_type *type = NEW(c->arena, struct written_type, 1);
    *d = *t->declaration;
    *type = *d->type;
    type->modifiers |= IS_STATIC;
    d->type = type;
    t->declaration = d;
}

static void declare_function_template(struct checker *c, struct template *t)
{
    Declaration d = t->declaration;
    struct scope *scope = declaring_scope(c);
    struct symbol *symbol = map_get(&scope->symbols, declared_name(d));
    if (!symbol || symbol->kind != SYMBOL_FUNCTIONS)
        symbol = declare_symbol(c, declared_name(d), d->at,
                                (struct symbol){SYMBOL_FUNCTIONS, .type = scope->type});
    if (!parameters_of(t).count) {
        specialize_function(c, d, symbol);
        return;
    }
    EACH (old, symbol->templates) {
        if (is_definition_of(*old, t)) {
            if ((*old)->declaration->type->modifiers & IS_STATIC)
                make_static(c, t);
            take_definition(*old, t);
            return;
        }
    }
    PUSH(c->arena, symbol->templates, t);
}

static bool takes_same_types(const struct function *a, const struct function *b)
{
    bool is_same = a->parameters.count == b->parameters.count;
    for (size_t i = 0; is_same && i < a->parameters.count; i++)
        is_same = a->parameters.at[i]->label.type->plain == b->parameters.at[i]->label.type->plain;
    return is_same;
}

void specialize_function(struct checker *c, Declaration d, const struct symbol *symbol)
{
    struct function *special = make_function(c, d);
    struct call call = {.at = d->at};
    EACH (parameter, special->parameters)
        PUSH(c->arena, call.arguments, variable_expr(c, *parameter, d->at));
    if (!read_template_arguments(c, last_part(&d->name), &call.template_arguments))
        return;
    struct function *best = NULL;
    EACH (function, symbol->functions)
        best = !last_part(&d->name)->has_arguments && (*function)->is_lazy &&
                       takes_same_types(*function, special)
                   ? *function
                   : best;
    EACH (template, symbol->templates) {
        struct function *instance = instantiate_for_call(c, *template, &call);
        if (instance && takes_same_types(instance, special) &&
            (!best || (best->template && specificity(*template) > specificity(best->template))))
            best = instance;
    }
    if (!best) {
        complain(c->s, d->at, "this specializes no template");
    } else if (d->is_defined && (best->is_specialized || best->is_checked)) {
        complain(c->s, d->at, "'%s' is already defined", best->full_name);
    } else if (d->is_defined) {
        best->is_specialized = true;
        define_function(c, best, special);
        need_body(c, best, false);
    } else if (d->is_instantiation) {
        need_body(c, best, false);
    }
}

static void declare_other_template(struct checker *c, struct template *t)
{
    Declaration d = t->declaration;
    const struct symbol *symbol = map_get(&declaring_scope(c)->symbols, declared_name(d));
    struct template *old =
        symbol && symbol->kind == SYMBOL_TEMPLATE && symbol->template->declaration->kind == d->kind
            ? symbol->template
            : NULL;
    bool is_alike =
        old && d->kind == DECLARES_STRUCT && parameters_of(old).count == parameters_of(t).count;
    if (last_part(&d->name)->has_arguments && old)
        PUSH(c->arena, old->specializations, t);
    else if (last_part(&d->name)->has_arguments)
        complain(c->s, d->at, "this specializes no template");
    else if (is_alike && !old->declaration->is_defined)
        take_definition(old, t);
    else if (!is_alike || d->is_defined)
        declare_symbol(c, declared_name(d), d->at, (struct symbol){SYMBOL_TEMPLATE, .template = t});
}

void declare_outside_member(struct checker *c, const struct template *member,
                            const struct instance *instance)
{
    if (parameters_of(member).count != instance->arguments.count)
        return;
    struct suspension saved =
        suspend(c, bind_arguments(c, member, instance->arguments.at), instance->circumstance);
    declare(c, member->declaration, member->level + 1);
    resume(c, saved);
}

/* As in `template <typename T> void S<T>::f()`, which each instance of S gets. */
static bool add_outside_member(struct checker *c, struct template *member)
{
    struct path owner = member->declaration->name;
    owner.parts.count--;
    if (member->level || !parameters_of(member).count || !owner.parts.count ||
        !last_part(&owner)->has_arguments)
        return false;
    const struct symbol *symbol = look_up(c, &owner, true).symbol;
    if (!symbol || !symbol->template) {
        complain_unknown(c, &owner, "template");
        return true;
    }
    PUSH(c->arena, symbol->template->outside_members, member);
    for (size_t i = 0, count = symbol->template->structs.count; i < count; i++)
        declare_outside_member(c, member, symbol->template->structs.at[i]);
    return true;
}

/* As in `template struct S<int>;`. Any use makes the instance anyway, so this only checks it. */
static void instantiate_explicitly(struct checker *c, Declaration d)
{
    if (d->kind == DECLARES_VARIABLE) {
        check_name(c, &(struct node){NODE_NAME, d->at, .path = d->name});
        return;
    }
    TypeRef type = type_named(c, look_up(c, &d->name, true));
    if (!type || (type->kind && d->name.parts.count == 1 && !last_part(&d->name)->has_arguments))
        complain(c->s, d->at, "this instantiates no template");
    else
        require_complete(c, type, d->at);
}

void declare_template(struct checker *c, Declaration d, unsigned level)
{
    struct template *t = NEW(c->arena, struct template, 1);
    *t = (struct template){d, level, c->frame.scope, .defaults = d->templates.at[level]};
    bool is_allowed = d->kind <= DECLARES_STRUCT && declared_name(d) &&
                      (d->kind != DECLARES_FUNCTION || (d->type && !d->is_conversion));
    if (!is_allowed || declaring_scope(c)->kind == BLOCK_SCOPE) {
        complain(c->s, d->at, "this cannot be a template");
        return;
    }
    if (d->is_instantiation &&
        (d->is_defined || d->initializer || d->kind == DECLARES_ALIAS || d->templates.count > 1)) {
        complain(c->s, d->at, "a definition needs '<' and parameters after 'template'");
        return;
    }
    if (d->is_instantiation && d->kind != DECLARES_FUNCTION) {
        instantiate_explicitly(c, d);
        return;
    }
    if (add_outside_member(c, t))
        return;
    if (!parameters_of(t).count && d->name.parts.count > 1 &&
        (level + 1 < d->templates.count || d->kind == DECLARES_VARIABLE)) {
        declare(c, d, level + 1);
        return;
    }
    struct scope *outer = c->frame.scope;
    t->scope = c->frame.scope = scope_of_definition(c, d);
    if (t->scope)
        (d->kind == DECLARES_FUNCTION ? declare_function_template : declare_other_template)(c, t);
    c->frame.scope = outer;
}
