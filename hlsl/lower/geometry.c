/* Intrinsics of whole vectors and matrices. */
#include "hlsl/lower/intrinsics.h"

static bool is_native(const struct site *s)
{
    return s->l->s->is_for_vulkan && is_vector(LLVMTypeOf(s->a[0]));
}

static Value sum_of_products(struct site *s, Value a, Value b)
{
    Value products = apply_binary(s->l, '*', s->scalar, a, b);
    Value sum = lane(s->p, products, 0);
    for (unsigned i = 1; i < lane_count(LLVMTypeOf(a)); i++)
        sum = apply_binary(s->l, '+', s->scalar, sum, lane(s->p, products, i));
    return sum;
}

Value multiply_and_sum(struct site *s, Value a, Value b)
{
    Type type = LLVMTypeOf(a);
    return is_vector(type) && is_float(type) && scalar_bits(type) < 64
               ? operate_with(s->l, "fdot", scalar_of(type), LIST(a, b))
               : sum_of_products(s, a, b);
}

Value lower_dot_product(struct site *s)
{
    return multiply_and_sum(s, s->a[0], s->a[1]);
}

Value lower_cross_product(struct site *s)
{
    static const uint8_t next[] = {1, 2, 0};
    static const uint8_t last[] = {2, 0, 1};
    if (is_native(s))
        return APPLY(s, "cross", s->a[0], s->a[1]);
    Value forward =
        float_mul(s->p, shuffled(s->l, s->a[0], next, 3), shuffled(s->l, s->a[1], last, 3));
    return float_sub(
        s->p, forward,
        float_mul(s->p, shuffled(s->l, s->a[0], last, 3), shuffled(s->l, s->a[1], next, 3)));
}

Value lower_measure(struct site *s)
{
    if (is_native(s))
        return lower_by_operation(s);
    Value v = s->count > 1 ? float_sub(s->p, s->a[0], s->a[1]) : s->a[0];
    return is_vector(LLVMTypeOf(v)) ? APPLY(s, "llvm.sqrt", sum_of_products(s, v, v))
                                    : APPLY(s, "llvm.fabs", v);
}

Value lower_normalize(struct site *s)
{
    if (is_native(s))
        return APPLY(s, "normalize", s->a[0]);
    return float_mul(s->p, s->a[0],
                     spread(s, APPLY(s, "rsqrt", multiply_and_sum(s, s->a[0], s->a[0])), s->a[0]));
}

Value lower_reflect(struct site *s)
{
    if (is_native(s))
        return APPLY(s, "reflect", s->a[0], s->a[1]);
    Value cosine = multiply_and_sum(s, s->a[0], s->a[1]);
    Value twice = float_mul(s->p, cosine, number_like(cosine, 2));
    return float_sub(s->p, s->a[0], float_mul(s->p, spread(s, twice, s->a[0]), s->a[1]));
}

Value lower_refract(struct site *s)
{
    struct pass *p = s->p;
    Value ratio = s->a[2];
    if (is_native(s))
        return APPLY(s, "refract", s->a[0], s->a[1], ratio);
    Value one = number_like(ratio, 1);
    Value cosine = multiply_and_sum(s, s->a[0], s->a[1]);
    Value squared = float_mul(p, ratio, ratio);
    Value k =
        float_sub(p, one, float_mul(p, float_sub(p, one, float_mul(p, cosine, cosine)), squared));
    Value root = APPLY(s, "llvm.sqrt", k);
    Value along =
        float_mul(p, spread(s, float_add(p, float_mul(p, ratio, cosine), root), s->a[0]), s->a[1]);
    Value bent = float_sub(p, float_mul(p, s->a[0], spread(s, ratio, s->a[0])), along);
    return choose(p, float_compare(p, LLVMRealOGE, k, number_like(k, 0)), bent, real(s->type, 0));
}

Value lower_face_forward(struct site *s)
{
    Value cosine = multiply_and_sum(s, s->a[1], s->a[2]);
    Value faces = float_compare(s->p, LLVMRealOLT, cosine, number_like(cosine, 0));
    return choose(s->p, faces, s->a[0], apply_prefix(s->l, '-', s->a[0]));
}

Value lower_distance_vector(struct site *s)
{
    Value product = lane(s->p, apply_binary(s->l, '*', s->scalar, s->a[0], s->a[1]), 1);
    Value third = lane(s->p, s->a[0], 2);
    return from_lanes(s->p, s->type,
                      (Value[]){number_like(product, 1), product, third, lane(s->p, s->a[1], 3)});
}

Value lower_lighting(struct site *s)
{
    struct pass *p = s->p;
    Value zero = number_like(s->a[0], 0);
    Value one = number_like(s->a[0], 1);
    Value is_away = float_compare(p, LLVMRealOLT, s->a[0], zero);
    Value is_dull = bit_or(p, is_away, float_compare(p, LLVMRealOLT, s->a[1], zero));
    Value diffuse = choose(p, is_away, zero, s->a[0]);
    return from_lanes(
        p, s->type,
        (Value[]){one, diffuse, choose(p, is_dull, zero, raise_to(s, s->a[1], s->a[2])), one});
}

Value lower_dot_of_halves(struct site *s)
{
    struct pass *p = s->p;
    Type singles = LLVMVectorType(p->f32, 2);
    if (scalar_bits(LLVMTypeOf(s->a[0])) == 16 && !s->l->s->is_for_vulkan)
        return operate_with(s->l, "dot2add", s->type,
                            LIST(s->a[2], lane(p, s->a[0], 0), lane(p, s->a[0], 1),
                                 lane(p, s->a[1], 0), lane(p, s->a[1], 1)));
    Value a = LLVMBuildFPCast(p->builder, s->a[0], singles, "");
    return float_add(p, sum_of_products(s, a, LLVMBuildFPCast(p->builder, s->a[1], singles, "")),
                     s->a[2]);
}

static Value product_lane(struct site *s, unsigned row, unsigned column, unsigned inner,
                          unsigned columns)
{
    Value sum = NULL;
    for (unsigned i = 0; i < inner; i++) {
        Value a = lane(s->p, s->a[0], row * inner + i);
        Value b = lane(s->p, s->a[1], i * columns + column);
        if (sum && scalar_is(s->scalar, REAL))
            sum = APPLY(s, "llvm.fmuladd", a, b, sum);
        else
            sum = sum ? add(s->p, sum, mul(s->p, a, b)) : apply_binary(s->l, '*', s->scalar, a, b);
    }
    return sum;
}

Value lower_product(struct site *s)
{
    TypeRef a = s->call->operands.at[0]->type;
    TypeRef b = s->call->operands.at[1]->type;
    if (a->kind == TYPE_SCALAR || b->kind == TYPE_SCALAR) {
        Value model = s->a[a->kind == TYPE_SCALAR];
        Value scalar = spread(s, s->a[a->kind != TYPE_SCALAR], model);
        return apply_binary(s->l, '*', s->scalar, model, scalar);
    }
    unsigned inner = a->columns;
    unsigned columns = b->kind == TYPE_MATRIX ? b->columns : 1;
    if (a->kind == TYPE_VECTOR && b->kind == TYPE_VECTOR)
        return multiply_and_sum(s, s->a[0], s->a[1]);
    /* Its lanes go down the columns, so to it each matrix is its transpose. */
    if (s->l->s->is_for_vulkan && is_float(s->type) && inner > 1 && is_vector(s->type))
        return operate_with(s->l, "matrix.multiply", s->type,
                            LIST(s->a[1], s->a[0], u32(s->p, inner)));
    Value lanes[MAX_LANES];
    for (unsigned i = 0; i < lane_count(s->type); i++)
        lanes[i] = product_lane(s, i / columns, i % columns, inner, columns);
    return from_lanes(s->p, s->type, lanes);
}

Value lower_transpose(struct site *s)
{
    TypeRef result = s->call->type;
    uint8_t lanes[MAX_LANES];
    for (unsigned i = 0; i < lanes_of(result); i++)
        lanes[i] = (uint8_t)(i % result->columns * result->rows + i / result->columns);
    return shuffled(s->l, s->a[0], lanes, lanes_of(result));
}

/* Of the rows from `row` on, and the columns in a set. */
static Value minor_of(struct site *s, unsigned size, unsigned row, unsigned columns)
{
    Value sum = NULL;
    for (unsigned column = 0, sign = 0; column < size; column++) {
        if (!(columns >> column & 1))
            continue;
        Value term = lane(s->p, s->a[0], row * size + column);
        if (row + 1 < size)
            term = float_mul(s->p, term, minor_of(s, size, row + 1, columns & ~(1U << column)));
        sum = sum ? (sign ? float_sub : float_add)(s->p, sum, term) : term;
        sign ^= 1;
    }
    return sum;
}

Value lower_determinant(struct site *s)
{
    unsigned size = s->call->operands.at[0]->type->rows;
    return minor_of(s, size, 0, (1U << size) - 1);
}
