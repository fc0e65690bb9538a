/* The initializers of a ray tracing library's subobjects. */
#include "hlsl/check/checker.h"

static Expr check_field(struct checker *c, char sort, Node node)
{
    Expr e = check_expr(c, node);
    int64_t number;
    if (sort == 'n')
        return integer_in(c, e, "this field of a subobject", &number)
                   ? constant_expr(c, scalar_type(c->types, S_UINT), node->at,
                                   (Number){(uint32_t)number})
                   : c->error;
    if (e->kind == E_STRING || is_broken(e))
        return e;
    return refuse(c, node->at, "this field of a subobject must be a string");
}

/* Gives an E_LIST of the fields, each an E_STRING or a constant `uint`. */
Expr check_subobject(struct checker *c, Declaration d, TypeRef type)
{
    const char *fields = type->kind == TYPE_OBJECT ? type->object->subobject.fields : NULL;
    if (!fields)
        return refuse(c, d->at, "subobjects cannot be in an array");
    size_t count = strlen(fields);
    Node list = d->initializer;
    if (!list || list->kind != NODE_LIST || list->operands.count != count)
        return refuse(c, d->at, "a '%s' needs %zu field%s in braces", type->object->name, count,
                      count == 1 ? "" : "s");
    Expr *values = NEW(c->arena, Expr, count);
    for (size_t i = 0; i < count; i++)
        if (is_broken(values[i] = check_field(c, fields[i], list->operands.at[i])))
            return c->error;
    return new_expr(c, E_LIST, type, list->at, values, count);
}
