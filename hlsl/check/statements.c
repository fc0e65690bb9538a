/* Statements, and whether control can pass them. */
#include "hlsl/check/checker.h"

typedef struct statement *Draft;

static Statement check_statement(struct checker *, Syntax);

static Draft new_statement(struct checker *c, enum statement_kind kind, Token at)
{
    Draft s = NEW(c->arena, struct statement, 1);
    *s = (struct statement){kind, .at = at};
    return s;
}

static Statement check_scoped(struct checker *c, Syntax syntax)
{
    struct scope *outer = c->frame.scope;
    c->frame.scope = open_scope(c, BLOCK_SCOPE, outer);
    Statement s = check_statement(c, syntax);
    c->frame.scope = outer;
    return s;
}

static void add_declarations(struct checker *c, Declarations declarations, Draft block)
{
    EACH (each, declarations) {
        struct variable *variable = declare(c, *each, 0);
        if (!variable)
            continue;
        Draft s = new_statement(c, DO_DECLARE, (*each)->at);
        s->variable = variable;
        PUSH(c->arena, block->statements, s);
    }
}

static void check_declarations(struct checker *c, Syntax syntax, Draft s)
{
    s->kind = DO_BLOCK;
    add_declarations(c, syntax->declarations, s);
}

static void check_block(struct checker *c, Syntax syntax, Draft s)
{
    EACH (each, syntax->statements) {
        Statement inner = check_statement(c, *each);
        PUSH(c->arena, s->statements, inner);
    }
}

static void check_effect(struct checker *c, Syntax syntax, Draft s)
{
    s->value = settled(c, check_expr(c, syntax->value));
    if (s->value->kind == E_BINARY && s->value->operator == TOKEN_EQUAL && !s->value->has_effects &&
        !syntax->value->at->macro)
        caution(c->s, WARN_UNUSED_COMPARISON, s->value->at,
                "the result of this comparison is not used; is '=' meant?");
}

/* A variable that a condition declares is declared before the statement, and assigned in the test.
 */
static Expr check_test(struct checker *c, Syntax syntax, Draft s, bool is_truth)
{
    struct variable *variable =
        syntax->declarations.count ? declare(c, syntax->declarations.at[0], 0) : NULL;
    Expr test = is_truth ? check_condition(c, syntax->value) : check_expr(c, syntax->value);
    if (!variable || !variable->initializer || is_broken(test) || variable->storage != IN_FUNCTION)
        return test;
    Expr first = assignment(c, variable_expr(c, variable, s->at), variable->initializer, s->at);
    variable->initializer = NULL;
    variable->is_written = true;
    s->variable = variable;
    return new_expr(c, E_SEQUENCE, test->type, s->at, OPERANDS(first, test));
}

static void check_if(struct checker *c, Syntax syntax, Draft s)
{
    s->value = with_clamped_shifts(c, check_test(c, syntax, s, true));
    s->body = check_scoped(c, syntax->body);
    s->otherwise = syntax->otherwise ? check_scoped(c, syntax->otherwise) : NULL;
}

static void check_loop(struct checker *c, Syntax syntax, Draft s)
{
    struct statement *selection = c->frame.selection;
    c->frame.is_in_loop_head = c->s->version < HLSL_2021;
    s->first = syntax->first ? check_statement(c, syntax->first) : NULL;
    c->frame.is_in_loop_head = false;
    s->value = syntax->value ? check_test(c, syntax, s, true) : NULL;
    s->step = syntax->step ? settled(c, check_expr(c, syntax->step)) : NULL;
    c->frame.loops++;
    c->frame.breakables++;
    c->frame.selection = NULL;
    s->body = check_scoped(c, syntax->body);
    c->frame.selection = selection;
    c->frame.loops--;
    c->frame.breakables--;
}

static void check_switch(struct checker *c, Syntax syntax, Draft s)
{
    struct frame outer = c->frame;
    Expr e = settled(c, check_test(c, syntax, s, false));
    bool is_integer = e->type->kind == TYPE_ENUM ||
                      (e->type->kind == TYPE_SCALAR && scalar_is(e->type->scalar, INTEGRAL));
    if (!is_broken(e) && (!has_lanes(e->type) || lanes_of(e->type) > 1))
        e = refuse(c, e->at, "a 'switch' needs a scalar, not '%s'", SPELLED(c, e->type));
    s->value = is_integer
                   ? e
                   : quietly_converted(
                         c, e, scalar_type(c->types, e->type->scalar == S_UINT ? S_UINT : S_INT));
    c->frame.selection = s;
    c->frame.labels = (struct map){0};
    c->frame.breakables++;
    s->body = check_scoped(c, syntax->body);
    outer.has_broken_statement = c->frame.has_broken_statement;
    c->frame = outer;
}

static void check_label(struct checker *c, Syntax syntax, Draft s)
{
    Draft selection = c->frame.selection;
    int64_t number = 0;
    if (!selection) {
        complain(c->s, s->at, "this label is not directly in a 'switch'");
        return;
    }
    TypeRef type = selection->value->type;
    if (!type->kind ||
        (syntax->value && !integer_in(c, check_expr(c, syntax->value), "a label", &number)))
        return;
    if (syntax->value)
        s->value = constant_expr(c, type, s->at,
                                 convert_number((Number){(uint64_t)number}, S_INT64, type->scalar));
    const char *key =
        s->value ? format(c->arena, "%lld", (long long)s->value->value->bits) : "default";
    if (!map_add(c->arena, &c->frame.labels, name_for(c->s, key)))
        complain(c->s, s->at, "this 'switch' already has the label '%s'", key);
    PUSH(c->arena, selection->statements, s);
}

static void check_jump(struct checker *c, Syntax syntax, Draft s)
{
    (void)syntax;
    if (s->kind == DO_BREAK ? !c->frame.breakables : !c->frame.loops)
        complain(c->s, s->at, "'%s' is not in a loop", s->at->name->text);
}

static void check_return(struct checker *c, Syntax syntax, Draft s)
{
    struct label *result = &c->frame.function->result;
    if (!result->type || result->type->kind == TYPE_VOID) {
        s->value = syntax->value ? settled(c, check_expr(c, syntax->value)) : NULL;
        TypeRef type = s->value ? s->value->type : c->types->nothing;
        if (result->type && type->kind > TYPE_VOID)
            complain(c->s, s->at, "'%s' is 'void', so it cannot return a value",
                     c->frame.function->full_name);
        result->type = result->type ? result->type : type;
    } else if (syntax->value) {
        s->value = check_initializer(c, syntax->value, result->type);
    } else if (result->type->kind) {
        complain(c->s, s->at, "'%s' must return a value", c->frame.function->full_name);
    }
}

static Statement check_statement(struct checker *c, Syntax syntax)
{
    static const struct {
        void (*check)(struct checker *, Syntax, Draft);
        enum attribute_target target;
        bool has_scope;
    } rules[DO_DISCARD + 1] = {[DO_EXPRESSION] = {check_effect, 0, false},
                               [DO_DECLARE] = {check_declarations, 0, false},
                               [DO_BLOCK] = {check_block, 0, true},
                               [DO_IF] = {check_if, ON_CHOICES, true},
                               [DO_SWITCH] = {check_switch, ON_CHOICES, true},
                               [DO_CASE] = {check_label, 0, false},
                               [DO_FOR] = {check_loop, ON_LOOPS, true},
                               [DO_WHILE] = {check_loop, ON_LOOPS, true},
                               [DO_BREAK] = {check_jump, 0, false},
                               [DO_CONTINUE] = {check_jump, 0, false},
                               [DO_RETURN] = {check_return, 0, false}};
    Draft s = new_statement(c, syntax->kind, syntax->at);
    struct scope *outer = c->frame.scope;
    c->frame.has_broken_statement |= syntax->kind == DO_BROKEN;
    if (!rules[s->kind].check || !enter_level(c, s->at))
        return s;
    if (syntax->kind != DO_DECLARE)
        s->annotations =
            check_attributes(c, syntax->attributes, rules[s->kind].target | ON_STATEMENTS);
    if (rules[s->kind].has_scope && !(syntax->first && c->s->version < HLSL_2021))
        c->frame.scope = open_scope(c, BLOCK_SCOPE, outer);
    rules[s->kind].check(c, syntax, s);
    c->frame.scope = outer;
    c->depth--;
    return s;
}

Statement check_function_block(struct checker *c, Syntax syntax)
{
    Draft s = new_statement(c, DO_BLOCK, syntax->at);
    check_block(c, syntax, s);
    Statement requirements = requirements_statement(c, syntax->at);
    if (!requirements)
        return s;
    Draft both = new_statement(c, DO_BLOCK, syntax->at);
    PUSH(c->arena, both->statements, requirements);
    PUSH(c->arena, both->statements, s);
    return both;
}

struct exits {
    bool breaks, continues;
};

static bool may_be(Expr condition, bool truth)
{
    return !condition ? truth : !condition->value || !condition->value->bits != truth;
}

static bool covers_every_value(Statement selection)
{
    EACH (label, selection->statements)
        if (!(*label)->value)
            return true;
    const struct record *values = selection->value ? selection->value->type->record : NULL;
    return values && selection->statements.count >= values->enumerators;
}

/* Whether its end is reached, given whether its start is. */
static bool flows(Statement s, bool is_reached, struct exits *exits)
{
    struct exits own = {0};
    if (s->kind == DO_BLOCK) {
        EACH (inner, s->statements)
            is_reached = flows(*inner, is_reached, exits);
    } else if (s->kind == DO_IF && s->body) {
        bool is_skipped = is_reached && may_be(s->value, false);
        is_reached = flows(s->body, is_reached && may_be(s->value, true), exits);
        is_reached |= s->otherwise ? flows(s->otherwise, is_skipped, exits) : is_skipped;
    } else if ((s->kind == DO_FOR || s->kind == DO_WHILE) && s->body) {
        bool repeats = flows(s->body, is_reached, &own);
        bool is_tested = s->kind == DO_FOR ? is_reached : repeats || own.continues;
        is_reached = own.breaks || (is_tested && may_be(s->value, false));
    } else if (s->kind == DO_SWITCH && s->body && is_reached) {
        is_reached = flows(s->body, false, &own) || own.breaks || !covers_every_value(s);
        exits->continues |= own.continues;
    }
    exits->breaks |= is_reached && s->kind == DO_BREAK;
    exits->continues |= is_reached && s->kind == DO_CONTINUE;
    return s->kind == DO_CASE || (is_reached && (s->kind < DO_BREAK || s->kind == DO_DISCARD));
}

bool may_complete(Statement s)
{
    return flows(s, true, &(struct exits){0});
}
