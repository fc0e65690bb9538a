/* Checks an expression by its kind, and makes the nodes of the result. */
#include "hlsl/base/literals.h"
#include "hlsl/check/checker.h"

Expr refuse(struct checker *c, Token at, const char *pattern, ...)
{
    Text text = {0};
    va_list arguments;
    va_start(arguments, pattern);
    append_list(c->arena, &text, pattern, arguments);
    va_end(arguments);
    complain(c->s, at, "%s", text.at);
    return c->error;
}

bool enter_level(struct checker *c, Token at)
{
    if (c->depth >= MAX_CHECK_DEPTH)
        give_up(
            c->s, at,
            "this is nested more than %d deep, counting the templates and defaults that it uses",
            MAX_CHECK_DEPTH);
    if (++c->steps > MAX_STEPS)
        give_up(c->s, at,
                "the source has more than %d parts to check, counting the templates and defaults "
                "that it uses",
                MAX_STEPS);
    c->depth += !c->s->has_stopped;
    return !c->s->has_stopped;
}

void note_call(struct checker *c, Expr e)
{
    static const char *const endings[HIT_ENDINGS] = {"IgnoreHit", "AcceptHitAndEndSearch"};
    struct function *caller = c->frame.function;
    if (!caller || c->frame.is_unevaluated)
        return;
    if (e->kind == E_CALL || e->kind == E_CONSTRUCT)
        PUSH(c->arena, caller->calls, e);
    for (size_t i = 0; e->kind == E_INTRINSIC && i < HIT_ENDINGS; i++)
        if (same_text(e->intrinsic->name, endings[i]))
            caller->hit_endings[i] = e;
}

static void note_calls_within(struct checker *c, Expr e)
{
    EACH (operand, e->operands)
        note_calls_within(c, *operand);
    note_call(c, e);
}

Expr reused(struct checker *c, Expr e, Token at)
{
    unsigned depth = c->depth;
    c->steps += e->size;
    c->depth += e->height;
    bool fits = enter_level(c, at);
    c->depth = depth;
    if (fits)
        note_calls_within(c, e);
    return fits ? e : c->error;
}

struct expr *new_expr(struct checker *c, enum expr_kind kind, TypeRef type, Token at,
                      const Expr *operands, size_t count)
{
    struct expr *e = arena_allocate(c->arena, sizeof *e + count * sizeof *operands);
    *e =
        (struct expr){kind, .type = type->plain, .at = at, .operands = {(Expr *)(e + 1), count, 0}};
    for (size_t i = 0; i < count; i++) {
        e->operands.at[i] = operands[i];
        e->has_effects |= operands[i]->has_effects;
        e->size = MIN(e->size + operands[i]->size + 1, MAX_STEPS);
        e->height = MAX(e->height, operands[i]->height + 1);
    }
    try_to_complete(c, type);
    return e;
}

Expr constant_expr(struct checker *c, TypeRef type, Token at, Number number)
{
    struct expr *e = new_expr(c, E_CONSTANT, type, at, NULL, 0);
    e->value = memcpy(NEW(c->arena, Number, 1), &number, sizeof number);
    return e;
}

Expr variable_expr(struct checker *c, struct variable *variable, Token at)
{
    struct expr *e = new_expr(c, E_VARIABLE, variable->label.type, at, NULL, 0);
    e->variable = variable;
    e->is_place = true;
    e->is_read_only = variable->is_read_only;
    e->value = variable->value;
    return e;
}

const char *string_in(struct checker *c, Token first)
{
    Text text = {0};
    for (Token token = first; token->kind == TOKEN_STRING; token++)
        append_string(c->s, &text, token);
    return text.at;
}

static Expr check_string(struct checker *c, Node node)
{
    struct expr *e = new_expr(c, E_STRING, c->types->string, node->at, NULL, 0);
    e->text = string_in(c, node->at);
    return e;
}

static Expr check_truth(struct checker *c, Node node)
{
    return constant_expr(c, scalar_type(c->types, S_BOOL), node->at,
                         (Number){*node->at->text == 't'});
}

static Expr check_this(struct checker *c, Node node)
{
    return this_expr(c, node->at, NULL);
}

static Expr value_of_symbol(struct checker *c, const struct symbol *symbol,
                            const struct path_part *part)
{
    struct symbol instance;
    if (symbol->kind == SYMBOL_TEMPLATE &&
        symbol->template->declaration->kind == DECLARES_VARIABLE) {
        instance = instantiate(c, symbol->template, part);
        return instance.variable ? variable_expr(c, instance.variable, part->at) : c->error;
    }
    if (symbol->kind == SYMBOL_MEMBER) {
        Expr object = this_expr(c, part->at, symbol->type);
        return is_broken(object) ? object : member_expr(c, object, symbol->member, part->at);
    }
    if (symbol->kind != SYMBOL_VALUE)
        return refuse(c, part->at,
                      symbol->kind == SYMBOL_FUNCTIONS ? "the function '%s' must be called"
                                                       : "'%s' is not a value",
                      part->name->text);
    if (symbol->constant)
        return constant_expr(c, symbol->constant->type, part->at, *symbol->constant->value);
    struct variable *v = symbol->variable;
    if (v->storage <= IN_PARAMETER && v->function != c->frame.function && !v->value &&
        !c->frame.is_unevaluated)
        return refuse(c, part->at, "the local variable '%s' cannot be used here", part->name->text);
    if (v->label.type->kind == TYPE_OBJECT && v->initializer && v->initializer->kind == E_STRING)
        return v->initializer;
    return variable_expr(c, v, part->at);
}

Expr check_name(struct checker *c, Node node)
{
    const struct path *path = node->kind == NODE_TYPE ? &node->type->path : &node->path;
    if (!path->parts.count)
        return refuse(c, node->at, "expected a value, not a type");
    struct lookup found = look_up(c, path, false);
    const struct builtin *builtin = found.builtin;
    if (found.symbol)
        return value_of_symbol(c, found.symbol, found.part);
    if (builtin && builtin->kind == UINT_CONSTANT)
        return constant_expr(c, scalar_type(c->types, S_UINT), node->at, (Number){builtin->value});
    if (builtin && builtin->kind == DESCRIPTOR_HEAP) {
        const char *element =
            after_prefix(found.part->name->text, "Sampler") ? "sampler heap" : "descriptor heap";
        TypeRef any = object_type(c->types, name_for(c->s, element)->builtin->object, NULL, 0);
        struct label label = {found.part->name, node->at, .type = array_type(c->types, any, 0)};
        return variable_expr(c, new_variable_for(c, label, IN_NOTHING), node->at);
    }
    if (is_builtin_type(builtin))
        return refuse(c, node->at, "'%s' is a type, not a value", found.part->name->text);
    if (!found.has_failed)
        complain_unknown(c, path, "identifier");
    return c->error;
}

static Expr check_cast(struct checker *c, Node node)
{
    TypeRef type = resolve_type(c, node->type);
    if (node->operands.at[0]->kind == NODE_LIST)
        return check_initializer(c, node->operands.at[0], type);
    return cast_to(c, check_expr(c, node->operands.at[0]), type, node->at);
}

/* DXC counts 2 bytes for a scalar of minimum precision, but 4 within a vector or a struct. */
static uint64_t stated_size(TypeRef type)
{
    TypeRef inner = innermost_element(type);
    bool is_halved = inner->kind == TYPE_SCALAR && scalar_is(inner->scalar, MINIMUM);
    return natural_size(type) / (is_halved ? 2 : 1);
}

static Expr check_sizeof(struct checker *c, Node node)
{
    c->frame.is_unevaluated++;
    TypeRef type = type_in_node(c, node->operands.at[0]);
    type = type ? type : check_expr(c, node->operands.at[0])->type;
    c->frame.is_unevaluated--;
    if (!require_complete(c, type, node->at))
        return c->error;
    if (is_literal(type) || !is_plain_data(type) || type->kind == TYPE_STRING ||
        (type->kind == TYPE_ARRAY && !type->length))
        return refuse(c, node->at, "'%s' has no size", SPELLED(c, type));
    return constant_expr(c, scalar_type(c->types, S_UINT), node->at,
                         (Number){(uint32_t)stated_size(type)});
}

static Expr check_list(struct checker *c, Node node)
{
    return refuse(c, node->at, "a list in braces needs a type to initialize");
}

Expr check_expr(struct checker *c, Node node)
{
    static Expr (*const rules[])(struct checker *, Node) = {
        [NODE_LITERAL] = check_literal, [NODE_TRUTH] = check_truth,
        [NODE_STRING] = check_string,   [NODE_THIS] = check_this,
        [NODE_NAME] = check_name,       [NODE_TYPE] = check_name,
        [NODE_PREFIX] = check_prefix,   [NODE_POSTFIX] = check_postfix,
        [NODE_BINARY] = check_binary,   [NODE_CHOICE] = check_choice,
        [NODE_CAST] = check_cast,       [NODE_CALL] = check_call,
        [NODE_MEMBER] = check_member,   [NODE_INDEX] = check_index,
        [NODE_LIST] = check_list,       [NODE_SIZEOF] = check_sizeof};
    if (node->kind == NODE_BROKEN || !enter_level(c, node->at))
        return c->error;
    Expr e = rules[node->kind](c, node);
    c->depth--;
    return e;
}

Expr check_condition(struct checker *c, Node node)
{
    Expr e = check_expr(c, node);
    if (node->kind == NODE_BINARY && node->at->kind == '=' && !node->has_parentheses)
        caution(c->s, WARN_PARENTHESES, node->at,
                "this condition assigns; write '==', or put it in parentheses");
    if (is_numeric(e->type) && lanes_of(e->type) > 1)
        return refuse(c, node->at, "a condition must be a scalar, not '%s'; use 'any' or 'all'",
                      SPELLED(c, e->type));
    TypeRef truth = scalar_type(c->types, S_BOOL);
    return pointee_of(e->type) ||
                   (e->type->kind == TYPE_STRUCT && e->type->record->conversions.count)
               ? cast_to(c, e, truth, node->at)
               : converted(c, e, truth);
}
