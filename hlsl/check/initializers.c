/* Lists in braces, and constructors. Braces within a list mean nothing: only the leaves count. */
#include "hlsl/check/checker.h"

Exprs check_arguments(struct checker *c, Nodes nodes, size_t first)
{
    Exprs arguments = {0};
    for (size_t i = first; i < nodes.count; i++) {
        Expr argument = check_expr(c, nodes.at[i]);
        PUSH(c->arena, arguments, argument);
    }
    return arguments;
}

static void gather_items(struct checker *c, Node list, Exprs *out)
{
    EACH (item, list->operands) {
        if ((*item)->kind == NODE_LIST) {
            gather_items(c, *item, out);
            continue;
        }
        Expr e = check_expr(c, *item);
        PUSH(c->arena, *out, e);
    }
}

/* It fills the leaves of `type` from `first` on. */
static Expr fitted(struct checker *c, Expr item, TypeRef type, uint64_t first)
{
    if (!item->type->leaves)
        return item;
    TypeRef leaf = leaf_at(type, first);
    if (item->type->kind == TYPE_OBJECT)
        return quietly_converted(c, item, leaf);
    bool has_objects = item->type->holds_objects || type->holds_objects;
    for (uint64_t i = 0; has_objects && i < item->type->leaves && enter_level(c, item->at);
         i++, c->depth--) {
        TypeRef from = leaf_at(item->type, i);
        TypeRef to = leaf_at(type, first + i);
        if (from != to && !(has_lanes(from) && has_lanes(to)))
            return c->depth--, refuse(c, item->at, "cannot convert '%s' to '%s'", SPELLED(c, from),
                                      SPELLED(c, to));
    }
    if (!is_literal(item->type) || item->value)
        return ready_to_widen(c, item, leaf->scalar);
    return lanes_of(item->type) == 1 ? settled_as(c, item, leaf->scalar) : settled(c, item);
}

static Expr list_of(struct checker *c, Exprs items, TypeRef type, Token at)
{
    uint64_t leaves = 0;
    EACH (item, items) {
        if (!type->holds_objects)
            *item = contents_of(c, *item);
        if (is_broken(*item))
            return c->error;
        if ((*item)->type->kind < TYPE_SCALAR ||
            ((*item)->type->kind == TYPE_ARRAY && !(*item)->type->length))
            return refuse(c, (*item)->at, "'%s' cannot initialize anything",
                          SPELLED(c, (*item)->type));
        leaves += (*item)->type->leaves;
    }
    if (type->kind == TYPE_ARRAY && !type->length) {
        uint64_t each = MAX(type->element->leaves, 1);
        type = checked_array(c, at, type->element, MAX((leaves + each - 1) / each, 1));
    }
    if (type->kind && leaves != type->leaves)
        return refuse(c, at, "too %s elements: '%s' has %llu, and this gives %llu",
                      leaves < type->leaves ? "few" : "many", SPELLED(c, type),
                      (unsigned long long)type->leaves, (unsigned long long)leaves);
    leaves = 0;
    EACH (item, items) {
        if (!type->kind || is_broken(*item = fitted(c, *item, type, leaves)))
            return c->error;
        leaves += (*item)->type->leaves;
    }
    return folded(c, new_expr(c, E_LIST, type, at, items.at, items.count));
}

Expr check_initializer(struct checker *c, Node node, TypeRef type)
{
    type = type->plain;
    if (node->kind != NODE_LIST) {
        if (node->kind == NODE_BINARY && node->at->kind == ',' && is_numeric(type) &&
            lanes_of(type) > 1)
            caution(c->s, WARN_COMMA_IN_INITIALIZER, node->at,
                    "this comma drops what stands before it; is a type's name missing?");
        return converted(c, check_expr(c, node), type);
    }
    Exprs items = {0};
    gather_items(c, node, &items);
    if (!require_complete(c, type, node->at))
        return c->error;
    bool is_constructed =
        type->record && type->record->constructors.count && !type->record->has_implicit_constructor;
    return is_constructed ? construct(c, type, items, node->at) : list_of(c, items, type, node->at);
}

static Expr call_constructor(struct checker *c, TypeRef type, Exprs arguments, Token at)
{
    struct call call = {at, type->record->name, .arguments = arguments,
                        .functions = type->record->constructors};
    struct function *best = best_function(c, &call, true);
    return best ? call_function_with(c, best, &call) : c->error;
}

Expr construct(struct checker *c, TypeRef type, Exprs arguments, Token at)
{
    type = type->plain;
    EACH (argument, arguments)
        if (is_broken(*argument))
            return c->error;
    if (type->kind != TYPE_VOID && !require_complete(c, type, at))
        return c->error;
    Expr only = arguments.count == 1 ? arguments.at[0] : NULL;
    if (type->record && type->record->constructors.count &&
        !(only && (only->type == type || type->record->has_implicit_constructor)))
        return call_constructor(c, type, arguments, at);
    if (!arguments.count && type->holds_queries)
        return default_value(c, type, at);
    if (!arguments.count)
        only = constant_expr(c, scalar_type(c->types, S_INT), at, (Number){0});
    if (only && !(type->kind == TYPE_MATRIX && only->type->kind == TYPE_MATRIX &&
                  only->type->leaves == type->leaves))
        return cast_to(c, only, type, at);
    return list_of(c, arguments, type, at);
}

Expr default_value(struct checker *c, TypeRef type, Token at)
{
    TypeRef inner = innermost_element(type->plain);
    /* Each ray query that a list leaves out is a new one. */
    if (inner->kind != TYPE_STRUCT || !inner->record->constructors.count || !type->plain->leaves)
        return type->plain->holds_queries ? new_expr(c, E_LIST, type->plain, at, NULL, 0) : NULL;
    Expr one = call_constructor(c, inner, (Exprs){0}, at);
    Exprs items = {0};
    for (uint64_t i = 0; i < type->plain->leaves / inner->leaves && enter_level(c, at);
         i++, c->depth--)
        PUSH(c->arena, items, one);
    return type->plain == inner ? one : list_of(c, items, type->plain, at);
}
