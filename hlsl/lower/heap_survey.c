/* A heap's element has no declaration of its own. It is `globallycoherent`, `unorm` or `snorm` if
 * a variable, a member, a parameter or a result that it can reach is. So these modifiers flow
 * backwards, from each declaration to all that it is given. */
#include "hlsl/lower/heaps.h"

enum { NORMS = IS_UNORM | IS_SNORM };

/* A declaration, or a cast from a heap. */
struct holder {
    unsigned modifiers;
    VEC(struct holder *) sources;
};

struct surveyor {
    struct lowering *l;
    struct heap_survey found;
    VEC(struct holder *) work;
    const struct function *function;
};

static struct holder *node_for(struct surveyor *s, const void *key, TypeRef declared)
{
    struct holder *node = map_get(&s->found.nodes, key);
    if (node)
        return node;
    map_put(s->l->arena, &s->found.nodes, key, node = NEW(s->l->arena, struct holder, 1));
    node->modifiers = declared ? declared->modifiers & (IS_COHERENT | NORMS) : 0;
    if (node->modifiers)
        PUSH(s->l->arena, s->work, node);
    return node;
}

static struct holder *declared_by(struct surveyor *s, const struct label *label)
{
    return node_for(s, label, label->type);
}

static bool is_resource_or_array(TypeRef type)
{
    return innermost_element(type)->kind == TYPE_OBJECT;
}

/* Null if the expression is none of these, nor an element of one. */
static struct holder *node_of_expr(struct surveyor *s, Expr e)
{
    while (e->kind == E_INDEX || e->kind == E_ASSIGN)
        e = e->operands.at[0];
    if (is_heap_access(e))
        return node_for(s, e, e->written);
    if (e->kind == E_VARIABLE || e->kind == E_MEMBER)
        return declared_by(s, e->kind == E_MEMBER ? &e->member->label : &e->variable->label);
    return e->kind == E_CALL ? declared_by(s, &e->function->result) : NULL;
}

static void add_source(struct surveyor *s, struct holder *to, struct holder *from)
{
    if (to && from)
        PUSH(s->l->arena, to->sources, from);
}

static void give_to(struct surveyor *s, struct holder *to, Expr from)
{
    if (!to || !is_resource_or_array(from->type))
        return;
    struct holder *source = node_of_expr(s, from);
    add_source(s, to, source);
    for (size_t i = 0; !source && i < from->operands.count; i++)
        give_to(s, to, from->operands.at[i]);
}

/* The innermost member that holds a leaf; null if it lies in no struct. */
static struct holder *member_at(struct surveyor *s, TypeRef type, uint64_t leaf)
{
    const struct data_member *inner = NULL;
    while ((type = innermost_element(type)->plain)->kind == TYPE_STRUCT && type->leaves) {
        leaf %= type->leaves;
        EACH (member, type->record->members)
            if ((*member)->first_leaf <= leaf && (*member)->label.type->plain->leaves)
                inner = *member;
        if (!inner)
            break;
        leaf -= inner->first_leaf;
        type = inner->label.type;
    }
    return inner ? declared_by(s, &inner->label) : NULL;
}

static void visit_list(struct surveyor *s, Expr list)
{
    uint64_t leaf = 0;
    EACH (each, list->operands) {
        TypeRef type = (*each)->type;
        for (uint64_t i = 0; type->holds_objects && i < type->leaves && spend(s->l, 1); i++) {
            struct holder *to = member_at(s, list->type, leaf + i);
            add_source(s, to, member_at(s, type, i));
            give_to(s, to, *each);
        }
        leaf += type->leaves;
    }
}

/* A method's object comes first, and the parameters are the last operands. */
static void visit_call(struct surveyor *s, Expr call)
{
    Variables parameters = call->function->parameters;
    for (size_t i = 0; i < parameters.count; i++) {
        const struct label *parameter = &parameters.at[i]->label;
        Expr argument = call->operands.at[call->operands.count - parameters.count + i];
        if (!is_resource_or_array(argument->type))
            continue;
        give_to(s, declared_by(s, parameter), argument);
        if (parameter->modifiers & IS_OUT)
            add_source(s, node_of_expr(s, argument), declared_by(s, parameter));
    }
}

static void visit_expr(struct surveyor *s, Expr e)
{
    if (!e || e->value)
        return;
    if (e->kind == E_VARIABLE && e->variable->storage == IN_NOTHING && heap_of(e->type) &&
        !s->found.first_mention[heap_of(e->type)])
        s->found.first_mention[heap_of(e->type)] = e->at;
    else if (is_heap_access(e))
        node_of_expr(s, e);
    else if (e->kind == E_ASSIGN && is_resource_or_array(e->type))
        give_to(s, node_of_expr(s, e), e->operands.at[1]);
    else if (e->kind == E_CALL || e->kind == E_CONSTRUCT)
        visit_call(s, e);
    else if ((e->kind == E_LIST || e->kind == E_FLAT_CAST) && e->type->holds_objects)
        visit_list(s, e);
    EACH (operand, e->operands)
        visit_expr(s, *operand);
}

static void visit_variable(struct surveyor *s, const struct variable *v)
{
    if (!v->initializer)
        return;
    visit_expr(s, v->initializer);
    if (is_resource_or_array(v->label.type))
        give_to(s, declared_by(s, &v->label), v->initializer);
}

static void visit_statement(struct surveyor *s, Statement statement)
{
    if (!statement)
        return;
    visit_expr(s, statement->value);
    visit_expr(s, statement->step);
    if (statement->variable)
        visit_variable(s, statement->variable);
    if (statement->kind == DO_RETURN && statement->value)
        give_to(s, declared_by(s, &s->function->result), statement->value);
    visit_statement(s, statement->first);
    visit_statement(s, statement->body);
    visit_statement(s, statement->otherwise);
    for (size_t i = 0; statement->kind != DO_SWITCH && i < statement->statements.count; i++)
        visit_statement(s, statement->statements.at[i]);
}

/* Of two norms, the nearer declaration's holds. */
static void spread_modifiers(struct surveyor *s)
{
    while (s->work.count) {
        const struct holder *node = s->work.at[--s->work.count];
        EACH (each, node->sources) {
            struct holder *source = *each;
            unsigned fresh = node->modifiers & ~source->modifiers;
            fresh &= source->modifiers & NORMS ? ~(unsigned)NORMS : ~0U;
            source->modifiers |= fresh;
            if (fresh)
                PUSH(s->l->arena, s->work, source);
        }
    }
}

struct heap_survey survey_heaps(struct lowering *l)
{
    struct surveyor s = {.l = l};
    struct map seen = {0};
    EACH (v, l->program->globals)
        visit_variable(&s, *v);
    EACH (version, l->queue)
        if (map_add(l->arena, &seen, s.function = (*version)->function))
            visit_statement(&s, s.function->body);
    spread_modifiers(&s);
    return s.found;
}

unsigned modifiers_wanted(const struct heap_survey *survey, Expr cast)
{
    const struct holder *node = map_get(&survey->nodes, cast);
    return node ? node->modifiers : 0;
}
