/* Instances of templates. Each is the template's syntax, checked anew with its parameters bound. */
#include "hlsl/check/checker.h"

struct suspension suspend(struct checker *c, struct scope *scope,
                          const struct circumstance *circumstance)
{
    struct suspension saved = {c->frame, c->s->circumstance, c->s->trials, c->open_structs,
                               c->waiting_methods};
    c->frame = (struct frame){scope, .is_in_instance = circumstance != NULL};
    c->s->circumstance = circumstance;
    c->s->trials = c->open_structs = 0;
    c->waiting_methods = (Functions){0};
    return saved;
}

void resume(struct checker *c, struct suspension saved)
{
    c->frame = saved.frame;
    c->s->circumstance = saved.circumstance;
    c->s->trials = saved.trials;
    c->open_structs = saved.open_structs;
    c->waiting_methods = saved.waiting_methods;
}

const struct circumstance *instantiating(struct checker *c, Token at, const char *name)
{
    const struct circumstance *outer = c->s->circumstance;
    struct circumstance *inner = NEW(c->arena, struct circumstance, 1);
    *inner = (struct circumstance){at, "the instantiation of", name, outer,
                                   outer ? outer->depth + 1 : 1};
    if (inner->depth > MAX_INSTANCE_DEPTH)
        give_up(c->s, at, "templates are instantiated more than %d deep", MAX_INSTANCE_DEPTH);
    if (++c->instances > MAX_INSTANCES)
        give_up(c->s, at, "templates have more than %d instances", MAX_INSTANCES);
    return inner;
}

struct template_argument template_as_argument(struct checker *c, struct template *t)
{
    if (!t->stand_in) {
        const char *name =
            format(c->arena, "%.200s%s", t->scope->prefix, declared_name(t->declaration)->text);
        t->stand_in = new_record_type(c->types, TYPE_STRUCT, name, t->declaration->at);
        t->stand_in->record->stands_for = t;
    }
    return (struct template_argument){.type = t->stand_in};
}

static struct template *template_in(struct template_argument argument)
{
    return argument.type->record ? argument.type->record->stands_for : NULL;
}

/* In DXC the bare name of such a template is a type too. */
static bool needs_no_arguments(const struct template *t)
{
    return (t->defaults.count && t->defaults.at[0]->initializer) ||
           (parameters_of(t).count && parameters_of(t).at[0]->initializer);
}

/* Null unless it names a template of types, without the arguments that it needs. */
static struct template *bare_template(struct checker *c, Node node)
{
    const struct path *path = node->kind == NODE_TYPE ? &node->type->path : &node->path;
    if ((node->kind != NODE_TYPE && node->kind != NODE_NAME) || !path->parts.count)
        return NULL;
    /* A second look at a qualifier's arguments would double the work at each level of them. */
    EACH (part, path->parts)
        if (part->has_arguments)
            return NULL;
    unsigned errors = c->s->trial_errors;
    c->s->trials++;
    const struct symbol *symbol = look_up(c, path, false).symbol;
    c->s->trials--;
    c->s->trial_errors = errors;
    bool is_one = symbol && symbol->kind == SYMBOL_TEMPLATE &&
                  symbol->template->declaration->kind != DECLARES_VARIABLE;
    return is_one && !needs_no_arguments(symbol->template) ? symbol->template : NULL;
}

static bool read_argument(struct checker *c, Node node, struct template_argument *out)
{
    struct template *template = bare_template(c, node);
    if (template) {
        *out = template_as_argument(c, template);
        return true;
    }
    TypeRef type = type_in_node(c, node);
    if (type) {
        *out = (struct template_argument){.type = type};
        return type->kind;
    }
    int64_t number;
    Expr e = check_expr(c, node);
    if (!integer_in(c, e, "a template's argument that is no type", &number))
        return false;
    *out = (struct template_argument){
        e->type, constant_expr(c, e->type, node->at, (Number){(uint64_t)number})};
    return true;
}

bool read_template_arguments(struct checker *c, const struct path_part *part,
                             TemplateArguments *out)
{
    EACH (node, part->arguments) {
        struct template_argument argument;
        if (!read_argument(c, *node, &argument))
            return false;
        PUSH(c->arena, *out, argument);
    }
    return true;
}

static void bind_one(struct checker *c, struct scope *scope, Declaration parameter,
                     struct template_argument value)
{
    struct symbol *symbol = NEW(c->arena, struct symbol, 1);
    *symbol = (struct symbol){value.value ? SYMBOL_VALUE : SYMBOL_TYPE, parameter->at,
                              .constant = value.value, .type = value.value ? NULL : value.type,
                              .is_dependent = true};
    if (template_in(value))
        *symbol = (struct symbol){SYMBOL_TEMPLATE, parameter->at, .template = template_in(value),
                                  .is_dependent = true};
    if (declared_name(parameter))
        map_put(c->arena, &scope->symbols, declared_name(parameter), symbol);
}

struct scope *bind_arguments(struct checker *c, const struct template *t,
                             const struct template_argument *values)
{
    struct scope *scope = open_scope(c, TEMPLATE_SCOPE, t->scope);
    for (size_t i = 0; i < parameters_of(t).count; i++)
        bind_one(c, scope, parameters_of(t).at[i], values[i]);
    return scope;
}

static bool fit_argument(struct checker *c, Declaration parameter, Token at,
                         struct template_argument *value)
{
    const struct instance *instance = value->type->record ? value->type->record->instance : NULL;
    if (parameter->templates.count && instance && needs_no_arguments(instance->template))
        *value = template_as_argument(c, instance->template);
    if (!template_in(*value) != !parameter->templates.count) {
        complain(c->s, at, "'%s' %s", SPELLED(c, value->type),
                 parameter->templates.count ? "is not the template that is needed here"
                                            : "needs its arguments here");
        return false;
    }
    if (!value->value != !parameter->type) {
        complain(c->s, at, "an argument of this template must be a %s",
                 parameter->type ? "value" : "type");
        return false;
    }
    if (!value->value) {
        value->type = without_modifiers(c->types, value->type, ~(unsigned)IS_CONST);
        return true;
    }
    TypeRef type = parameter->type->is_auto ? settled(c, value->value)->type
                                            : resolve_type(c, parameter->type);
    Expr e = quietly_converted(c, value->value, type);
    *value = (struct template_argument){e->type, e};
    if (!is_broken(e) && !(e->value && e->type->leaves == 1))
        complain(c->s, parameter->at, "a template's parameter must be a type or a scalar");
    return e->value && e->type->leaves == 1;
}

/* Fills in the defaults, and converts the values. Null after a complaint. */
static struct scope *complete_arguments(struct checker *c, const struct template *t,
                                        struct template_argument *values, Token at)
{
    struct frame frame = c->frame;
    struct scope *scope = open_scope(c, TEMPLATE_SCOPE, t->scope);
    bool is_whole = true;
    c->frame = (struct frame){.scope = scope};
    for (size_t i = 0; is_whole && i < parameters_of(t).count; i++) {
        Declaration parameter = parameters_of(t).at[i];
        Declaration first = i < t->defaults.count ? t->defaults.at[i] : parameter;
        Node fallback = parameter->initializer ? parameter->initializer : first->initializer;
        if (!values[i].type && !fallback)
            complain(c->s, at, "this template needs %zu arguments", i + 1);
        is_whole = (values[i].type || (fallback && read_argument(c, fallback, &values[i]))) &&
                   fit_argument(c, parameter, at, &values[i]);
        if (is_whole) {
            bind_one(c, scope, first, values[i]);
            bind_one(c, scope, parameter, values[i]);
        }
    }
    c->frame = frame;
    return is_whole ? scope : NULL;
}

static Name key_of(struct checker *c, const struct template *t,
                   const struct template_argument *values)
{
    Text key = {0};
    append_text(c->arena, &key, "<");
    for (size_t i = 0; i < parameters_of(t).count; i++)
        append(c->arena, &key, "%p:%llx,", (const void *)values[i].type,
               values[i].value ? (unsigned long long)values[i].value->value->bits : 0);
    return intern(c->s, key.at, key.count);
}

static const char *instance_name(struct checker *c, const struct template *t,
                                 const struct template_argument *values)
{
    Text text = {0};
    append(c->arena, &text, "%.200s%s<", t->scope->prefix, declared_name(t->declaration)->text);
    for (size_t i = 0; i < parameters_of(t).count && text.count < 400; i++) {
        append_text(c->arena, &text, i ? ", " : "");
        if (values[i].value)
            append(c->arena, &text, "%lld", (long long)values[i].value->value->bits);
        else
            append(c->arena, &text, "%.200s", SPELLED(c, values[i].type));
    }
    append_text(c->arena, &text, ">");
    return text.at;
}

static struct scope *arguments_in(struct checker *c, struct template *t,
                                  const struct path_part *part, struct bindings b)
{
    TemplateArguments given = {0};
    if (!read_template_arguments(c, part, &given))
        return NULL;
    if (given.count > b.parameters.count) {
        complain(c->s, part->at, "the template '%s' takes only %zu arguments", part->name->text,
                 b.parameters.count);
        return NULL;
    }
    for (size_t i = 0; i < given.count; i++)
        b.values[i] = given.at[i];
    return complete_arguments(c, t, b.values, part->at);
}

/* The scope in which a specialization's patterns mean just these arguments; or null. */
static struct scope *match_specialization(struct checker *c, struct template *primary,
                                          struct template *special,
                                          const struct template_argument *values)
{
    const struct path_part *part = last_part(&special->declaration->name);
    struct bindings own = new_bindings(c, special);
    struct bindings again = new_bindings(c, primary);
    struct frame frame = c->frame;
    unsigned errors = c->s->trial_errors;
    bool fits = part->arguments.count <= again.parameters.count;
    c->frame = (struct frame){.scope = special->scope};
    c->s->trials++;
    for (size_t i = 0; fits && i < part->arguments.count; i++)
        fits = deduce_argument(c, &own, part->arguments.at[i], values[i]);
    struct scope *scope = c->frame.scope =
        fits ? complete_arguments(c, special, own.values, part->at) : NULL;
    fits = scope && arguments_in(c, primary, part, again) &&
           key_of(c, primary, again.values) == key_of(c, primary, values);
    c->s->trials--;
    c->s->trial_errors = errors;
    c->frame = frame;
    return fits ? scope : NULL;
}

static Declaration choose_definition(struct checker *c, struct template *t,
                                     const struct template_argument *values, struct scope **scope)
{
    const struct template *best = NULL;
    *scope = bind_arguments(c, t, values);
    for (size_t i = 0; i < t->specializations.count; i++) {
        struct template *special = t->specializations.at[i];
        bool may_win =
            !best ||
            (parameters_of(best).count &&
             (!parameters_of(special).count || specificity(special) > specificity(best))) ||
            (best->declaration->kind == DECLARES_STRUCT && !best->declaration->is_defined);
        struct scope *own = may_win ? match_specialization(c, t, special, values) : NULL;
        best = own ? special : best;
        *scope = own ? own : *scope;
    }
    return (best ? best : t)->declaration;
}

void instantiate_struct(struct checker *c, struct instance *instance)
{
    struct template *t = instance->template;
    struct type *type = (struct type *)instance->type;
    struct scope *scope;
    if (!enter_level(c, instance->circumstance->at))
        return;
    struct suspension saved = suspend(c, t->scope, instance->circumstance);
    type->record->is_open = true;
    Declaration d = choose_definition(c, t, instance->arguments.at, &scope);
    type->record->is_open = false;
    c->frame.scope = scope;
    if (d->is_defined)
        define_struct(c, type, d);
    resume(c, saved);
    if (d->is_defined && d == t->declaration) {
        PUSH(c->arena, t->structs, instance);
        for (size_t i = 0; i < t->outside_members.count; i++)
            declare_outside_member(c, t->outside_members.at[i], instance);
    }
    c->depth--;
}

static void instantiate_variable(struct checker *c, struct template *t, struct bindings b, Token at,
                                 struct symbol *out)
{
    struct scope *scope;
    struct suspension saved =
        suspend(c, t->scope, instantiating(c, at, instance_name(c, t, b.values)));
    struct declaration d = *choose_definition(c, t, b.values, &scope);
    d.name = t->declaration->name;
    c->frame.scope = open_scope(c, NAMESPACE_SCOPE, scope);
    c->frame.scope->is_hidden = true;
    out->variable = c->s->has_stopped ? NULL : declare_variable(c, &d);
    resume(c, saved);
}

struct symbol instantiate(struct checker *c, struct template *t, const struct path_part *part)
{
    struct bindings b = new_bindings(c, t);
    struct scope *scope = arguments_in(c, t, part, b);
    struct symbol made = {SYMBOL_TYPE, .type = c->types->error};
    Name key = scope ? key_of(c, t, b.values) : NULL;
    struct symbol *known = key ? map_get(&t->instances, key) : &made;
    if (known)
        return *known;
    if (t->declaration->kind == DECLARES_ALIAS) {
        struct frame frame = c->frame;
        c->frame = (struct frame){.scope = scope};
        made.type = resolve_type(c, t->declaration->type);
        annotate_alias(c, &made, t->declaration);
        c->frame = frame;
        if (!made.type->kind)
            return made;
    }
    map_put(c->arena, &t->instances, key,
            known = memcpy(NEW(c->arena, struct symbol, 1), &made, sizeof made));
    if (t->declaration->kind == DECLARES_VARIABLE)
        instantiate_variable(c, t, b, part->at, known);
    if (t->declaration->kind != DECLARES_STRUCT)
        return *known;
    struct type *type =
        new_record_type(c->types, TYPE_STRUCT, instance_name(c, t, b.values), t->declaration->at);
    type->record->own_name = declared_name(t->declaration);
    type->record->instance = NEW(c->arena, struct instance, 1);
    *type->record->instance = (struct instance){
        t, {b.values, b.parameters.count, 0}, type, instantiating(c, part->at, type->record->name)};
    known->type = type;
    return *known;
}

/* DXC deduces `int` from a literal integer, whether it fits or not. */
static TypeRef deduced_from(struct checker *c, Expr argument)
{
    TypeRef type = argument->type;
    return is_literal(type) && type->scalar == S_LITERAL_INT ? with_scalar(c->types, type, S_INT)
                                                             : settled(c, argument)->type;
}

/* Literals are looked at last, so that `f(1, x)` takes the type of `x`. */
static bool deduce_from_call(struct checker *c, struct template *t, struct bindings *b,
                             const struct call *call)
{
    Declarations parameters = t->declaration->members;
    if (call->arguments.count > parameters.count ||
        call->template_arguments.count > b->parameters.count)
        return false;
    for (size_t i = 0; i < call->template_arguments.count; i++)
        b->values[i] = call->template_arguments.at[i];
    for (int wants_literals = 0; wants_literals < 2; wants_literals++) {
        for (size_t i = 0; i < call->arguments.count; i++) {
            Expr argument = call->arguments.at[i];
            if (is_literal(argument->type) == wants_literals &&
                !deduce_type(c, b, parameters.at[i]->type, parameters.at[i]->dimensions,
                             deduced_from(c, argument)) &&
                call->template_arguments.count < b->parameters.count)
                return false;
        }
    }
    return true;
}

struct function *instantiate_for_call(struct checker *c, struct template *t,
                                      const struct call *call)
{
    struct bindings b = new_bindings(c, t);
    struct frame frame = c->frame;
    unsigned errors = c->s->trial_errors;
    c->frame = (struct frame){t->scope, .is_in_instance = true};
    c->s->trials++;
    struct scope *scope =
        deduce_from_call(c, t, &b, call) ? complete_arguments(c, t, b.values, call->at) : NULL;
    Name key = scope ? key_of(c, t, b.values) : NULL;
    struct function *f = key ? map_get(&t->instances, key) : NULL;
    bool is_new = key && !f;
    if (is_new) {
        c->frame.scope = scope;
        f = make_function(c, t->declaration);
    }
    c->s->trials--;
    c->frame = frame;
    bool has_failed = c->s->trial_errors != errors;
    c->s->trial_errors = errors;
    if (has_failed || !is_new)
        return has_failed ? NULL : f;
    f->template = t;
    f->arguments = b.values;
    f->full_name = instance_name(c, t, b.values);
    f->circumstance = instantiating(c, call->at, f->full_name);
    map_put(c->arena, &t->instances, key, f);
    return f;
}
