/* Runs `constexpr` functions where a constant is needed. Only whole variables can be assigned. */
#include "hlsl/check/checker.h"

enum outcome { GOES_ON, BREAKS, CONTINUES, RETURNS, IS_STUCK };

struct run {
    struct checker *c;
    struct map values; /* By variable. */
    const Number *result;
};

static const Number *value_in(struct run *, Expr);
static enum outcome run_statement(struct run *, Statement);

static enum outcome run_loop(struct run *r, Statement s)
{
    for (bool is_first = true;; is_first = false) {
        bool is_tested = s->value && !(is_first && s->kind == DO_WHILE);
        const Number *condition = is_tested ? value_in(r, s->value) : &(Number){1};
        if (!condition || !condition->bits)
            return condition ? GOES_ON : IS_STUCK;
        enum outcome outcome = run_statement(r, s->body);
        if (outcome == BREAKS || outcome >= RETURNS)
            return outcome == BREAKS ? GOES_ON : outcome;
        if (s->step && !value_in(r, s->step))
            return IS_STUCK;
    }
}

static enum outcome run_kind(struct run *r, Statement s)
{
    enum outcome outcome = GOES_ON;
    Expr e = s->kind == DO_DECLARE ? s->variable->initializer : s->value;
    if (s->kind == DO_FOR || s->kind == DO_WHILE)
        return run_loop(r, s);
    const Number *value = e ? value_in(r, e) : NULL;
    if ((e && !value) || s->kind == DO_SWITCH || s->kind == DO_DISCARD)
        return IS_STUCK;
    if (s->kind == DO_DECLARE)
        map_put(r->c->arena, &r->values, s->variable, value);
    if (s->kind == DO_IF && value && (value->bits || s->otherwise))
        return run_statement(r, value->bits ? s->body : s->otherwise);
    for (size_t i = 0; s->kind == DO_BLOCK && !outcome && i < s->statements.count; i++)
        outcome = run_statement(r, s->statements.at[i]);
    if (s->kind == DO_RETURN)
        r->result = value;
    if (s->kind == DO_BREAK || s->kind == DO_CONTINUE)
        return s->kind == DO_BREAK ? BREAKS : CONTINUES;
    return s->kind == DO_RETURN ? RETURNS : outcome;
}

static enum outcome run_statement(struct run *r, Statement s)
{
    if (!enter_level(r->c, s->at))
        return IS_STUCK;
    enum outcome outcome = run_kind(r, s);
    r->c->depth--;
    return outcome;
}

static const Number *run_call(struct run *r, Expr e)
{
    struct function *f = e->function;
    struct run inner = {.c = r->c};
    if (!(f->result.modifiers & IS_CONSTEXPR) || f->self)
        return NULL;
    need_body(r->c, f, true);
    for (size_t i = 0; i < e->operands.count; i++) {
        const Number *value = value_in(r, e->operands.at[i]);
        if (!value || f->parameters.at[i]->label.modifiers & IS_OUT)
            return NULL;
        map_put(r->c->arena, &inner.values, f->parameters.at[i], value);
    }
    return f->body && run_statement(&inner, f->body) == RETURNS ? inner.result : NULL;
}

static const Number *run_assignment(struct run *r, Expr e)
{
    Expr place = e->operands.at[0];
    const Number *value = value_in(r, e->operands.at[1]);
    if (!value || place->kind != E_VARIABLE || place->variable->storage > IN_PARAMETER)
        return NULL;
    const Number *old = map_get(&r->values, place->variable);
    if (e->kind == E_UPDATE) {
        enum scalar working = e->operands.at[1]->type->scalar;
        Number *lanes = NEW(r->c->arena, Number, lanes_of(e->type));
        for (unsigned i = 0; old && i < lanes_of(e->type); i++) {
            Number left = convert_number(old[i], e->type->scalar, working);
            lanes[i] = convert_number(apply_operator(e->operator, working, left, value[i]), working,
                                      e->type->scalar);
        }
        value = old ? lanes : NULL;
    }
    map_put(r->c->arena, &r->values, place->variable, value);
    return e->gives_old_value ? old : value;
}

static const Number *value_of_kind(struct run *r, Expr e)
{
    if (e->kind == E_VARIABLE)
        return map_get(&r->values, e->variable);
    if (e->kind == E_CALL)
        return run_call(r, e);
    if (e->kind == E_ASSIGN || e->kind == E_UPDATE)
        return run_assignment(r, e);
    const Number **operands = NEW(r->c->arena, const Number *, e->operands.count + 1);
    for (size_t i = 0; i < e->operands.count; i++) {
        if (!(operands[i] = value_in(r, e->operands.at[i])))
            return NULL;
        if (e->kind == E_CHOICE)
            return value_in(r, e->operands.at[operands[0]->bits ? 1 : 2]);
        if (e->kind == E_SHORT_CIRCUIT && operands[i]->bits == (e->operator == TOKEN_OR))
            return operands[i];
    }
    return fold_with(r->c, e, operands);
}

static const Number *value_in(struct run *r, Expr e)
{
    if (e->value || is_broken(e) || !enter_level(r->c, e->at))
        return e->value;
    const Number *value = value_of_kind(r, e);
    r->c->depth--;
    return value;
}

const Number *evaluate(struct checker *c, Expr e)
{
    return value_in(&(struct run){.c = c}, e);
}

bool integer_in(struct checker *c, Expr e, const char *what, int64_t *out)
{
    bool is_integer =
        has_lanes(e->type) && lanes_of(e->type) == 1 && !scalar_is(e->type->scalar, REAL);
    const Number *value = is_integer ? evaluate(c, with_clamped_shifts(c, e)) : NULL;
    if (!value && !is_broken(e))
        complain(c->s, e->at, "%s must be a constant integer", what);
    *out = value ? (int64_t)value->bits : 0;
    return value;
}
