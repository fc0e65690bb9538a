/* DXC's rules for the scalar that two others have in common, and for the best overload. */
#include "hlsl/check/checker.h"

static enum scalar scalar_with(unsigned traits, unsigned rank)
{
    enum scalar scalar = 0;
    while (scalar + 1 < SCALAR_COUNT &&
           (scalar_rows[scalar].traits != traits || scalar_rows[scalar].rank != rank))
        scalar++;
    return scalar;
}

/* With 16-bit types, the names of minimum precision still rank as they do without. */
static enum scalar ranked_as(enum scalar scalar)
{
    enum scalar first = 0;
    while (is_promoted(scalar) && !same_text(scalar_rows[first].name, scalar_rows[scalar].name))
        first++;
    return is_promoted(scalar) ? first : scalar;
}

static enum scalar promoted(enum scalar scalar)
{
    for (enum scalar other = 0; scalar_is(scalar, MINIMUM) && other < SCALAR_COUNT; other++)
        if (other != scalar && ranked_as(other) == scalar)
            return other;
    return scalar;
}

/* The wider wins, and is unsigned if either is. A float beats any integer, whatever their widths.
 */
static enum scalar combine_ranks(enum scalar a, enum scalar b)
{
    struct scalar_row x = scalar_rows[a];
    struct scalar_row y = scalar_rows[b];
    if (a == b)
        return a;
    if (x.traits & y.traits & LITERAL)
        return S_LITERAL_FLOAT;
    unsigned either = x.traits | y.traits;
    unsigned precision = (x.rank && y.rank ? x.traits & y.traits : either) & (MINIMUM | PARTIAL);
    unsigned rank = MAX(x.rank, y.rank);
    if (precision & PARTIAL)
        return S_HALF;
    if (either & REAL && !(x.traits & y.traits & REAL)) {
        struct scalar_row real = x.traits & REAL ? x : y;
        precision = real.traits & MINIMUM;
        rank = real.rank;
    }
    rank = rank ? rank : 32;
    if (either & REAL)
        return scalar_with(REAL | precision, rank);
    bool is_unsigned = (x.rank && !(x.traits & SIGNED)) || (y.rank && !(y.traits & SIGNED));
    return scalar_with(INTEGRAL | precision | (is_unsigned ? 0 : SIGNED), rank);
}

enum scalar combine_scalars(enum scalar a, enum scalar b)
{
    enum scalar scalar = combine_ranks(ranked_as(a), ranked_as(b));
    return is_promoted(a) || is_promoted(b) ? promoted(scalar) : scalar;
}

enum scalar plain_scalar(enum scalar scalar)
{
    return is_promoted(scalar) ? scalar_with(scalar_rows[scalar].traits, 16) : scalar;
}

/* Whatever its own integer, an enum ranks below every type that has a width. */
enum scalar combine_types(TypeRef a, TypeRef b)
{
    if (a->kind != TYPE_ENUM && b->kind != TYPE_ENUM)
        return combine_scalars(a->scalar, b->scalar);
    enum scalar scalar = combine_scalars(a->kind == TYPE_ENUM ? S_BOOL : a->scalar,
                                         b->kind == TYPE_ENUM ? S_BOOL : b->scalar);
    return scalar == S_BOOL ? S_INT : scalar;
}

/* DXC has no way to derive a vector or matrix of a `half` that has 32 bits, and gives floats. */
TypeRef derived_type(struct checker *c, TypeRef type)
{
    bool is_changed = is_numeric(type) && type->kind != TYPE_SCALAR && type->scalar == S_HALF;
    return is_changed ? with_scalar(c->types, type, S_FLOAT) : type;
}

static bool is_promotion(enum scalar from, enum scalar to)
{
    struct scalar_row x = scalar_rows[from];
    struct scalar_row y = scalar_rows[to];
    if (!x.rank || !y.rank || (x.traits ^ y.traits) & REAL)
        return false;
    if (x.traits & REAL)
        return from == S_HALF ? to == S_FLOAT || to == S_DOUBLE
                              : from < to && (from != S_FLOAT || to != S_HALF);
    return x.rank < y.rank && (!(x.traits & MINIMUM) || !((x.traits ^ y.traits) & SIGNED));
}

/* For `?:` on scalars, HLSL 202x has the rules of C++, unless both have minimum precision. */
enum scalar combine_as_in_cxx(enum scalar a, enum scalar b)
{
    if (a == b || (scalar_is(ranked_as(a), MINIMUM) && scalar_is(ranked_as(b), MINIMUM)))
        return combine_scalars(a, b);
    if (scalar_is(a, REAL) != scalar_is(b, REAL))
        return scalar_is(a, REAL) ? a : b;
    if (scalar_is(a, REAL))
        return is_promotion(ranked_as(a), ranked_as(b)) ? b : a;
    a = scalar_rows[a].rank < 32 ? S_INT : a;
    b = scalar_rows[b].rank < 32 ? S_INT : b;
    if (scalar_rows[a].rank == scalar_rows[b].rank)
        return combine_scalars(a, b);
    return scalar_rows[a].rank > scalar_rows[b].rank ? a : b;
}

enum step { SAME_STEP, PROMOTION, CHANGE_OF_SIGN, CAST };

static enum step step_between(enum scalar from, enum scalar to)
{
    struct scalar_row x = scalar_rows[from];
    struct scalar_row y = scalar_rows[to];
    unsigned either = x.traits | y.traits;
    bool are_alike = x.traits & y.traits & (INTEGRAL | REAL) && !(either & MINIMUM);
    if (from == to || (are_alike && either & LITERAL))
        return SAME_STEP;
    if (is_promotion(from, to))
        return PROMOTION;
    bool is_packed = MAX(from, to) >= S_PACKED_INT8;
    return are_alike && x.rank == y.rank && !is_packed ? CHANGE_OF_SIGN : CAST;
}

/* A byte for each kind of loss, so that the sum over the arguments counts them. From the lowest:
 * a splat; each step from the common scalar to the target, then from the source to it; truncation.
 */
uint64_t conversion_cost(TypeRef from, TypeRef to)
{
    enum { TRUNCATION = 7 };
    from = from->plain;
    to = to->plain;
    if (from == to)
        return 0;
    uint64_t cost =
        (uint64_t)(to->leaves < from->leaves) << 8 * TRUNCATION | (to->leaves > from->leaves);
    if (!has_lanes(from) || !has_lanes(to))
        return cost | 1;
    bool is_enum = from->kind == TYPE_ENUM;
    enum scalar common = ranked_as(combine_types(from, to));
    enum step out = step_between(common, ranked_as(to->scalar));
    enum step in = is_enum ? CAST : step_between(ranked_as(from->scalar), common);
    return cost | (out ? 1ULL << 8 * (2 * out - 1) : 0) | (in ? 1ULL << 8 * 2 * in : 0);
}
