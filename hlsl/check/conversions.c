/* Implicit conversions and casts. */
#include "hlsl/check/checker.h"

#include <math.h>

static bool derives_from(TypeRef type, TypeRef base)
{
    for (size_t i = 0; type->kind == TYPE_STRUCT && i < type->record->members.count; i++) {
        const struct data_member *member = type->record->members.at[i];
        if (!member->is_base)
            break;
        if (derives_from(member->label.type->plain, base))
            return true;
    }
    return type == base;
}

/* Whether the first leaves of one can fill the other; if `exactly`, with no conversion. */
static bool leaves_fit(TypeRef from, TypeRef to, bool exactly)
{
    if (from->leaves < to->leaves || (exactly && from->leaves != to->leaves))
        return false;
    if (!exactly && !from->holds_objects && !to->holds_objects)
        return true;
    for (uint64_t i = 0; i < to->leaves; i++) {
        TypeRef a = leaf_at(from, i);
        TypeRef b = leaf_at(to, i);
        bool are_numbers = has_lanes(a) && has_lanes(b);
        if (i > MAX_FOLDED_LEAVES || (are_numbers ? exactly && a->scalar != b->scalar : a != b))
            return false;
    }
    return true;
}

static bool is_block_object(TypeRef type)
{
    return type->kind == TYPE_OBJECT && type->object->kind == KIND_CBUFFER;
}

static bool converts_lanes(TypeRef from, TypeRef to)
{
    uint8_t lanes[MAX_LANES];
    return has_lanes(from) && is_numeric(to) && !(from->record && from->record->is_scoped) &&
           conversion_lanes(from, to, lanes);
}

static bool converts_flatly(struct checker *c, TypeRef from, TypeRef to)
{
    bool has_struct = from->kind == TYPE_STRUCT || to->kind == TYPE_STRUCT;
    bool is_strict =
        c->s->version >= HLSL_2021 && has_struct && !(to->record && !to->record->own_name);
    return is_composite(from) && is_composite(to) && !is_strict && to->leaves &&
           leaves_fit(from, to, true);
}

/* A conversion function, or a constructor of one parameter; or null. */
static struct function *user_conversion(TypeRef from, TypeRef to, bool is_explicit)
{
    struct function *best = NULL;
    uint64_t best_cost = UINT64_MAX;
    for (int side = 0; side < 2; side++) {
        const struct record *record = (side ? to : from)->record;
        size_t count = !record ? 0 : (side ? record->constructors : record->conversions).count;
        for (size_t i = 0; i < count; i++) {
            struct function *f = (side ? record->constructors : record->conversions).at[i];
            if (f->parameters.count != (size_t)side ||
                (f->result.modifiers & IS_EXPLICIT && !is_explicit))
                continue;
            TypeRef a = side ? from : f->result.type->plain;
            TypeRef b = side ? f->parameters.at[0]->label.type->plain : to;
            if ((a == b || converts_lanes(a, b)) && conversion_cost(a, b) < best_cost) {
                best = f;
                best_cost = conversion_cost(a, b);
            }
        }
    }
    return best;
}

bool converts(struct checker *c, TypeRef from, TypeRef to)
{
    from = from->plain;
    to = to->plain;
    if (from == to || !from->kind || !to->kind || converts_lanes(from, to))
        return true;
    try_to_complete(c, to);
    if (is_block_object(from) && to->kind == TYPE_STRUCT)
        return derives_from(from->element->plain, to);
    if (from->kind == TYPE_OBJECT)
        return from->object->traits & IS_FROM_A_HEAP && to->kind == TYPE_OBJECT;
    if (from->kind == TYPE_ARRAY && to->kind == TYPE_ARRAY && !(to->length && from->length))
        return from->element == to->element && to->holds_objects;
    return derives_from(from, to) || converts_flatly(c, from, to) ||
           user_conversion(from, to, false);
}

/* Such an enum computes as an `int`, but DXC holds it in a `uint`. Its SPIR-V forgets that for all
 * but constants. */
Expr ready_to_widen(struct checker *c, Expr e, enum scalar to)
{
    bool is_unsigned = e->type->kind == TYPE_ENUM && e->type->record->widens_unsigned &&
                       (e->value || !c->s->is_for_vulkan);
    bool widens = scalar_is(to, REAL) || scalar_rows[to].bits == 64;
    return is_unsigned && widens ? scalars_converted(c, e, scalar_type(c->types, S_UINT)) : e;
}

Expr scalars_converted(struct checker *c, Expr e, TypeRef to)
{
    e = ready_to_widen(c, e, to->scalar);
    if (is_literal(e->type) && !e->value)
        e = settled_as(c, e, to->scalar);
    return e->type == to ? e : folded(c, new_expr(c, E_CONVERT, to, e->at, OPERANDS(e)));
}

/* As few lanes as possible are converted. */
static Expr convert_lanes(struct checker *c, Expr e, TypeRef to)
{
    uint8_t lanes[MAX_LANES];
    conversion_lanes(e->type, to, lanes);
    if (lanes_of(to) > lanes_of(e->type) || e->type->kind == TYPE_ENUM)
        e = scalars_converted(c, e, with_scalar(c->types, e->type, to->scalar));
    TypeRef shaped = with_scalar(c->types, to, e->type->scalar);
    return scalars_converted(c, shaped == e->type ? e : lanes_expr(c, e, shaped, lanes, e->at), to);
}

static Expr flat_cast(struct checker *c, Expr e, TypeRef to, Token at)
{
    return folded(c, new_expr(c, E_FLAT_CAST, to, at, OPERANDS(e->value ? e : settled(c, e))));
}

static Expr convert_by(struct checker *c, struct function *f, Expr e, TypeRef to)
{
    struct call call = {e->at, f->full_name, .object = f->parameters.count ? NULL : e};
    if (f->parameters.count)
        PUSH(c->arena, call.arguments, e);
    return quietly_converted(c, call_function_with(c, f, &call), to);
}

Expr quietly_converted(struct checker *c, Expr e, TypeRef to)
{
    to = to->plain;
    if (e->type == to)
        return e;
    if (is_broken(e) || !to->kind)
        return c->error;
    if (!converts(c, e->type, to))
        return refuse(c, e->at, "cannot convert '%s' to '%s'", SPELLED(c, e->type), SPELLED(c, to));
    if (has_lanes(e->type) && is_numeric(to))
        return convert_lanes(c, e, to);
    Expr base = to->kind == TYPE_STRUCT ? as_base(c, contents_of(c, e), to) : NULL;
    bool are_arrays = to->kind == TYPE_ARRAY && e->type->kind == TYPE_ARRAY;
    if (base || (are_arrays && !(to->length && e->type->length)))
        return base ? base : e;
    struct function *function = user_conversion(e->type, to, false);
    return function ? convert_by(c, function, e, to) : flat_cast(c, e, to, e->at);
}

static void warn_of_changed_constant(struct checker *c, Expr e, Expr result)
{
    if (e->kind != E_CONSTANT || !result->value || !scalar_is(result->type->scalar, INTEGRAL))
        return;
    int64_t given = (int64_t)e->value->bits;
    unsigned bits = scalar_rows[result->type->scalar].bits;
    if (scalar_is(e->type->scalar, REAL) && e->value->real != trunc(e->value->real))
        caution(c->s, WARN_LITERAL_CONVERSION, e->at,
                "the conversion to '%s' drops the fraction of %g", SPELLED(c, result->type),
                e->value->real);
    else if (!scalar_is(e->type->scalar, REAL) && bits < 64 && given >> bits > 0)
        caution(c->s, WARN_CONSTANT_CONVERSION, e->at, "%lld does not fit in '%s'",
                (long long)given, SPELLED(c, result->type));
}

Expr converted(struct checker *c, Expr e, TypeRef to)
{
    Expr result = quietly_converted(c, e, to);
    if (result == e || !is_numeric(e->type) || !is_numeric(result->type))
        return result;
    unsigned rank = scalar_rows[to->scalar].rank;
    if (lanes_of(to) < lanes_of(e->type))
        caution(c->s, WARN_TRUNCATION, e->at, "implicit truncation of '%s' to '%s'",
                SPELLED(c, e->type), SPELLED(c, to));
    else if (rank && rank < scalar_rows[e->type->scalar].rank && !e->value)
        caution(c->s, WARN_CONVERSION, e->at, "the conversion from '%s' to '%s' may lose bits",
                SPELLED(c, e->type), SPELLED(c, to));
    else if (e->type->kind == TYPE_SCALAR && to->kind == TYPE_SCALAR)
        warn_of_changed_constant(c, e, result);
    return result;
}

static bool casts_flatly(TypeRef from, TypeRef to)
{
    if (from->kind < TYPE_SCALAR || to->kind < TYPE_SCALAR ||
        (!is_composite(from) && !is_composite(to)))
        return false;
    if (has_lanes(from) && from->leaves == 1)
        return !to->holds_objects && (to->kind != TYPE_ARRAY || to->length);
    return (to->kind != TYPE_ARRAY || to->length) && leaves_fit(from, to, false);
}

Expr cast_to(struct checker *c, Expr e, TypeRef to, Token at)
{
    uint8_t lanes[MAX_LANES];
    if (e->type->kind == TYPE_OBJECT && e->type->object->traits & IS_FROM_A_HEAP &&
        to->kind == TYPE_OBJECT && to->modifiers) {
        struct expr *cast = new_expr(c, E_FLAT_CAST, to->plain, at, OPERANDS(e));
        cast->written = to;
        return cast;
    }
    to = to->plain;
    if (to->kind == TYPE_VOID && !is_broken(e))
        return new_expr(c, E_SEQUENCE, to, at, OPERANDS(settled(c, e)));
    if (is_broken(e) || !require_complete(c, to, at))
        return c->error;
    if (pointee_of(e->type) && pointee_of(to) && e->type != to)
        return refuse(c, at, "cannot convert '%s' to '%s'; use vk::reinterpret_pointer_cast",
                      SPELLED(c, e->type), SPELLED(c, to));
    if (has_lanes(e->type) && has_lanes(to) && conversion_lanes(e->type, to, lanes))
        return e->type == to ? e : convert_lanes(c, e, to);
    struct function *function = e->type == to ? NULL : user_conversion(e->type, to, true);
    if (function)
        return convert_by(c, function, e, to);
    if (converts(c, e->type, to))
        return quietly_converted(c, e, to);
    e = contents_of(c, e);
    if (casts_flatly(e->type, to))
        return flat_cast(c, e, to, at);
    return refuse(c, at, "cannot convert '%s' to '%s'", SPELLED(c, e->type), SPELLED(c, to));
}
