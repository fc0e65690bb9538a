/* Functions: their signatures, their redeclarations and their bodies. */
#include "hlsl/check/checker.h"

static struct variable *make_parameter(struct checker *c, Declaration d)
{
    TypeRef type = resolve_open_type(c, d->type, d->dimensions);
    bool is_open = type && type->kind == TYPE_ARRAY && !type->length && !type->plain->holds_objects;
    if (!type || (is_open && d->initializer) || type->kind == TYPE_VOID ||
        d->type->modifiers & (IS_STATIC | IS_EXTERN) ||
        (d->type->modifiers & IS_OUT && (d->initializer || type->modifiers & IS_CONST))) {
        complain(c->s, d->at, "a parameter cannot be declared so");
        type = c->types->error;
    }
    struct label label = label_for(c, d, type);
    if (annotation_of(label.annotations, A_BUILT_IN_INPUT) ||
        annotation_of(label.annotations, A_BUILT_IN_OUTPUT))
        complain(c->s, d->at,
                 "a parameter cannot be an inline built-in; declare a static variable");
    /* Such a parameter is the argument itself. */
    label.modifiers |= label.modifiers & IS_GROUPSHARED ? IS_IN | IS_OUT : 0;
    return new_variable_for(c, label, IN_PARAMETER);
}

struct function *make_function(struct checker *c, Declaration d)
{
    struct function *f = NEW(c->arena, struct function, 1);
    TypeRef owner = declaring_scope(c)->type;
    struct frame frame = c->frame;
    *f = (struct function){.full_name = full_name(c, declared_name(d)),
                           .first_at = d->at,
                           .definition = d,
                           .scope = frame.scope,
                           .circumstance = c->s->circumstance,
                           .is_lazy = frame.is_in_instance,
                           .is_const = d->is_const_method,
                           .is_constructor = !d->type};
    c->frame = (struct frame){open_scope(c, BLOCK_SCOPE, frame.scope),
                              .is_in_instance = frame.is_in_instance};
    EACH (each, d->members) {
        struct variable *parameter = make_parameter(c, *each);
        parameter->function = f;
        if ((*each)->initializer)
            parameter->initializer =
                check_initializer(c, (*each)->initializer, parameter->label.type);
        declare_symbol(c, parameter->label.name, (*each)->at,
                       (struct symbol){SYMBOL_VALUE, .variable = parameter});
        PUSH(c->arena, f->parameters, parameter);
    }
    TypeRef result = d->type ? resolve_open_type(c, d->type, d->dimensions) : c->types->nothing;
    if (result && result->kind == TYPE_ARRAY && !result->length)
        complain(c->s, d->at, "a function cannot return an array without a length");
    if (d->type && d->type->definition)
        complain(c->s, d->type->at, "a type cannot be defined in the result of a function");
    f->result = label_for(c, d, result);
    if (owner && !(f->result.modifiers & IS_STATIC)) {
        f->self = new_variable_for(c, (struct label){name_for(c->s, "this"), d->at, .type = owner},
                                   IN_PARAMETER);
        f->self->function = f;
    }
    c->frame = frame;
    return f;
}

static bool has_same_signature(const struct function *a, const struct function *b)
{
    bool is_same = a->parameters.count == b->parameters.count && a->is_const == b->is_const;
    for (size_t i = 0; is_same && i < a->parameters.count; i++) {
        const struct label *x = &a->parameters.at[i]->label;
        const struct label *y = &b->parameters.at[i]->label;
        is_same = x->type->kind && x->type->plain == y->type->plain &&
                  !((x->modifiers ^ y->modifiers) & (IS_OUT | IS_GROUPSHARED));
    }
    return is_same && (!a->definition->is_conversion || a->result.type == b->result.type);
}

/* Calls that have been checked refer to `f`, so it takes the definition over. */
void define_function(struct checker *c, struct function *f, const struct function *definition)
{
    Annotations annotations = f->result.annotations;
    unsigned modifiers = f->result.modifiers;
    EACH (annotation, definition->result.annotations)
        PUSH(c->arena, annotations, *annotation);
    Token semantic = f->result.semantic;
    TypeRef result = f->result.type;
    f->result = definition->result;
    f->result.type = result ? result : definition->result.type;
    f->result.annotations = annotations;
    f->result.modifiers |= modifiers;
    f->result.semantic = f->result.semantic ? f->result.semantic : semantic;
    f->definition = definition->definition;
    f->scope = definition->scope;
    for (size_t i = 0; i < MIN(f->parameters.count, definition->parameters.count); i++) {
        struct variable *own = f->parameters.at[i];
        const struct variable *given = definition->parameters.at[i];
        if (own->label.type->plain != given->label.type->plain)
            continue;
        own->label = given->label;
        own->full_name = given->full_name;
        own->is_read_only = given->is_read_only;
        own->initializer = given->initializer ? given->initializer : own->initializer;
    }
}

static void redeclare(struct checker *c, struct function *old, const struct function *new)
{
    Declaration d = new->definition;
    TypeRef a = old->result.type;
    TypeRef b = new->result.type;
    bool differs = a && b && a->kind && b->kind && a->plain != b->plain;
    if (differs || (d->is_defined && old->definition->is_defined && !old->is_specialized)) {
        complain(c->s, d->at,
                 differs ? "'%s' differs from an earlier function only in its result"
                         : "'%s' is defined twice",
                 old->full_name);
        explain(c->s, old->result.at, "the previous definition is here");
    } else if (!old->definition->is_defined) {
        define_function(c, old, new);
    }
}

static Functions *overloads_of(struct checker *c, Declaration d)
{
    struct scope *scope = declaring_scope(c);
    if ((!d->type || d->is_conversion) && !scope->type) {
        complain(c->s, d->at, "only a struct can have this function");
        return NULL;
    }
    if (!d->type || d->is_conversion)
        return d->type ? &scope->type->record->conversions : &scope->type->record->constructors;
    struct symbol *symbol = map_get(&scope->symbols, declared_name(d));
    if (!symbol || symbol->kind != SYMBOL_FUNCTIONS)
        symbol = declare_symbol(c, declared_name(d), d->at,
                                (struct symbol){SYMBOL_FUNCTIONS, .type = scope->type});
    return &symbol->functions;
}

void declare_function_in_scope(struct checker *c, Declaration d)
{
    struct scope *outer = c->frame.scope;
    /* A prototype in a block declares a function of the namespace. */
    while (outer->kind == BLOCK_SCOPE && c->frame.scope->kind != NAMESPACE_SCOPE && !d->is_defined)
        c->frame.scope = c->frame.scope->outer;
    if (c->frame.scope->kind == BLOCK_SCOPE || (d->is_conversion && d->type->is_auto))
        complain(c->s, d->at, "a function cannot be defined here");
    else
        c->frame.scope = scope_of_definition(c, d);
    Functions *overloads =
        c->frame.scope && c->frame.scope->kind != BLOCK_SCOPE ? overloads_of(c, d) : NULL;
    struct function *f = overloads ? make_function(c, d) : NULL;
    c->frame.scope = outer;
    if (!f || (d->is_conversion && !f->result.type))
        return;
    struct function *old = NULL;
    EACH (each, *overloads)
        old = has_same_signature(*each, f) ? *each : old;
    c->steps += overloads->count / 16;
    if (old) {
        redeclare(c, old, f);
        f = old;
    } else if (d->name.parts.count > 1) {
        complain(c->s, d->at, "'%s' matches no declaration", f->full_name);
    } else {
        PUSH(c->arena, *overloads, f);
        PUSH(c->arena, c->functions, f);
    }
    if (f->is_lazy || f->definition != d || !d->is_defined)
        return;
    if (c->open_structs)
        PUSH(c->arena, c->waiting_methods, f);
    else
        check_body(c, f);
}

void make_implicit_constructor(struct checker *c, TypeRef type)
{
    struct record *record = type->record;
    bool is_needed = false;
    EACH (member, record->members) {
        TypeRef inner = innermost_element((*member)->label.type);
        is_needed |= (*member)->initializer || (inner->record && inner->record->constructors.count);
    }
    if (!is_needed || record->constructors.count)
        return;
    struct declaration *d = NEW(c->arena, struct declaration, 1);
    struct statement_syntax *body = NEW(c->arena, struct statement_syntax, 1);
    *body = (struct statement_syntax){DO_BLOCK, record->at, .end = record->at};
    *d = (struct declaration){DECLARES_FUNCTION, record->at, .body = body, .is_defined = true};
    struct function *f = make_function(c, d);
    f->is_lazy = record->has_implicit_constructor = true;
    PUSH(c->arena, record->constructors, f);
}

void need_body(struct checker *c, struct function *f, bool at_once)
{
    if (at_once) {
        check_body(c, f);
    } else if (f->is_lazy && !f->is_queued) {
        f->is_queued = true;
        PUSH(c->arena, c->queue, f);
    }
}

static Expr member_value(struct checker *c, Declaration constructor,
                         const struct data_member *member)
{
    TypeRef type = member->label.type;
    EACH (given, constructor->member_initializers) {
        const struct path_part *part = last_part(&given->name);
        if (part->name == (member->is_base ? type->record->own_name : member->label.name))
            return construct(c, type, check_arguments(c, given->arguments, 0), part->at);
    }
    return member->initializer ? check_initializer(c, member->initializer, type)
                               : default_value(c, type, constructor->at);
}

static struct statement *initialize_members(struct checker *c, struct function *f)
{
    struct statement *block = NEW(c->arena, struct statement, 1);
    Token at = f->definition->at;
    *block = (struct statement){DO_BLOCK, .at = at};
    EACH (given, f->definition->member_initializers)
        if (!f->is_constructor || !find_member(c, f->self->label.type->record->scope,
                                               last_part(&given->name)->name, false))
            complain(c->s, last_part(&given->name)->at,
                     "this names no member that can be initialized");
    for (size_t i = 0; f->is_constructor && i < f->self->label.type->record->members.count; i++) {
        const struct data_member *member = f->self->label.type->record->members.at[i];
        Expr value = member_value(c, f->definition, member);
        if (!value)
            continue;
        struct statement *s = NEW(c->arena, struct statement, 1);
        *s = (struct statement){
            DO_EXPRESSION, at,
            .value = assignment(c, member_expr(c, variable_expr(c, f->self, at), member, at), value,
                                at)};
        PUSH(c->arena, block->statements, s);
    }
    return block;
}

/* An instance may have been made while its template had only a prototype. */
static void catch_up_with_template(struct checker *c, struct function *f)
{
    if (!f->template || f->is_specialized || f->definition == f->template->declaration)
        return;
    struct suspension saved =
        suspend(c, bind_arguments(c, f->template, f->arguments), f->circumstance);
    define_function(c, f, make_function(c, f->template->declaration));
    resume(c, saved);
}

void check_body(struct checker *c, struct function *f)
{
    catch_up_with_template(c, f);
    if (f->is_checked || !f->definition->body || !enter_level(c, f->result.at))
        return;
    f->is_checked = true;
    struct suspension saved = suspend(c, open_scope(c, BLOCK_SCOPE, f->scope), f->circumstance);
    c->frame.function = f;
    EACH (each, f->parameters) {
        require_complete(c, (*each)->label.type, (*each)->label.at);
        if ((*each)->label.name && !map_get(&c->frame.scope->symbols, (*each)->label.name))
            declare_symbol(c, (*each)->label.name, (*each)->label.at,
                           (struct symbol){SYMBOL_VALUE, .variable = *each});
    }
    if (f->result.type && f->result.type->kind != TYPE_VOID)
        require_complete(c, f->result.type, f->result.at);
    struct statement *body = initialize_members(c, f);
    Statement written = check_function_block(c, f->definition->body);
    PUSH(c->arena, body->statements, written);
    f->body = body;
    f->result.type = f->result.type ? f->result.type : c->types->nothing;
    if (f->result.type->kind > TYPE_VOID && !c->frame.has_broken_statement && may_complete(written))
        caution(c->s, WARN_RETURN_TYPE, f->definition->body->end,
                "'%s' can reach its end without returning a value", f->full_name);
    resume(c, saved);
    c->depth--;
}
