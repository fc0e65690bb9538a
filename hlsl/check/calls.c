/* Finds what a call may mean: a constructor, a function, a method or an intrinsic. */
#include "hlsl/check/checker.h"

void add_candidates(struct checker *c, struct call *call, const struct symbol *symbol)
{
    if (!symbol || symbol->kind != SYMBOL_FUNCTIONS)
        return;
    EACH (function, symbol->functions)
        PUSH(c->arena, call->functions, *function);
    EACH (template, symbol->templates)
        PUSH(c->arena, call->templates, *template);
}

static struct scope *namespace_around(const struct record *record)
{
    struct scope *scope = record->scope ? record->scope->outer : NULL;
    if (record->instance)
        scope = record->instance->template->scope;
    while (scope && scope->kind != NAMESPACE_SCOPE)
        scope = scope->outer;
    return scope;
}

/* From the namespace of a type, and from those of its bases and of its template's arguments. */
static void add_by_type(struct checker *c, struct call *call, Name name, const struct symbol *known,
                        TypeRef type, unsigned depth)
{
    struct record *record = innermost_element(type)->record;
    if (!record || record->visit == c->visits || depth > MAX_NESTING)
        return;
    record->visit = c->visits;
    struct scope *scope = namespace_around(record);
    const struct symbol *symbol = scope ? map_get(&scope->symbols, name) : NULL;
    if (symbol != known)
        add_candidates(c, call, symbol);
    for (size_t i = 0; i < record->members.count && record->members.at[i]->is_base; i++)
        add_by_type(c, call, name, known, record->members.at[i]->label.type, depth + 1);
    for (size_t i = 0; record->instance && i < record->instance->arguments.count; i++)
        if (!record->instance->arguments.at[i].value)
            add_by_type(c, call, name, known, record->instance->arguments.at[i].type, depth + 1);
}

/* The namespaces of the arguments' types are searched too. Tells whether any argument has one. */
static bool add_by_arguments(struct checker *c, struct call *call, Name name,
                             const struct symbol *known)
{
    bool has_record = false;
    c->visits++;
    EACH (argument, call->arguments) {
        add_by_type(c, call, name, known, (*argument)->type, 0);
        has_record |= innermost_element((*argument)->type)->record != NULL;
    }
    return has_record;
}

/* An instance is checked late, when it could see overloads that follow its template. */
static void drop_later_functions(struct call *call)
{
    size_t kept = 0;
    EACH (function, call->functions)
        if ((*function)->first_at < call->at)
            call->functions.at[kept++] = *function;
    call->functions.count = kept || call->templates.count ? kept : call->functions.count;
}

static Expr call_best(struct checker *c, const struct call *call)
{
    struct function *best = best_function(c, call, true);
    return best ? call_function_with(c, best, call) : c->error;
}

Expr call_operator(struct checker *c, const char *sign, Token at, const Expr *operands,
                   size_t count)
{
    Name name = name_for(c->s, format(c->arena, "operator%s", sign));
    TypeRef type = operands[0]->type;
    struct call call = {at, name->text, operands[0],
                        .arguments = {(Expr *)operands + 1, count - 1, 0}};
    if (type->kind == TYPE_STRUCT && type->record->scope)
        add_candidates(c, &call, find_member(c, type->record->scope, name, false));
    unsigned errors = c->s->errors;
    struct function *best = best_function(c, &call, false);
    struct call free_call = {at, name->text, .arguments = {(Expr *)operands, count, 0}};
    if (best || errors != c->s->errors)
        return best ? call_function_with(c, best, &call) : c->error;
    const struct symbol *symbol = find_symbol(c, name, false);
    if (symbol && !symbol->type)
        add_candidates(c, &free_call, symbol);
    add_by_arguments(c, &free_call, name, symbol);
    best = best_function(c, &free_call, false);
    if (best)
        return call_function_with(c, best, &free_call);
    bool has_methods = call.functions.count || call.templates.count;
    return has_methods && !same_text(sign, "=") ? call_best(c, &call) : NULL;
}

static Expr call_object(struct checker *c, Expr object, struct call *call)
{
    Exprs operands = {0};
    PUSH(c->arena, operands, object);
    EACH (argument, call->arguments)
        PUSH(c->arena, operands, *argument);
    Expr e =
        is_broken(object) ? object : call_operator(c, "()", call->at, operands.at, operands.count);
    return e ? e : refuse(c, call->at, "'%s' cannot be called", SPELLED(c, object->type));
}

static Expr refuse_intrinsic(struct checker *c, const struct builtin *builtin,
                             const struct call *call)
{
    complain(c->s, call->at, "no %s fits the call '%s(%s)'", call->object ? "method" : "function",
             call->name, spell_arguments(c, call->arguments));
    explain_intrinsics(c, builtin, call);
    return c->error;
}

static Expr call_method(struct checker *c, Node callee, struct call *call)
{
    const struct path_part *part = last_part(&callee->path);
    call->object = contents_of(c, check_expr(c, callee->operands.at[0]));
    TypeRef type = call->object->type;
    if (is_broken(call->object) ||
        (type->kind == TYPE_STRUCT && !require_complete(c, type, call->at)))
        return c->error;
    if (pointee_of(type))
        return call_pointer_method(c, call);
    if (type->kind == TYPE_OBJECT && has_method(part->name->builtin, type)) {
        Expr e = call_intrinsic_among(c, part->name->builtin, call);
        return e ? e : refuse_intrinsic(c, part->name->builtin, call);
    }
    struct scope *scope = type->kind == TYPE_STRUCT ? type->record->scope : NULL;
    if (scope && callee->path.parts.count > 1 && !(scope = qualifying_scope(c, &callee->path)))
        return c->error;
    const struct symbol *symbol = scope ? find_member(c, scope, part->name, false) : NULL;
    if (!symbol)
        return part->name->is_doubted
                   ? c->error
                   : refuse(c, part->at, "'%s' has no method '%s'", SPELLED(c, type), call->name);
    Expr holder = symbol->kind == SYMBOL_MEMBER ? as_base(c, call->object, symbol->type) : NULL;
    if (holder)
        return call_object(c, member_expr(c, holder, symbol->member, part->at), call);
    add_candidates(c, call, symbol);
    return call_best(c, call);
}

static void warn_of_hidden_function(struct checker *c, const struct call *call)
{
    EACH (each, call->functions) {
        bool is_exact = (*each)->parameters.count == call->arguments.count;
        for (size_t i = 0; is_exact && i < call->arguments.count; i++)
            is_exact = (*each)->parameters.at[i]->label.type->plain == call->arguments.at[i]->type;
        if (!is_exact)
            continue;
        caution(c->s, WARN_HIDDEN_FUNCTION, call->at,
                "as in DXC, this calls the intrinsic '%s', not the function of that name",
                call->name);
        explain(c->s, (*each)->result.at, "give this function another name to call it");
    }
}

/* As in DXC, an intrinsic that fits wins over any function, but not over a method. */
static Expr call_named(struct checker *c, Node callee, struct lookup found, struct call *call)
{
    bool is_method = found.symbol && found.symbol->type;
    bool has_intrinsics = !is_method && has_method(found.builtin, NULL);
    add_candidates(c, call, found.symbol);
    bool is_plain = callee->path.parts.count == 1 && !callee->path.is_rooted &&
                    !callee->has_parentheses && !is_method;
    if (!(is_plain && add_by_arguments(c, call, found.part->name, found.symbol)) &&
        c->frame.is_in_instance && !is_method)
        drop_later_functions(call);
    Expr e = has_intrinsics ? cast_pointer(c, call) : NULL;
    e = has_intrinsics && !e ? call_intrinsic_among(c, found.builtin, call) : e;
    /* DXC cuts no vector to an intrinsic's scalar, so that is done only where no function fits. */
    if (has_intrinsics && !e && !best_function(c, call, false)) {
        call->may_cut_vectors = true;
        e = call_intrinsic_among(c, found.builtin, call);
    }
    if (e) {
        warn_of_hidden_function(c, call);
        return e;
    }
    if (call->functions.count || call->templates.count)
        return found.part->name->is_doubted && !best_function(c, call, false) ? c->error
                                                                              : call_best(c, call);
    if (has_intrinsics)
        return refuse_intrinsic(c, found.builtin, call);
    complain_unknown(c, &callee->path, "function");
    return c->error;
}

Expr check_call(struct checker *c, Node node)
{
    Node callee = node->operands.at[0];
    bool is_named = callee->kind == NODE_NAME;
    struct lookup found = is_named ? look_up(c, &callee->path, false) : (struct lookup){0};
    TypeRef type = is_named ? type_named(c, found) : type_in_node(c, callee);
    struct call call = {node->at, .arguments = check_arguments(c, node->operands, 1)};
    if (type)
        return construct(c, type, call.arguments, node->at);
    EACH (argument, call.arguments)
        if (is_broken(*argument))
            return c->error;
    if ((!is_named && callee->kind != NODE_MEMBER) ||
        (found.symbol && found.symbol->kind != SYMBOL_FUNCTIONS))
        return call_object(c, check_expr(c, callee), &call);
    const struct path_part *part = last_part(&callee->path);
    call.name = part->name->text;
    call.has_template_arguments = part->has_arguments;
    if (!read_template_arguments(c, part, &call.template_arguments))
        return c->error;
    return is_named ? call_named(c, callee, found, &call) : call_method(c, callee, &call);
}
