#include "common/kernels/work_items.h"

#include "common/reserved.h"

static const struct work_item_function {
    const char *name;
    const char *intrinsic; /* Null for the size of the group. */
    unsigned beyond;       /* What it gives for an axis after the third. */
} functions[] = {
    {"get_global_id", "thread.id", 0},
    {"get_group_id", "group.id", 0},
    {"get_local_id", "thread.id.in.group", 0},
    {"get_local_size", NULL, 1},
};

/* Null unless the module only declares it. */
static Value begin_definition(struct pass *p, const char *name)
{
    Value function = LLVMGetNamedFunction(p->module, name);
    if (!function || !LLVMIsDeclaration(function))
        return NULL;
    LLVMGlobalClearMetadata(function);
    LLVMSetLinkage(function, LLVMInternalLinkage);
    build_at_end(p, LLVMAppendBasicBlockInContext(p->context, function, ""));
    return function;
}

static bool is_scalar_integer(Type type)
{
    return is_kind(type, LLVMIntegerTypeKind);
}

static void define_query(struct pass *p, const struct work_item_function *row,
                         const unsigned threads[3])
{
    Value function = begin_definition(p, row->name);
    if (!function)
        return;
    if (LLVMCountParams(function) != 1 || !is_scalar_integer(return_type_of(function)) ||
        !is_scalar_integer(LLVMTypeOf(LLVMGetParam(function, 0)))) {
        fail(p, function, "declare it with one integer parameter, the axis, and an integer result");
        return;
    }
    Value result = u32(p, row->beyond);
    for (uint32_t axis = 0; axis < 3; axis++) {
        Value along = row->intrinsic
                          ? call_shader_intrinsic(p, row->intrinsic, p->i32, LIST(u32(p, axis)))
                          : u32(p, threads[axis]);
        result =
            choose(p, compare_to(p, LLVMIntEQ, LLVMGetParam(function, 0), axis), along, result);
    }
    LLVMBuildRet(p->builder, resize(p, result, return_type_of(function)));
}

/* Follows its callers too, and tells whether any of those is optimized. */
static bool check_convergence(struct pass *p, Value barrier)
{
    bool is_optimized = false;
    Values reaching = {0};
    struct map seen = {0};
    PUSH(p->arena, reaching, barrier);
    for (size_t i = 0; i < reaching.count && !p->stopped; i++) {
        EACH_USE (use, reaching.at[i]) {
            Value call = LLVMIsAInstruction(LLVMGetUser(use));
            if (call && map_add(p->arena, &seen, function_of(call)))
                PUSH(p->arena, reaching, function_of(call));
            if (call && has_attribute(function_of(call), "optnone"))
                continue;
            is_optimized = true;
            if (!has_attribute(reaching.at[i], "convergent"))
                fail(
                    p, reaching.at[i],
                    "an optimizer has taken this for a plain call, though threads meet in it; give "
                    "clang -fconvergent-functions, or compile without optimization");
        }
    }
    return is_optimized;
}

/* A CPU's optimizer may copy a plain call into both arms of a branch, and assumes that it cannot
 * change what a `noalias` pointer points to. Only an optimizing rustc says `noundef`. */
static void check_barrier(struct pass *p, Value function, Value kernel)
{
    if (!is_void(return_type_of(function)) || LLVMCountParams(function) != 1) {
        fail(p, function, "declare it with one parameter, and without a result");
        return;
    }
    if (!parameter_has(function, 0, "noundef") || !check_convergence(p, function))
        return;
    for (unsigned i = 0; i < LLVMCountParams(kernel) && !p->stopped; i++)
        if (parameter_has(kernel, i, "noalias") && !parameter_has(kernel, i, "readonly"))
            fail(p, kernel, "threads cannot share a 'restrict' pointer's memory across a barrier");
}

/* It orders all memory, whichever kinds its parameter names. */
static void define_barrier(struct pass *p, Value kernel)
{
    Value function = begin_definition(p, "barrier");
    if (!function)
        return;
    check_barrier(p, function, kernel);
    add_attribute(function, "convergent", 0);
    describe_reserved(
        call_reserved(p, "all.memory.barrier.with.group.sync", p->void_type, NULL, 0));
    LLVMBuildRetVoid(p->builder);
}

void define_work_item_functions(struct pass *p, Value kernel, const unsigned threads[3])
{
    EACH_ROW (row, functions)
        define_query(p, row, threads);
    define_barrier(p, kernel);
}
