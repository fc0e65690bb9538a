/* Inlines every call to a defined function, and promotes variables to values, so that each
 * handle meets its uses. Recursion and indirect calls are errors.
 * Needs the final linkage. Leaves only entry points, exports and global constructors. */
#include "common/base/limits.h"
#include "common/flow/convergence.h"
#include "common/flow/legalize_flow.h"
#include "common/optimizer/define_results.h"
#include "common/optimizer/guard.h"
#include "common/optimizer/guards.h"
#include "common/optimizer/local_statics.h"
#include "support/names.h"

enum { MAX_CALL_DEPTH = 1000, MAX_INLINED_SIZE = 4000000, MAX_TOTAL_SIZE = 8000000 };

struct function_summary {
    bool is_open;
    unsigned height; /* Of the calls below it. */
    uint64_t size;   /* In instructions, once all is inlined and scalarized. */
};

struct call_graph {
    struct map summary;
    Values callees_first;
    uint64_t size;  /* Of all functions, which are whole until the last is inlined. */
    Values refused; /* Calls to drop, so that later passes can look for other faults. */
};

static Value defined_callee(Value instruction)
{
    Value callee = LLVMIsACallInst(instruction) ? LLVMGetCalledValue(instruction) : NULL;
    return callee && LLVMIsAFunction(callee) && !LLVMIsDeclaration(callee) ? callee : NULL;
}

static bool check_call(struct pass *p, const struct call_graph *graph, Value call)
{
    Value callee = LLVMGetCalledValue(call);
    const struct function_summary *summary = map_get(&graph->summary, callee);
    if (LLVMIsAInvokeInst(call))
        fail(p, call, "shaders have no exceptions");
    else if (!LLVMIsACallInst(call) || LLVMIsAInlineAsm(callee))
        fail(p, call, "shaders have no inline assembly, not even the empty one of a 'black_box'");
    else if (!LLVMIsAFunction(callee))
        report(p, call,
               "shaders cannot make indirect calls, but to a function of the same type whose "
               "address the "
               "module takes; choose the function with a branch");
    else if (LLVMGetCalledFunctionType(call) != LLVMGlobalGetValueType(callee))
        report(p, call, "the call does not match the type of %s",
               quoted(p->arena, name_of(callee)));
    else if (summary && summary->is_open)
        report(p, call, "shaders cannot recurse, but this calls %s again; use a loop",
               quoted(p->arena, source_name(p->arena, name_of(callee))));
    else
        return true;
    return false;
}

static struct function_summary measure(struct pass *p, struct call_graph *graph, Value function,
                                       Value call, unsigned depth)
{
    struct function_summary *summary = map_get(&graph->summary, function);
    if (!p->stopped && depth + (summary ? summary->height : 0) > MAX_CALL_DEPTH)
        fail(p, call, "calls are nested more than %d deep", MAX_CALL_DEPTH);
    if (p->stopped || summary)
        return summary ? *summary : (struct function_summary){0};
    map_put(p->arena, &graph->summary, function,
            summary = NEW(p->arena, struct function_summary, 1));
    summary->is_open = true;
    EACH_IN_FUNCTION (instruction, function) {
        Value callee = defined_callee(instruction);
        bool is_call = LLVMIsACallInst(instruction) || LLVMIsAInvokeInst(instruction) ||
                       LLVMIsACallBrInst(instruction);
        if (is_call && !check_call(p, graph, instruction)) {
            PUSH(p->arena, graph->refused, instruction);
        } else if (callee) {
            struct function_summary inner = measure(p, graph, callee, instruction, depth + 1);
            summary->size += inner.size;
            summary->height = MAX(summary->height, inner.height + 1);
        } else {
            summary->size += scalarized_size(instruction);
        }
        if (summary->size > MAX_INLINED_SIZE)
            break;
    }
    graph->size += summary->size;
    if (!p->stopped && summary->size > MAX_INLINED_SIZE)
        fail(p, function, "inlining and scalarizing would give it more than %d instructions",
             MAX_INLINED_SIZE);
    if (!p->stopped && graph->size > MAX_TOTAL_SIZE)
        fail(p, function,
             "inlining and scalarizing would give the module more than %d instructions",
             MAX_TOTAL_SIZE);
    summary->is_open = false;
    PUSH(p->arena, graph->callees_first, function);
    return *summary;
}

static bool has_variables(Value function)
{
    EACH_IN_BLOCK (instruction, LLVMGetEntryBasicBlock(function))
        if (LLVMIsAAllocaInst(instruction))
            return true;
    return false;
}

static void flatten(struct pass *p, Value function)
{
    Values calls = {0};
    drop_promises(p, function);
    return_from_dead_ends(p, function);
    ir_remove_unreachable_blocks(function);
    EACH_IN_FUNCTION (instruction, function)
        if (defined_callee(instruction))
            PUSH(p->arena, calls, instruction);
    /* Inlining moves the rest of the call's block, which is short when going backwards. */
    for (size_t i = calls.count; i--;) {
        for (unsigned k = 0; k < operand_count(calls.at[i]); k++)
            LLVMSetOperand(calls.at[i], k, ir_zero_undefined(operand(calls.at[i], k)));
        const char *refusal = ir_inline_call(calls.at[i]);
        if (refusal)
            fail(p, calls.at[i], "cannot inline this call: %s", refusal);
    }
    if (calls.count) {
        ir_remove_unreachable_blocks(function);
        drop_stray_loop_tokens(function);
    }
    if (has_variables(function))
        host_run_stock_on(p->host, function, "sroa<preserve-cfg>");
    /* The inliner folds what it copies. */
    if (LLVMGetFirstUse(function)) {
        define_values(p, function);
        guard_values(p, function);
    }
}

void inline_calls(struct pass *p)
{
    struct call_graph graph = {0};
    EACH_FUNCTION (function, p->module)
        if (!LLVMIsDeclaration(function))
            measure(p, &graph, function, function, 0);
    EACH (call, graph.refused)
        if (!p->stopped)
            erase_instruction(*call);
    EACH (function, graph.callees_first)
        if (!p->stopped)
            flatten(p, *function);
    run_stock(p, "globaldce");
    if (p->is_step && !p->stopped)
        localize_descriptor_statics(p);
    remove_guards(p);
    check_resource_count(p);
}
