/* Members, swizzles and subscripts. */
#include "hlsl/check/checker.h"
#include "model/texture_call.h"

static struct expr *part_of(struct checker *c, enum expr_kind kind, TypeRef type, Token at,
                            const Expr *operands, size_t count)
{
    struct expr *e = new_expr(c, kind, type, at, operands, count);
    e->is_place = operands[0]->is_place;
    e->is_read_only = operands[0]->is_read_only || type->modifiers & IS_CONST;
    return e;
}

Expr member_expr(struct checker *c, Expr object, const struct data_member *member, Token at)
{
    struct expr *e = part_of(c, E_MEMBER, member->label.type, at, OPERANDS(object));
    e->member = member;
    return folded(c, e);
}

Expr lanes_expr(struct checker *c, Expr whole, TypeRef type, const uint8_t *lanes, Token at)
{
    struct expr *e = part_of(c, E_LANES, type, at, OPERANDS(whole));
    memcpy(e->lanes, lanes, lanes_of(type));
    for (unsigned i = 0, seen = 0; i < lanes_of(type); seen |= 1U << lanes[i++])
        e->is_place &= !(seen >> lanes[i] & 1);
    return folded(c, e);
}

Expr contents_of(struct checker *c, Expr e)
{
    if (e->type->kind != TYPE_OBJECT || e->type->object->kind != KIND_CBUFFER)
        return e;
    struct expr *contents = new_expr(c, E_CONTENTS, e->type->element, e->at, OPERANDS(e));
    contents->is_place = contents->is_read_only = true;
    return contents;
}

Expr as_base(struct checker *c, Expr e, TypeRef base)
{
    if (e->type == base->plain || e->type->kind != TYPE_STRUCT)
        return e->type == base->plain ? e : NULL;
    EACH (member, e->type->record->members) {
        if (!(*member)->is_base || !enter_level(c, e->at))
            break;
        Expr found = as_base(c, member_expr(c, e, *member, e->at), base);
        c->depth--;
        if (found)
            return found;
    }
    return NULL;
}

Expr this_expr(struct checker *c, Token at, TypeRef owner)
{
    struct variable *self = c->frame.function ? c->frame.function->self : NULL;
    Expr e = self ? variable_expr(c, self, at) : NULL;
    e = e && owner ? as_base(c, e, owner) : e;
    if (!e && owner && c->frame.is_unevaluated)
        return new_expr(c, E_LIST, owner, at, NULL, 0);
    return e ? e
             : refuse(c, at, "'%.*s' needs an object, and there is none here", (int)at->length,
                      at->text);
}

struct variable *root_variable(Expr e)
{
    while (e->kind == E_MEMBER || e->kind == E_LANES || e->kind == E_INDEX || e->kind == E_ASSIGN ||
           e->kind == E_UPDATE || (e->kind == E_SEQUENCE && e->is_place))
        e = e->operands.at[e->kind == E_SEQUENCE];
    return e->kind == E_VARIABLE ? e->variable : NULL;
}

bool check_writable(struct checker *c, Expr e, Token at)
{
    struct variable *root = root_variable(e);
    if (is_broken(e))
        return false;
    if (!e->is_place)
        complain(c->s, at,
                 e->kind == E_LANES && e->operands.at[0]->is_place
                     ? "a swizzle that repeats a lane cannot be written to"
                     : "this expression cannot be written to");
    else if (e->is_read_only && root && root->storage > IN_GROUPSHARED)
        complain(c->s, at,
                 "'%s' cannot be written to, since a global variable is a constant unless it is "
                 "'static'",
                 root->full_name);
    else if (e->is_read_only)
        complain(c->s, at, "'%s' is read-only", root ? root->full_name : "this resource");
    else if (root)
        root->is_written = true;
    return e->is_place && !e->is_read_only;
}

static unsigned read_vector_lanes(TypeRef type, const char *text, uint8_t *lanes)
{
    const char *letters = strchr("xyzw", *text) ? "xyzw" : "rgba";
    unsigned count = 0;
    for (; *text; text++) {
        const char *letter = strchr(letters, *text);
        if (!letter || count == 4 || (unsigned)(letter - letters) >= type->columns)
            return 0;
        lanes[count++] = (uint8_t)(letter - letters);
    }
    return count;
}

/* `_m00` counts from 0, and `_11` from 1. */
static unsigned read_matrix_lanes(TypeRef type, const char *text, uint8_t *lanes)
{
    const char *prefix = after_prefix(text, "_m") ? "_m" : "_";
    unsigned first = prefix[1] ? '0' : '1';
    unsigned count = 0;
    for (; *text; text += 2) {
        text = after_prefix(text, prefix);
        if (!text || count == 4 || text[0] - first >= type->rows ||
            text[1] - first >= type->columns)
            return 0;
        lanes[count++] = (uint8_t)((text[0] - first) * type->columns + text[1] - first);
    }
    return count;
}

static Expr swizzle(struct checker *c, Expr e, const struct path_part *part)
{
    uint8_t lanes[MAX_LANES];
    unsigned count = (e->type->kind == TYPE_MATRIX ? read_matrix_lanes : read_vector_lanes)(
        e->type, part->name->text, lanes);
    if (!count)
        return refuse(c, part->at, "'%s' is not a swizzle of up to four lanes of '%s'",
                      part->name->text, SPELLED(c, e->type));
    /* DXC first makes a vector of a scalar. */
    enum scalar scalar =
        e->type->kind == TYPE_SCALAR && e->type->scalar == S_HALF ? S_FLOAT : e->type->scalar;
    return lanes_expr(c, e, derived_type(c, lanes_type(c->types, scalar, count)), lanes, part->at);
}

Expr check_member(struct checker *c, Node node)
{
    Expr object = contents_of(c, check_expr(c, node->operands.at[0]));
    const struct path_part *part = last_part(&node->path);
    TypeRef type = object->type;
    if (is_broken(object) || (type->kind == TYPE_STRUCT && !type->record->is_open &&
                              !require_complete(c, type, node->at)))
        return c->error;
    if (is_numeric(type))
        return swizzle(c, object, part);
    bool has_length = is_patch(type) || (type->kind == TYPE_ARRAY && c->s->version == HLSL_2016);
    if (has_length && same_text(part->name->text, "Length"))
        return constant_expr(c, scalar_type(c->types, S_UINT), part->at, (Number){type->length});
    struct scope *scope = type->kind == TYPE_STRUCT ? type->record->scope : NULL;
    if (scope && node->path.parts.count > 1 && !(scope = qualifying_scope(c, &node->path)))
        return c->error;
    const struct symbol *symbol = scope ? find_member(c, scope, part->name, false) : NULL;
    if (symbol && symbol->kind == SYMBOL_VALUE)
        return symbol->constant ? symbol->constant : variable_expr(c, symbol->variable, part->at);
    Expr holder = symbol && symbol->kind == SYMBOL_MEMBER ? as_base(c, object, symbol->type) : NULL;
    if (holder)
        return member_expr(c, holder, symbol->member, part->at);
    if (symbol && symbol->kind == SYMBOL_FUNCTIONS)
        return refuse(c, part->at, "the method '%s' must be called", part->name->text);
    return part->name->is_doubted
               ? c->error
               : refuse(c, part->at, "'%s' has no member '%s'", SPELLED(c, type), part->name->text);
}

static Expr resource_element(struct checker *c, Expr object, Expr index, Expr level, Token at)
{
    const struct object_row *row = object->type->object;
    if (!(row->methods & (M_LOAD | M_TEXELS | M_SAMPLES | M_INDEXED | M_PATCH)))
        return refuse(c, at, "'%s' cannot be indexed", SPELLED(c, object->type));
    unsigned lanes = is_texture(row->kind) ? axis_count(row->kind) + is_layered(row->kind) : 1;
    index = converted(c, index, lanes_type(c->types, S_UINT, lanes));
    level = level ? converted(c, level, scalar_type(c->types, S_UINT)) : NULL;
    if (is_broken(index) || (level && is_broken(level)))
        return c->error;
    struct expr *e = new_expr(c, E_ELEMENT, object->type->element, at,
                              (Expr[]){object, index, level}, level ? 3 : 2);
    e->is_place = true;
    e->is_read_only = row->letter == 't' || is_patch(object->type);
    return e;
}

/* `t.mips[level][place]` and `t.sample[index][place]`; null for anything else. */
static Expr sliced_element(struct checker *c, Node node)
{
    Node slice = node->operands.at[0];
    Node member = slice->kind == NODE_INDEX ? slice->operands.at[0] : NULL;
    const char *name =
        member && member->kind == NODE_MEMBER ? last_part(&member->path)->name->text : "";
    unsigned family = same_text(name, "mips") * M_LOAD | same_text(name, "sample") * M_SAMPLES;
    if (!family)
        return NULL;
    c->s->trials++;
    TypeRef type = check_expr(c, member->operands.at[0])->type;
    c->s->trials--;
    if (type->kind != TYPE_OBJECT || !(type->object->methods & family))
        return NULL;
    Expr texture = check_expr(c, member->operands.at[0]);
    Expr level = check_expr(c, slice->operands.at[1]);
    return is_broken(texture)
               ? texture
               : resource_element(c, texture, check_expr(c, node->operands.at[1]), level, node->at);
}

static Expr sequence_element(struct checker *c, Expr whole, Expr index, Token at)
{
    TypeRef type = whole->type;
    if (!has_lanes(index->type) || lanes_of(index->type) > 1)
        return refuse(c, index->at, "an index must be a scalar, not '%s'", SPELLED(c, index->type));
    index =
        cast_to(c, index,
                scalar_type(c->types, scalar_is(index->type->scalar, SIGNED) ? S_INT : S_UINT), at);
    TypeRef element = type->element;
    uint32_t length = type->length;
    if (is_numeric(type)) {
        whole = settled(c, whole);
        bool is_matrix = type->kind == TYPE_MATRIX;
        element = is_matrix ? vector_type(c->types, whole->type->scalar, type->columns)
                            : scalar_type(c->types, whole->type->scalar);
        length = is_matrix ? type->rows : type->columns;
    }
    if (index->value && length && index->value->bits >= length) {
        const char *text = format(c->arena, "index %lld is out of the bounds of '%s'",
                                  (long long)index->value->bits, SPELLED(c, type));
        /* DXC checks neither the rows of a matrix nor a member that is an array of one. */
        if (c->frame.is_in_instance || type->kind == TYPE_MATRIX ||
            (whole->kind == E_MEMBER && length == 1))
            caution(c->s, WARN_ARRAY_BOUNDS, index->at, "%s", text);
        else
            return refuse(c, index->at, "%s", text);
    }
    return folded(c, part_of(c, E_INDEX, element, at, OPERANDS(whole, index)));
}

Expr check_index(struct checker *c, Node node)
{
    Expr sliced = sliced_element(c, node);
    if (sliced)
        return sliced;
    Expr whole = check_expr(c, node->operands.at[0]);
    Expr index = check_expr(c, node->operands.at[1]);
    enum type_kind kind = whole->type->kind;
    if (is_broken(whole) || is_broken(index))
        return c->error;
    if (kind == TYPE_ARRAY || kind == TYPE_VECTOR || kind == TYPE_MATRIX)
        return sequence_element(c, whole, index, node->at);
    Expr call = call_operator(c, "[]", node->at, OPERANDS(contents_of(c, whole), index));
    if (!call && kind == TYPE_OBJECT)
        return resource_element(c, whole, index, NULL, node->at);
    return call ? call : refuse(c, node->at, "'%s' cannot be indexed", SPELLED(c, whole->type));
}
