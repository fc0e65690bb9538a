/* From a type as it is written to the type. */
#include "hlsl/check/checker.h"

static TypeRef refuse_type(struct checker *c, Token at, const char *message)
{
    complain(c->s, at, "%s", message);
    return c->types->error;
}

static TypeRef named_numeric(struct checker *c, Token at, Name name, const struct builtin *b)
{
    if (scalar_rows[b->scalar].bits == 16 && !c->s->options->has_16_bit_types)
        return refuse_type(c, at, format(c->arena, "'%s' needs -enable-16bit-types", name->text));
    if (is_promoted(b->scalar) || b->scalar == S_MIN10FLOAT || b->scalar == S_MIN12INT)
        caution(c->s, WARN_CONVERSION, at, "'%s' is promoted to 16 bits", name->text);
    if (b->rows)
        return matrix_type_of(c->types, b->scalar, b->rows, b->columns);
    return b->columns ? vector_type(c->types, b->scalar, b->columns)
                      : scalar_type(c->types, b->scalar);
}

static TypeRef templated_numeric(struct checker *c, Token at, bool is_matrix,
                                 TemplateArguments given)
{
    uint64_t counts[2] = {4, 4};
    TypeRef scalar = given.count ? given.at[0].type : scalar_type(c->types, S_FLOAT);
    if (given.count > 2U + is_matrix || scalar->kind != TYPE_SCALAR ||
        (given.count && given.at[0].value))
        return refuse_type(c, at,
                           is_matrix ? "'matrix' takes a scalar type, rows and columns"
                                     : "'vector' takes a scalar type and a length");
    for (size_t i = 1; i < given.count; i++)
        counts[i - 1] = given.at[i].value ? given.at[i].value->value->bits : 0;
    if (counts[0] - 1 >= 4 || counts[1] - 1 >= 4)
        return refuse_type(c, at, "each dimension of a vector or a matrix must be from 1 to 4");
    TypeRef type = is_matrix ? matrix_type_of(c->types, scalar->scalar, counts[0], counts[1])
                             : vector_type(c->types, scalar->scalar, counts[0]);
    return with_modifiers(c->types, type, scalar->modifiers & (IS_UNORM | IS_SNORM));
}

static const char *element_problem(const struct object_row *row, TypeRef element)
{
    if (row->argument == TEXEL_OR_FLOAT4 && element->kind != TYPE_SCALAR &&
        element->kind != TYPE_VECTOR)
        return "must be a scalar or a vector";
    if (row->argument == TEXEL_OR_FLOAT4 && natural_size(element) > 16)
        return "must fit in 16 bytes";
    if (row->argument == A_STRUCT && element->kind != TYPE_STRUCT)
        return "must be a struct";
    if (element->kind < TYPE_SCALAR || (row->argument == ANY_DATA && element->plain->holds_objects))
        return "must hold only numbers";
    return element->plain->depth >= MAX_TYPE_DEPTH ? "is nested too deeply" : NULL;
}

/* Whether its texels are normalized is a modifier of the object, as it makes no other type. */
static TypeRef named_object(struct checker *c, Token at, const struct object_row *row,
                            TemplateArguments given)
{
    bool has_element = row->argument && given.count;
    size_t counts = given.count - has_element;
    TypeRef element = has_element ? given.at[0].type : NULL;
    if (!element && row->argument == TEXEL_OR_FLOAT4)
        element = vector_type(c->types, S_FLOAT, 4);
    if ((row->argument && !element) || (has_element && given.at[0].value) ||
        counts > (row->traits & TAKES_A_COUNT ? 2U - has_element : 0) ||
        (counts && !given.at[has_element].value))
        return refuse_type(
            c, at, format(c->arena, "these are not the arguments that '%s' takes", row->name));
    uint32_t count = counts ? (uint32_t)given.at[has_element].value->value->bits : 0;
    if (row->methods & M_RAY_QUERY && (!counts || (counts > 1 && !given.at[1].value)))
        return refuse_type(c, at, "a 'RayQuery' takes its flags, as in 'RayQuery<RAY_FLAG_NONE>'");
    if (row->methods & M_RAY_QUERY && counts > 1 && given.at[1].value->value->bits)
        return refuse_type(c, at,
                           "opacity micromaps need shader model 6.9, which is not supported");
    if (!element)
        return object_type(c->types, row, NULL, count);
    if (!require_complete(c, element, at))
        return c->types->error;
    const char *problem = element_problem(row, element);
    if (problem)
        return refuse_type(c, at,
                           format(c->arena, "the element of a '%s' %s, and '%s' does not",
                                  row->name, problem, SPELLED(c, element)));
    /* In DXIL, DXC loses this orientation, which is a reported fault. */
    unsigned orientation = element->modifiers & ORIENTATIONS;
    if (!orientation && innermost_element(element)->kind == TYPE_MATRIX)
        orientation = c->s->options->is_row_major ? IS_ROW_MAJOR : IS_COLUMN_MAJOR;
    TypeRef object =
        object_type(c->types, row, with_modifiers(c->types, element->plain, orientation), count);
    return with_modifiers(c->types, object, element->modifiers & (IS_UNORM | IS_SNORM));
}

static TypeRef builtin_struct(struct checker *c, Token at, Name name, const struct builtin *b)
{
    struct type *type = map_get(&c->builtin_structs, b);
    if (type)
        return type;
    type = new_record_type(c->types, TYPE_STRUCT, name->text, at);
    type->record->scope = open_scope(c, RECORD_SCOPE, c->root);
    type->record->is_complete = true;
    Words words = split_text(c->arena, b->members, ' ');
    for (size_t i = 0; i + 1 < words.count; i += 2) {
        Name type_name = name_for(c->s, words.at[i]);
        TypeRef member = named_numeric(c, at, type_name, builtin_named(c->s, type_name));
        add_data_member(
            c, type,
            (struct label){name_for(c->s, words.at[i + 1]), at, .type = member, .offset = -1}, -1);
    }
    map_put(c->arena, &c->builtin_structs, b, type);
    return type;
}

TypeRef builtin_type(struct checker *c, Token at, Name name, const struct builtin *b,
                     TemplateArguments given)
{
    if (b->kind == VECTOR_TEMPLATE || b->kind == MATRIX_TEMPLATE)
        return templated_numeric(c, at, b->kind == MATRIX_TEMPLATE, given);
    if (b->kind == OBJECT_TYPE)
        return named_object(c, at, b->object, given);
    if (b->kind == VULKAN_TEMPLATE)
        return vulkan_type(c, at, b->value, given);
    if (b->kind == STRUCT_TYPE)
        return builtin_struct(c, at, name, b);
    return b->kind == VOID_TYPE ? c->types->nothing : named_numeric(c, at, name, b);
}

TypeRef type_named(struct checker *c, struct lookup found)
{
    const struct symbol *symbol = found.symbol;
    if (found.has_failed)
        return c->types->error;
    /* Within an instance, the template's name means that instance unless it has arguments. */
    if (symbol && symbol->kind == SYMBOL_TYPE && !(found.part->has_arguments && symbol->template)) {
        use_alias(c, symbol);
        return symbol->type;
    }
    if (symbol && symbol->template && symbol->template->declaration->kind != DECLARES_VARIABLE) {
        struct symbol instance = instantiate(c, symbol->template, found.part);
        use_alias(c, &instance);
        return instance.type;
    }
    if (symbol || !is_builtin_type(found.builtin))
        return NULL;
    TemplateArguments given = {0};
    if (!read_template_arguments(c, found.part, &given))
        return c->types->error;
    return builtin_type(c, found.part->at, found.part->name, found.builtin, given);
}

TypeRef type_in_node(struct checker *c, Node node)
{
    bool is_bare = node->kind == NODE_TYPE && node->type->path.parts.count &&
                   !node->type->modifiers && !node->type->dimensions.count;
    const struct path *path = is_bare ? &node->type->path : &node->path;
    if (node->kind == NODE_NAME || is_bare) {
        struct lookup found = look_up(c, path, false);
        if (node->kind == NODE_NAME || (found.symbol && found.symbol->kind < SYMBOL_TYPE))
            return type_named(c, found);
    }
    return node->kind == NODE_TYPE ? resolve_type(c, node->type) : NULL;
}

static TypeRef unsigned_type(struct checker *c, Token at, TypeRef type)
{
    static const enum scalar unsigned_of[SCALAR_COUNT] = {[S_MIN12INT] = S_MIN16UINT,
                                                          [S_MIN16INT] = S_MIN16UINT,
                                                          [S_MIN16UINT] = S_MIN16UINT,
                                                          [S_NATIVE_MIN12INT] = S_NATIVE_MIN16UINT,
                                                          [S_NATIVE_MIN16INT] = S_NATIVE_MIN16UINT,
                                                          [S_NATIVE_MIN16UINT] = S_NATIVE_MIN16UINT,
                                                          [S_INT16] = S_UINT16,
                                                          [S_UINT16] = S_UINT16,
                                                          [S_INT] = S_UINT,
                                                          [S_UINT] = S_UINT,
                                                          [S_INT64] = S_UINT64,
                                                          [S_UINT64] = S_UINT64};
    if (!is_numeric(type) || !unsigned_of[type->scalar])
        return refuse_type(c, at, format(c->arena, "'%s' cannot be unsigned", SPELLED(c, type)));
    return with_modifiers(c->types, with_scalar(c->types, type, unsigned_of[type->scalar]),
                          type->modifiers);
}

static TypeRef base_type(struct checker *c, const struct written_type *w)
{
    if (w->definition) {
        const struct symbol *symbol = find_symbol(c, (Name)w->definition, true);
        return symbol ? symbol->type : c->types->error;
    }
    if (w->operand) {
        c->frame.is_unevaluated++;
        Expr e = settled(c, check_expr(c, w->operand));
        c->frame.is_unevaluated--;
        return e->kind == E_VARIABLE ? e->variable->label.type : e->type;
    }
    if (!w->path.parts.count)
        return scalar_type(c->types, S_INT);
    TypeRef type = type_named(c, look_up(c, &w->path, true));
    if (!type && w->is_tagged && w->path.parts.count == 1 && !last_part(&w->path)->has_arguments)
        return declare_ahead(c, &w->path);
    if (!type)
        complain_unknown(c, &w->path, "type");
    else if (w->is_tagged && type->kind && !type->record)
        return refuse_type(c, w->at,
                           format(c->arena, "'%s' is not a struct or an enum", SPELLED(c, type)));
    return type ? type : c->types->error;
}

static TypeRef modified(struct checker *c, const struct written_type *w, TypeRef type)
{
    TypeRef inner = innermost_element(type);
    unsigned modifiers = w->modifiers;
    if (modifiers & ORIENTATIONS &&
        (inner->kind != TYPE_MATRIX || (modifiers & ORIENTATIONS) == ORIENTATIONS))
        return refuse_type(c, w->at, "only a matrix has an orientation, and only one");
    if (modifiers & (IS_UNORM | IS_SNORM) && !(is_numeric(inner) && scalar_is(inner->scalar, REAL)))
        return refuse_type(c, w->at, "only floats can be 'unorm' or 'snorm'");
    if (modifiers & IS_COHERENT && (inner->kind != TYPE_OBJECT || inner->object->letter == 't' ||
                                    inner->object->letter == 's'))
        return refuse_type(c, w->at, "only a writable resource can be 'globallycoherent'");
    /* DXC applies the pragma as it parses, when a dependent type is not yet a matrix. */
    if (inner->kind == TYPE_MATRIX && !((modifiers | type->modifiers) & ORIENTATIONS) &&
        w->at->orientation && !is_dependent_type(c, w))
        modifiers |= w->at->orientation == ROW_MAJOR ? IS_ROW_MAJOR : IS_COLUMN_MAJOR;
    return with_modifiers(c->types, modifiers & IS_UNSIGNED ? unsigned_type(c, w->at, type) : type,
                          modifiers);
}

TypeRef checked_array(struct checker *c, Token at, TypeRef element, uint64_t length)
{
    if (!require_complete(c, element, at))
        return c->types->error;
    if (element->kind == TYPE_ARRAY && !element->length)
        return refuse_type(c, at, "only the first length of an array may be left out");
    if (element->plain->depth >= MAX_TYPE_DEPTH)
        return refuse_type(
            c, at, format(c->arena, "a type may be nested at most %d deep", MAX_TYPE_DEPTH));
    /* An array of resources takes no memory, and may fill its whole space. */
    uint64_t limit = innermost_element(element)->kind == TYPE_OBJECT ? UINT32_MAX : MAX_LEAVES;
    if (length > limit / MAX(element->plain->leaves, 1))
        return refuse_type(c, at,
                           format(c->arena, "a type may hold at most %d numbers", MAX_LEAVES));
    return array_type(c->types, element, (uint32_t)length);
}

static TypeRef with_dimensions(struct checker *c, TypeRef type, Nodes dimensions, Token at)
{
    for (size_t i = dimensions.count; i-- && type->kind;) {
        Node node = dimensions.at[i];
        int64_t length = 0;
        if (node && !integer_in(c, check_expr(c, node), "the length of an array", &length))
            return c->types->error;
        if (node && length < 1)
            return refuse_type(c, node->at, "the length of an array must be at least 1");
        type = checked_array(c, node ? node->at : at, type, (uint64_t)length);
    }
    return type;
}

TypeRef resolve_open_type(struct checker *c, const struct written_type *w, Nodes dimensions)
{
    if (w->is_auto)
        return dimensions.count ? refuse_type(c, w->at, "an array cannot be 'auto'") : NULL;
    if (!enter_level(c, w->at))
        return c->types->error;
    TypeRef type = base_type(c, w);
    type = with_dimensions(c, type->kind ? modified(c, w, type) : type, w->dimensions, w->at);
    type = with_dimensions(c, type, dimensions, w->at);
    c->depth--;
    return type;
}

TypeRef resolve_type(struct checker *c, const struct written_type *w)
{
    TypeRef type = resolve_open_type(c, w, (Nodes){0});
    return type ? type : refuse_type(c, w->at, "'auto' cannot stand here");
}
