/* Writes out what a compiler for a processor leaves to its library or its code generator, where
 * that takes pointers or branches: C's math functions become intrinsics, masked and strided
 * accesses plain ones, and long divisions loops. Questions to the optimizer get a safe answer,
 * and in a function with a "target-cpu", what a processor rounds correctly stays so.
 * Needs nothing. Leaves calls of small functions for the inliner. */
#include "common/arithmetic/standard_calls.h"

#include "common/arithmetic/expand_intrinsics.h"

bool expects_exact_result(Value instruction)
{
    const LLVMFastMathFlags lax = LLVMFastMathApproxFunc | LLVMFastMathAllowReassoc;
    return function_attribute(function_of(instruction), "target-cpu") &&
           !(LLVMGetFastMathFlags(instruction) & lax);
}

static Value erase(struct pass *p, Value call)
{
    (void)p;
    return call;
}

static Value first_operand(struct pass *p, Value call)
{
    (void)p;
    return operand(call, 0);
}

static Value one(struct pass *p, Value call)
{
    (void)p;
    return integer(LLVMTypeOf(call), 1);
}

static Value is_literal(struct pass *p, Value call)
{
    return integer(p->i1, is_constant_int(operand(call, 0)) || LLVMIsAConstantFP(operand(call, 0)));
}

static Value unknown_size(struct pass *p, Value call)
{
    (void)p;
    bool wants_greatest = LLVMIsNull(operand(call, 1));
    return integer(LLVMTypeOf(call), wants_greatest ? -1 : 0);
}

static Value trap(struct pass *p, Value call)
{
    (void)call;
    return call_intrinsic(p, "llvm.trap", p->void_type, NULL, 0);
}

/* A store has the matrix before the pointer, the stride, the volatility and the two sizes. */
static Value access_matrix(struct pass *p, Value call)
{
    Value stored = is_void(LLVMTypeOf(call)) ? operand(call, 0) : NULL;
    const Value *arguments = operands_of(p->arena, call).at + (stored != NULL);
    Type type = LLVMTypeOf(stored ? stored : call);
    Value stride = resize(p, arguments[1], p->i32);
    unsigned rows = constant_u32(arguments[3]);
    Value *lanes = NEW(p->arena, Value, lane_count(type));
    for (unsigned i = 0; i < lane_count(type); i++) {
        Value index = with_constant(p, LLVMAdd, mul(p, stride, u32(p, i / rows)), i % rows);
        Value pointer = ir_build_gep(p->builder, scalar_of(type), arguments[0], &index, 1);
        lanes[i] =
            stored ? store(p, lane(p, stored, i), pointer) : load(p, scalar_of(type), pointer);
        LLVMSetVolatile(lanes[i], !LLVMIsNull(arguments[2]));
    }
    return stored ? call : from_lanes(p, type, lanes);
}

static const struct {
    const char *name;
    rewrite_rule *rule;
} intrinsics[] = {
    {"llvm.matrix.column.major.load", access_matrix},
    {"llvm.matrix.column.major.store", access_matrix},
    {"llvm.is.constant", is_literal},
    {"llvm.objectsize", unknown_size},
    {"llvm.allow.runtime.check", one},
    {"llvm.allow.ubsan.check", one},
    {"llvm.get.rounding", one}, /* To the nearest. */
    {"llvm.ubsantrap", trap},
    {"llvm.debugtrap", erase},
    {"llvm.prefetch", erase},
    {"llvm.pseudoprobe", erase},
    {"llvm.var.annotation", erase},
    {"llvm.annotation", first_operand},
    {"llvm.ptr.annotation", first_operand},
    {"llvm.ssa.copy", first_operand},
    {"llvm.launder.invariant.group", first_operand},
    {"llvm.strip.invariant.group", first_operand},
    /* Each thread has its own static variables. */
    {"llvm.threadlocal.address", first_operand},
};

static Value replace_call(struct pass *p, Value call)
{
    __typeof__(&*intrinsics) row = ROW_FOR(p, intrinsics, call);
    return row && is_known_call(call) ? row->rule(p, call) : call_intrinsic_instead(p, call);
}

/* Vulkan lets a driver round an `fma` twice, and give a double's root as roughly as a float's. */
static Value make_exact(struct pass *p, Value call)
{
    bool is_rough = is_call_to(call, "llvm.fma") ||
                    (is_call_to(call, "llvm.sqrt") && scalar_of(LLVMTypeOf(call)) == p->f64);
    return is_rough && is_known_call(call) && expects_exact_result(call)
               ? expansion_of_call(p, call)
               : NULL;
}

static void unmask_accesses(struct pass *p)
{
    struct map pipelines = {0};
    Values calls = calls_to(p->arena, p->module, "llvm.masked.");
    EACH (call, calls) {
        /* The scalarizer takes a vector of pointers apart. */
        if (is_call_to(*call, "llvm.masked.gather") || is_call_to(*call, "llvm.masked.scatter"))
            map_put(p->arena, &pipelines, function_of(*call),
                    "scalarize-masked-mem-intrin,scalarizer");
        else if (!map_get(&pipelines, function_of(*call)))
            map_put(p->arena, &pipelines, function_of(*call), "scalarize-masked-mem-intrin");
    }
    EACH_FUNCTION (function, p->module)
        if (map_get(&pipelines, function))
            host_run_stock_on(p->host, function, map_get(&pipelines, function));
}

void expand_standard_calls(struct pass *p)
{
    rewrite_calls(p, "", replace_call);
    if (!targets_dxil(p))
        rewrite_calls(p, "llvm.", make_exact);
    unmask_accesses(p);
    expand_long_divisions(p);
}
