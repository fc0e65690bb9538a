/* Finds a template's arguments by matching what was written against types. */
#include "hlsl/check/checker.h"

Declarations parameters_of(const struct template *t)
{
    return t->declaration->templates.at[t->level];
}

struct bindings new_bindings(struct checker *c, const struct template *t)
{
    return (struct bindings){parameters_of(t),
                             NEW(c->arena, struct template_argument, parameters_of(t).count + 1)};
}

static int parameter_named(Declarations parameters, const struct path *path)
{
    for (size_t i = 0; path->parts.count == 1 && i < parameters.count; i++)
        if (declared_name(parameters.at[i]) == path->parts.at[0].name)
            return (int)i;
    return -1;
}

/* The first finding stands. Whether all agree shows when the instance is compared or called. */
static bool bind(struct bindings *b, int index, struct template_argument argument)
{
    struct template_argument *known = &b->values[index];
    if (!argument.value != (b->parameters.at[index]->kind == DECLARES_TYPE_PARAMETER))
        return false;
    if (!known->type)
        *known = argument;
    return true;
}

static struct template_argument number_argument(struct checker *c, uint32_t number)
{
    Expr value = constant_expr(c, scalar_type(c->types, S_UINT), NULL, (Number){number});
    return (struct template_argument){value->type, value};
}

static const struct instance *instance_among_bases(TypeRef type, const struct template *template)
{
    const struct record *record = type->kind == TYPE_STRUCT ? type->record : NULL;
    if (!record || (record->instance && record->instance->template == template))
        return record ? record->instance : NULL;
    return record->members.count && record->members.at[0]->is_base
               ? instance_among_bases(record->members.at[0]->label.type, template)
               : NULL;
}

/* The arguments that make `type` of the template that was found; false if none do. */
static bool take_apart(struct checker *c, struct lookup found, TypeRef type, TemplateArguments *out)
{
    const struct builtin *builtin = found.symbol ? NULL : found.builtin;
    if (!builtin) {
        const struct instance *instance = instance_among_bases(type, found.symbol->template);
        *out = instance ? instance->arguments : *out;
        return instance;
    }
    if (builtin->kind == VULKAN_TEMPLATE)
        return take_vulkan_type_apart(c, builtin->value, type, out);
    if (builtin->kind == OBJECT_TYPE) {
        if (type->element)
            PUSH(c->arena, *out, (struct template_argument){.type = type->element});
        PUSH(c->arena, *out, number_argument(c, type->length));
        return type->object == builtin->object;
    }
    enum scalar scalar = type->scalar == S_LITERAL_INT ? S_INT : type->scalar;
    PUSH(c->arena, *out,
         (struct template_argument){
             .type = scalar_type(c->types, scalar == S_LITERAL_FLOAT ? S_FLOAT : scalar)});
    if (builtin->kind == MATRIX_TEMPLATE)
        PUSH(c->arena, *out, number_argument(c, type->rows));
    PUSH(c->arena, *out, number_argument(c, type->columns));
    return type->kind == (builtin->kind == MATRIX_TEMPLATE ? TYPE_MATRIX : TYPE_VECTOR);
}

static bool mentions_parameter(Declarations parameters, Nodes nodes)
{
    EACH (each, nodes) {
        const struct path *path =
            (*each)->kind == NODE_TYPE ? &(*each)->type->path : &(*each)->path;
        if (parameter_named(parameters, path) >= 0 ||
            (path->parts.count && mentions_parameter(parameters, last_part(path)->arguments)))
            return true;
    }
    return false;
}

static bool has_dependent_node(struct checker *c, Nodes nodes)
{
    EACH (node, nodes)
        if (is_dependent_node(c, *node))
            return true;
    return false;
}

static bool is_dependent_path(struct checker *c, const struct path *path)
{
    EACH (part, path->parts)
        if (has_dependent_node(c, part->arguments))
            return true;
    const struct symbol *first = path->parts.count && !path->is_rooted
                                     ? find_symbol(c, path->parts.at[0].name, false)
                                     : NULL;
    return first && first->is_dependent;
}

bool is_dependent_node(struct checker *c, Node node)
{
    return node && ((node->kind == NODE_NAME && is_dependent_path(c, &node->path)) ||
                    (node->type && is_dependent_type(c, node->type)) ||
                    has_dependent_node(c, node->operands));
}

/* DXC reads a template once before it has arguments, and settles then all that does not depend on
 * them. */
bool is_dependent_type(struct checker *c, const struct written_type *w)
{
    return is_dependent_path(c, &w->path) || is_dependent_node(c, w->operand) ||
           has_dependent_node(c, w->dimensions);
}

/* An alias is matched through what it stands for. */
static bool deduce_through_alias(struct checker *c, struct bindings *b, struct template *alias,
                                 Nodes patterns, TypeRef type)
{
    struct bindings own = new_bindings(c, alias);
    struct scope *scope = c->frame.scope;
    c->frame.scope = alias->scope;
    bool fits =
        deduce_type(c, &own, alias->declaration->type, alias->declaration->dimensions, type);
    c->frame.scope = scope;
    for (size_t i = 0; fits && i < MIN(patterns.count, own.parameters.count); i++)
        fits = !own.values[i].type || deduce_argument(c, b, patterns.at[i], own.values[i]);
    return fits;
}

/* As in `C<T>`, where C is a parameter too. */
static bool deduce_template(struct checker *c, struct bindings *b, int index, Nodes patterns,
                            TypeRef type)
{
    const struct instance *instance = type->record ? type->record->instance : NULL;
    bool fits = instance && bind(b, index, template_as_argument(c, instance->template));
    for (size_t i = 0; fits && i < MIN(patterns.count, instance->arguments.count); i++)
        fits = deduce_argument(c, b, patterns.at[i], instance->arguments.at[i]);
    return fits;
}

static bool deduce_path(struct checker *c, struct bindings *b, const struct path *path,
                        TypeRef type)
{
    int index = parameter_named(b->parameters, path);
    if (index >= 0 && last_part(path)->has_arguments)
        return deduce_template(c, b, index, last_part(path)->arguments, type);
    if (index >= 0)
        return bind(b, index, (struct template_argument){.type = type});
    Nodes patterns = path->parts.count ? last_part(path)->arguments : (Nodes){0};
    if (!mentions_parameter(b->parameters, patterns) ||
        (path->parts.count > 1 && path->parts.at[0].has_arguments))
        return true;
    struct lookup found = look_up(c, path, true);
    struct template *template = found.symbol ? found.symbol->template : NULL;
    if (template && template->declaration->kind == DECLARES_ALIAS)
        return deduce_through_alias(c, b, template, patterns, type);
    if (!template && (found.symbol || !is_builtin_template(found.builtin)))
        return true;
    TemplateArguments given = {0};
    bool fits = take_apart(c, found, type->plain, &given);
    for (size_t i = 0; fits && i < MIN(patterns.count, given.count); i++)
        fits = deduce_argument(c, b, patterns.at[i], given.at[i]);
    return fits;
}

static TypeRef deduce_lengths(struct checker *c, struct bindings *b, Nodes dimensions, TypeRef type)
{
    EACH (length, dimensions) {
        if (!type || type->kind != TYPE_ARRAY ||
            (*length && !deduce_argument(c, b, *length, number_argument(c, type->length))))
            return NULL;
        type = type->element;
    }
    return type;
}

bool deduce_type(struct checker *c, struct bindings *b, const struct written_type *w,
                 Nodes dimensions, TypeRef type)
{
    type = deduce_lengths(c, b, w->dimensions, deduce_lengths(c, b, dimensions, type));
    if (!type || !enter_level(c, w->at))
        return false;
    bool fits = deduce_path(c, b, &w->path, without_modifiers(c->types, type, w->modifiers));
    c->depth--;
    return fits;
}

bool deduce_argument(struct checker *c, struct bindings *b, Node pattern,
                     struct template_argument given)
{
    if (pattern->kind == NODE_TYPE && !given.value)
        return deduce_type(c, b, pattern->type, (Nodes){0}, given.type);
    int index = pattern->kind == NODE_NAME ? parameter_named(b->parameters, &pattern->path) : -1;
    return index < 0 || bind(b, index, given);
}

static unsigned weigh_nodes(Declarations parameters, Nodes);

static unsigned weigh_type(Declarations parameters, const struct written_type *w, Nodes dimensions)
{
    unsigned weight = (unsigned)(w->dimensions.count + dimensions.count);
    if (parameter_named(parameters, &w->path) >= 0 || !w->path.parts.count)
        return weight;
    const struct path_part *part = last_part(&w->path);
    return weight + (part->has_arguments ? 1 + weigh_nodes(parameters, part->arguments) : 8);
}

static unsigned weigh_nodes(Declarations parameters, Nodes nodes)
{
    unsigned weight = 0;
    EACH (node, nodes) {
        if ((*node)->kind == NODE_TYPE)
            weight += weigh_type(parameters, (*node)->type, (Nodes){0}) +
                      !!((*node)->type->modifiers & IS_CONST);
        else
            weight += parameter_named(parameters, &(*node)->path) < 0;
    }
    return weight;
}

/* How much its patterns demand. This stands in for the partial ordering of C++. */
unsigned specificity(const struct template *t)
{
    enum { MANY_PARAMETERS = 64 };
    Declaration d = t->declaration;
    unsigned weight = weigh_nodes(parameters_of(t), last_part(&d->name)->arguments);
    for (size_t i = 0; d->kind == DECLARES_FUNCTION && i < d->members.count; i++)
        weight +=
            weigh_type(parameters_of(t), d->members.at[i]->type, d->members.at[i]->dimensions);
    return (weight + 1) * MANY_PARAMETERS - MIN(parameters_of(t).count, MANY_PARAMETERS);
}
