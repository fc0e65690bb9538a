/* Chooses among functions of one name, by DXC's costs, and passes the arguments. */
#include "hlsl/check/checker.h"

enum { MAX_EXPLAINED = 8 };

static bool is_result(const struct variable *parameter)
{
    return parameter->label.modifiers & IS_OUT;
}

static bool is_input(const struct variable *parameter)
{
    return !is_result(parameter) || parameter->label.modifiers & IS_IN;
}

const char *spell_arguments(struct checker *c, Exprs arguments)
{
    Text text = {0};
    append_text(c->arena, &text, "");
    EACH (argument, arguments)
        if (text.count < 400)
            append(c->arena, &text, "%s%s", text.count ? ", " : "", SPELLED(c, (*argument)->type));
    return text.at;
}

static const char *spell_function(struct checker *c, const struct function *f)
{
    Text text = {0};
    append(c->arena, &text, "%s(", f->full_name);
    EACH (each, f->parameters) {
        const char *direction = is_input(*each) ? "inout " : "out ";
        append(c->arena, &text, "%s%s%s", each == f->parameters.at ? "" : ", ",
               is_result(*each) ? direction : "", SPELLED(c, (*each)->label.type));
    }
    append_text(c->arena, &text, ")");
    return text.at;
}

enum { FITS = -1, WRONG_COUNT = -2 };

/* Gives the first argument that does not fit, or one of those two. */
static int measure(struct checker *c, const struct function *f, Exprs arguments, uint64_t *cost)
{
    *cost = 0;
    if (arguments.count > f->parameters.count ||
        (arguments.count < f->parameters.count && !f->parameters.at[arguments.count]->initializer))
        return WRONG_COUNT;
    for (size_t i = 0; i < arguments.count; i++) {
        const struct variable *parameter = f->parameters.at[i];
        TypeRef given = arguments.at[i]->type;
        TypeRef wanted = parameter->label.type;
        bool is_base = given->kind == TYPE_STRUCT && converts(c, given, wanted);
        const struct variable *root = root_variable(arguments.at[i]);
        if (parameter->label.modifiers & IS_GROUPSHARED &&
            !(root && root->label.modifiers & IS_GROUPSHARED && given == wanted->plain))
            return (int)i;
        if ((is_input(parameter) && !converts(c, given, wanted)) ||
            (is_result(parameter) && !is_base && !converts(c, wanted, given)))
            return (int)i;
        *cost += is_input(parameter) ? conversion_cost(given, wanted) : 0;
        *cost += is_result(parameter) ? conversion_cost(wanted, given) : 0;
    }
    return FITS;
}

/* What DXC's costs leave open, the rules of C++ decide. */
static int64_t preference(const struct function *f, const struct call *call)
{
    bool suits_object = !call->object || f->is_const == call->object->is_read_only;
    return (f->template ? specificity(f->template) : INT32_MAX) * 2LL + suits_object;
}

static Functions candidates_of(struct checker *c, const struct call *call)
{
    Functions all = {0};
    struct map seen = {0};
    for (size_t i = 0; !call->has_template_arguments && i < call->functions.count; i++)
        if (call->functions.count == 1 || map_add(c->arena, &seen, call->functions.at[i]))
            PUSH(c->arena, all, call->functions.at[i]);
    EACH (template, call->templates) {
        struct function *instance =
            map_add(c->arena, &seen, *template) ? instantiate_for_call(c, *template, call) : NULL;
        if (instance)
            PUSH(c->arena, all, instance);
    }
    c->steps += all.count / 8;
    return all;
}

static void explain_candidates(struct checker *c, const struct call *call, Functions all,
                               uint64_t best_cost)
{
    unsigned left = MAX_EXPLAINED;
    EACH (each, all) {
        uint64_t cost;
        int misfit = measure(c, *each, call->arguments, &cost);
        if ((best_cost != UINT64_MAX && (misfit != FITS || cost != best_cost)) || !left--)
            continue;
        const char *reason = misfit == WRONG_COUNT ? " takes another number of arguments" : "";
        if (misfit >= 0)
            reason = format(c->arena, " cannot take '%s' as argument %d",
                            SPELLED(c, call->arguments.at[misfit]->type), misfit + 1);
        explain(c->s, (*each)->result.at, "the candidate '%s'%s", spell_function(c, *each), reason);
        if (!left)
            return;
    }
    for (size_t i = 0; !all.count && i < MIN(call->templates.count, MAX_EXPLAINED); i++)
        explain(c->s, call->templates.at[i]->declaration->at, "no instance of this template fits");
}

static bool has_literals(Exprs arguments)
{
    EACH (argument, arguments)
        if (is_literal((*argument)->type))
            return true;
    return false;
}

/* Where DXC finds a call ambiguous, a literal counts as the `int` or `float` that it is in C++. */
static const struct call *with_settled_literals(struct checker *c, const struct call *call)
{
    struct call *copy = memcpy(NEW(c->arena, struct call, 1), call, sizeof *call);
    copy->arguments = (Exprs){0};
    EACH (argument, call->arguments) {
        Expr e = settled(c, *argument);
        PUSH(c->arena, copy->arguments, e);
    }
    return copy;
}

struct function *best_function(struct checker *c, const struct call *call, bool complains)
{
    Functions all = candidates_of(c, call);
    struct function *best = NULL;
    uint64_t best_cost = UINT64_MAX;
    bool is_tied = false;
    EACH (each, all) {
        uint64_t cost;
        if (measure(c, *each, call->arguments, &cost) != FITS || cost > best_cost)
            continue;
        int order =
            cost < best_cost || !best ? 1 : ORDER(preference(*each, call), preference(best, call));
        is_tied = order > 0 ? false : is_tied || !order;
        best = order > 0 ? *each : best;
        best_cost = cost;
    }
    if (is_tied && has_literals(call->arguments))
        return best_function(c, with_settled_literals(c, call), complains);
    if ((best && !is_tied) || !(complains || best))
        return best;
    complain(c->s, call->at,
             best ? "the call '%s(%s)' is ambiguous" : "no function fits the call '%s(%s)'",
             call->name, spell_arguments(c, call->arguments));
    explain_candidates(c, call, all, best_cost);
    return NULL;
}

Expr pass_as_result(struct checker *c, Expr argument, TypeRef parameter)
{
    Expr base = parameter->kind == TYPE_STRUCT ? as_base(c, argument, parameter) : NULL;
    argument = base ? base : argument;
    if (!check_writable(c, argument, argument->at))
        return c->error;
    TypeRef type = argument->type;
    bool are_flat_alike =
        is_composite(type) && is_composite(parameter) && type->leaves == parameter->plain->leaves;
    if (type != parameter->plain && !are_flat_alike && !(has_lanes(type) && has_lanes(parameter)))
        return refuse(c, argument->at, "cannot pass '%s' as an 'out %s'", SPELLED(c, type),
                      SPELLED(c, parameter));
    if (has_lanes(type) && lanes_of(parameter) < lanes_of(type))
        return refuse(c, argument->at,
                      "cannot pass '%s' as an 'out %s'; choose its lanes with a swizzle",
                      SPELLED(c, type), SPELLED(c, parameter));
    return argument;
}

static Expr pass_object(struct checker *c, struct function *f, const struct call *call)
{
    TypeRef owner = f->self->label.type;
    Expr object = call->object ? as_base(c, call->object, owner) : this_expr(c, call->at, owner);
    if (!object)
        return refuse(c, call->at, "'%s' is not a method of '%s'", f->full_name,
                      SPELLED(c, call->object->type));
    struct variable *root = root_variable(object);
    if (root && !(root->methods.count && root->methods.at[root->methods.count - 1] == f))
        PUSH(c->arena, root->methods, f);
    return object;
}

static bool is_only_resources(TypeRef type)
{
    const struct object_row *row = innermost_element(type)->object;
    return type->holds_objects && !type->holds_numbers && !type->holds_queries &&
           (!row || row->letter);
}

static Expr pass_argument(struct checker *c, const struct function *f,
                          const struct variable *parameter, Expr argument)
{
    struct variable *root = root_variable(argument);
    if (is_instruction(f))
        return pass_to_instruction(c, argument, parameter);
    if (!is_result(parameter))
        return converted(c, argument, parameter->label.type);
    bool is_lent = is_input(parameter) && root && argument->type == parameter->label.type->plain;
    if (is_lent && root->storage == IN_PARAMETER && is_result(root) && !argument->is_read_only &&
        is_only_resources(argument->type)) {
        PUSH(c->arena, root->borrowers, parameter);
        return argument;
    }
    if (!is_lent || root->storage != IN_RESOURCES)
        return pass_as_result(c, argument, parameter->label.type);
    struct expr *loan = new_expr(c, E_LOAN, argument->type, argument->at, OPERANDS(argument));
    loan->variable = (struct variable *)parameter;
    return loan;
}

Expr call_function_with(struct checker *c, struct function *f, const struct call *call)
{
    Exprs operands = {0};
    recognize_instruction(c, f);
    if (f->self && !f->is_constructor) {
        Expr object = pass_object(c, f, call);
        PUSH(c->arena, operands, object);
    }
    for (size_t i = 0; i < f->parameters.count; i++) {
        const struct variable *parameter = f->parameters.at[i];
        Expr argument = i < call->arguments.count ? call->arguments.at[i] : c->error;
        if (i >= call->arguments.count && parameter->initializer)
            argument = reused(c, parameter->initializer, call->at);
        argument = pass_argument(c, f, parameter, argument);
        PUSH(c->arena, operands, argument);
    }
    if (!c->frame.is_unevaluated || !f->result.type)
        need_body(c, f, !f->result.type);
    if (!f->result.type)
        return refuse(c, call->at, "the result of '%s' is 'auto', and is not known yet",
                      f->full_name);
    EACH (operand, operands)
        if (is_broken(*operand))
            return c->error;
    define_numbered_type(c, f, operands);
    struct expr *e =
        f->is_constructor
            ? new_expr(c, E_CONSTRUCT, f->self->label.type, call->at, operands.at, operands.count)
            : new_expr(c, E_CALL, f->result.type, call->at, operands.at, operands.count);
    e->function = f;
    e->has_effects = true;
    note_call(c, e);
    return e;
}
