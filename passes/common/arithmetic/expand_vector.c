/* Functions that combine the lanes of a vector, or of a quad. */
#include "common/arithmetic/expand_intrinsics.h"
#include "common/base/lanes.h"
#include "common/base/limits.h"
#include "model/operations.h"

typedef const struct expansion_site *Site;

static unsigned lanes_in(Value value)
{
    return lane_count(LLVMTypeOf(value));
}

/* The ordered float reductions take a starting value before the vector. */
static Value reduce(struct pass *p, Site s)
{
    Value vector = s->b ? s->b : s->a;
    Value result = s->b ? s->a : lane(p, vector, 0);
    for (unsigned i = !s->b; i < lanes_in(vector); i++)
        result = binary(p, s->variant, result, lane(p, vector, i));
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
    else if (integer_width(type) > 1)
        truths.a = compare_to(p, LLVMIntNE, s->a, 0);
    if (truths.a != s->a && is_legal_vector(p, type))
        return call_like(p, s->call, s->type, &truths.a, 1);
    return reduce(p, &truths);
}

static Value integer_dot(struct pass *p, Site s)
{
    Value sum = mul(p, lane(p, s->a, 0), lane(p, s->b, 0));
    for (unsigned i = 1; i < lanes_in(s->a); i++) {
        Value a = lane(p, s->a, i);
        Value b = lane(p, s->b, i);
        sum = targets_dxil(p) ? apply(p, s->variant ? "imad" : "umad", LIST(a, b, sum))
                              : add(p, sum, mul(p, a, b));
    }
    return sum;
}

static Value float_dot(struct pass *p, Site s)
{
    unsigned count = lanes_in(s->a);
    Value *lanes = NEW(p->arena, Value, 2 * (size_t)count);
    for (unsigned i = 0; i < 2 * count; i++)
        lanes[i] = lane(p, i < count ? s->a : s->b, i % count);
    if (targets_dxil(p) && count >= 2 && count <= 4 && scalar_bits(s->type) < 64)
        return apply(p, format(p->arena, "dot%u", count), lanes, 2 * (size_t)count);
    Value sum = float_mul(p, lanes[0], lanes[count]);
    for (unsigned i = 1; i < count; i++)
        sum = apply(p, "llvm.fmuladd", LIST(lanes[i], lanes[count + i], sum));
    return sum;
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

static Value cross(struct pass *p, Site s)
{
    if (lane_count(s->type) != 3)
        return fail(p, s->call, "a cross product needs vectors of three lanes");
    Value lanes[3];
    for (unsigned i = 0; i < 3; i++) {
        unsigned next = (i + 1) % 3;
        unsigned last = (i + 2) % 3;
        Value forward = float_mul(p, lane(p, s->a, next), lane(p, s->b, last));
        lanes[i] = float_sub(p, forward, float_mul(p, lane(p, s->a, last), lane(p, s->b, next)));
    }
    return from_lanes(p, s->type, lanes);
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
    {"quad.readlane", read_varying_lane, 0},
};

const struct expansion *vector_expansion(struct pass *p, Value call)
{
    return ROW_FOR(p, expansions, call);
}
