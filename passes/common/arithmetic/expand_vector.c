/* Functions that combine the lanes of a vector, or of a quad. */
#include "common/arithmetic/expand_intrinsics.h"
#include "common/base/lanes.h"
#include "common/base/limits.h"
#include "common/reserved.h"

#include <string.h>

typedef const struct expansion_site *Site;

static unsigned lanes_in(Value value)
{
    return lane_count(LLVMTypeOf(value));
}

/* Upstream's expansions number most lanes with 64 bits. A later step makes all of those 32. */
static Value long_index(struct pass *p, unsigned index)
{
    return integer(p->i64, index);
}

static Value nth(struct pass *p, Value vector, unsigned index)
{
    Value value = lane(p, vector, index);
    if (LLVMIsAExtractElementInst(value) && !LLVMGetFirstUse(value) && value != vector)
        LLVMSetOperand(value, 1, long_index(p, index));
    return value;
}

static Value *all_lanes(struct pass *p, Value vector)
{
    Value *lanes = NEW(p->arena, Value, lanes_in(vector));
    for (unsigned i = 0; i < lanes_in(vector); i++)
        lanes[i] = nth(p, vector, i);
    return lanes;
}

static Value with_lane(struct pass *p, Value vector, Value value, unsigned index)
{
    return LLVMBuildInsertElement(p->builder, vector, value, long_index(p, index), "");
}

static bool changes_nothing(Site s, Value start)
{
    if (s->variant == LLVMFMul)
        return start == real(s->type, 1);
    return start == real(s->type, -0.0) ||
           (LLVMIsNull(start) && LLVMGetFastMathFlags(s->call) & LLVMFastMathNoSignedZeros);
}

/* The ordered float reductions take a starting value before the vector. */
static Value reduce(struct pass *p, Site s)
{
    Value vector = s->b ? s->b : s->a;
    bool has_start = s->b && !changes_nothing(s, s->a);
    Value result = has_start ? s->a : nth(p, vector, 0);
    for (unsigned i = !has_start; i < lanes_in(vector); i++)
        result = binary(p, s->variant, result, nth(p, vector, i));
    return result;
}

enum extreme { SMAX, SMIN, UMAX, UMIN, FMAX, FMIN, FMAXIMUM, FMINIMUM };

static Value reduce_to_extreme(struct pass *p, Site s)
{
    static const char *const names[] = {"llvm.smax",    "llvm.smin",   "llvm.umax",
                                        "llvm.umin",    "llvm.maxnum", "llvm.minnum",
                                        "llvm.maximum", "llvm.minimum"};
    Value result = lane(p, s->a, 0);
    for (unsigned i = 1; i < lanes_in(s->a); i++)
        result = apply(p, names[s->variant], LIST(result, lane(p, s->a, i)));
    return result;
}

static Value reduce_truth(struct pass *p, Site s)
{
    struct expansion_site truths = *s;
    Type type = LLVMTypeOf(s->a);
    if (is_float(type))
        truths.a = float_compare(p, LLVMRealUNE, s->a, real(type, 0));
    else if (integer_width(type) > 1 || targets_dxil(p))
        truths.a = compare_to(p, LLVMIntNE, s->a, 0);
    if (truths.a != s->a && is_legal_vector(p, type))
        return call_like(p, s->call, s->type, &truths.a, 1);
    return reduce(p, &truths);
}

static Value add_product(struct pass *p, Value sum, Value a, Value b, bool is_signed)
{
    bool of_floats = is_float(LLVMTypeOf(a));
    if (!sum)
        return binary(p, of_floats ? LLVMFMul : LLVMMul, a, b);
    if (of_floats)
        return apply(p, "llvm.fmuladd", LIST(a, b, sum));
    unsigned bits = integer_width(LLVMTypeOf(a));
    if (!targets_dxil(p) || (bits != 16 && bits != 32 && bits != 64))
        return add(p, sum, mul(p, a, b));
    return apply(p, is_signed ? "imad" : "umad", LIST(a, b, sum));
}

static Value integer_dot(struct pass *p, Site s)
{
    Value sum = NULL;
    for (unsigned i = 0; i < lanes_in(s->a); i++) {
        Value a = nth(p, s->a, i);
        sum = add_product(p, sum, a, nth(p, s->b, i), s->variant);
    }
    return sum;
}

/* `lanes` holds those of one vector, and then those of the other. */
static Value sum_of_products(struct pass *p, const Value *lanes, unsigned count)
{
    Type type = LLVMTypeOf(*lanes);
    if (targets_dxil(p) && count >= 2 && count <= 4 && is_float(type) && type != p->f64)
        return apply(p, format(p->arena, "dot%u", count), lanes, 2 * (size_t)count);
    Value sum = NULL;
    for (unsigned i = 0; i < count; i++)
        sum = add_product(p, sum, lanes[i], lanes[count + i], true);
    return sum;
}

static Value float_dot(struct pass *p, Site s)
{
    unsigned count = lanes_in(s->a);
    Value *lanes = NEW(p->arena, Value, 2 * (size_t)count);
    for (unsigned i = 0; i < 2 * count; i++)
        lanes[i] = lane(p, i < count ? s->a : s->b, i % count);
    return sum_of_products(p, lanes, count);
}

static Value dot(struct pass *p, Value a, Value b)
{
    if (!is_vector(LLVMTypeOf(a)))
        return float_mul(p, a, b);
    return call_shader_intrinsic(p, "fdot", scalar_of(LLVMTypeOf(a)), LIST(a, b));
}

static Value normalize(struct pass *p, Site s)
{
    if (!is_vector(s->type))
        return float_div(p, s->a, apply(p, "llvm.fabs", LIST(s->a)));
    return float_mul(p, s->a, splat(p, s->type, apply(p, "rsqrt", LIST(dot(p, s->a, s->a)))));
}

static Value named(Value value, const char *name)
{
    if (LLVMIsAInstruction(value) && !*name_of(value))
        LLVMSetValueName2(value, name, strlen(name));
    return value;
}

static Value cross(struct pass *p, Site s)
{
    if (lane_count(s->type) != 3)
        return fail(p, s->call, "a cross product needs vectors of three lanes");
    const Value *x = all_lanes(p, s->a);
    const Value *y = all_lanes(p, s->b);
    Value lanes[3];
    for (unsigned i = 0; i < 3; i++) {
        unsigned next = (i + 1) % 3;
        unsigned last = (i + 2) % 3;
        Value forward = float_mul(p, x[next], y[last]);
        lanes[i] = named(float_sub(p, forward, float_mul(p, x[last], y[next])), name_of(s->call));
        named(x[i], format(p->arena, "x%u", i));
        named(y[i], format(p->arena, "y%u", i));
    }
    Value result = LLVMGetPoison(s->type);
    for (unsigned i = 0; i < 3; i++)
        result = with_lane(p, result, lanes[i], i);
    return result;
}

static Value dot_rows_with_columns(struct pass *p, Site s, struct product_shape shape)
{
    const Value *left = all_lanes(p, s->a);
    const Value *right = all_lanes(p, s->b);
    Value *factors = NEW(p->arena, Value, 2 * (size_t)shape.inner);
    Value result = LLVMGetPoison(s->type);
    for (unsigned at = 0; at < lane_count(s->type); at++) {
        for (unsigned i = 0; i < shape.inner; i++) {
            factors[i] = left[i * shape.rows + at % shape.rows];
            factors[shape.inner + i] = right[at / shape.rows * shape.inner + i];
        }
        result = with_lane(p, result, sum_of_products(p, factors, shape.inner), at);
    }
    return result;
}

/* Unlike the reserved operation, LLVM's has all three sizes as operands, and takes integers. */
static Value multiply_any_matrices(struct pass *p, Site s)
{
    struct product_shape shape = {constant_u32(s->c), constant_u32(operand(s->call, 3)),
                                  constant_u32(operand(s->call, 4))};
    if (!may_copy(p, s->call, (uint64_t)shape.rows * shape.inner * shape.columns))
        return NULL;
    if (targets_dxil(p) || !is_float(s->type) ||
        MIN(shape.rows, MIN(shape.inner, shape.columns)) < 2)
        return dot_rows_with_columns(p, s, shape);
    Value call =
        call_reserved(p, "matrix.multiply", s->type, LIST(s->a, s->b, u32(p, shape.inner)));
    describe_reserved(call);
    return call;
}

static Value multiply_matrices(struct pass *p, Site s)
{
    struct product_shape shape = product_shape(s->call);
    if (!shape.inner)
        return fail(p, s->call, "the factors of this product of matrices do not fit its result");
    if (!may_copy(p, s->call, (uint64_t)shape.rows * shape.inner * shape.columns))
        return NULL;
    Value *sums = NEW(p->arena, Value, lane_count(s->type));
    for (unsigned at = 0; at < lane_count(s->type); at++) {
        for (unsigned i = 0; i < shape.inner; i++) {
            Value left = traced_lane(p, s->a, i * shape.rows + at % shape.rows);
            Value term =
                float_mul(p, left, traced_lane(p, s->b, at / shape.rows * shape.inner + i));
            sums[at] = i ? float_add(p, sums[at], term) : term;
        }
    }
    return from_lanes(p, s->type, sums);
}

static Value read_varying_lane(struct pass *p, Site s)
{
    Value lanes[4];
    if (is_constant_int(s->b))
        return NULL;
    for (unsigned i = 0; i < COUNT(lanes); i++)
        lanes[i] = call_like(p, s->call, s->type, LIST(s->a, u32(p, i)));
    return pick(p, s->b, lanes, COUNT(lanes));
}

static const struct expansion expansions[] = {
    {"llvm.vector.reduce.add", reduce, LLVMAdd},
    {"llvm.vector.reduce.mul", reduce, LLVMMul},
    {"llvm.vector.reduce.and", reduce, LLVMAnd},
    {"llvm.vector.reduce.or", reduce, LLVMOr},
    {"llvm.vector.reduce.xor", reduce, LLVMXor},
    {"llvm.vector.reduce.fadd", reduce, LLVMFAdd},
    {"llvm.vector.reduce.fmul", reduce, LLVMFMul},
    {"llvm.vector.reduce.smax", reduce_to_extreme, SMAX},
    {"llvm.vector.reduce.smin", reduce_to_extreme, SMIN},
    {"llvm.vector.reduce.umax", reduce_to_extreme, UMAX},
    {"llvm.vector.reduce.umin", reduce_to_extreme, UMIN},
    {"llvm.vector.reduce.fmax", reduce_to_extreme, FMAX},
    {"llvm.vector.reduce.fmin", reduce_to_extreme, FMIN},
    {"llvm.vector.reduce.fmaximum", reduce_to_extreme, FMAXIMUM},
    {"llvm.vector.reduce.fminimum", reduce_to_extreme, FMINIMUM},
    {"all", reduce_truth, LLVMAnd},
    {"any", reduce_truth, LLVMOr},
    {"sdot", integer_dot, true},
    {"udot", integer_dot, false},
    {"fdot", float_dot, 0},
    {"normalize", normalize, 0},
    {"cross", cross, 0},
    {"matrix.multiply", multiply_matrices, 0},
    {"llvm.matrix.multiply", multiply_any_matrices, 0},
    {"quad.readlane", read_varying_lane, 0},
};

const struct expansion *vector_expansion(struct pass *p, Value call)
{
    return ROW_FOR(p, expansions, call);
}
