/* Makes a compute shader of a function that was compiled for a CPU, as from C or Rust. An entry
 * point `main` fetches its arguments and calls it. If the module has an entry point already, that
 * stays. The module takes the target's triple and keeps its data layout, which it records as an
 * option. Needs nothing. Leaves IR for `llc`, or for any of the pipelines. */
#include "common/base/address.h"
#include "common/kernels/adopt_module.h"
#include "common/kernels/arguments.h"
#include "common/kernels/work_items.h"
#include "common/pointers/casts.h"
#include "common/target.h"
#include "model/source.h"
#include "support/names.h"

#include <ctype.h>
#include <stdlib.h>

enum { DEFAULT_THREADS = 64 };

static Value find_kernel(struct pass *p)
{
    const char *wanted = pass_parameter(p, "kernel");
    Values found = {0};
    Text names = {0};
    EACH_FUNCTION (function, p->module) {
        if (LLVMIsDeclaration(function) || LLVMGetLinkage(function) != LLVMExternalLinkage)
            continue;
        const char *name = source_name(p->arena, name_of(function));
        append(p->arena, &names, "%s%s", names.count ? ", " : "", quoted(p->arena, name));
        if (!wanted || same_text(wanted, name) || same_text(wanted, name_of(function)))
            PUSH(p->arena, found, function);
    }
    if (found.count == 1)
        return found.at[0];
    if (!names.count)
        return fail(p, NULL, "the module defines no external function that could be its kernel");
    return fail(p, NULL, "say which function is the kernel, with 'kernel='; there %s %s",
                strchr(names.at, ',') ? "are" : "is", names.at);
}

static void read_threads(struct pass *p, unsigned threads[3])
{
    const char *text = pass_parameter(p, "threads");
    Words counts = split_text(p->arena, text, 'x');
    bool is_valid =
        !text || (counts.count >= 1 && counts.count <= 3 && text[strlen(text) - 1] != 'x');
    for (size_t i = 0; is_valid && i < counts.count; i++) {
        char *end;
        unsigned long count = strtoul(counts.at[i], &end, 10);
        is_valid = isdigit((unsigned char)*counts.at[i]) && !*end && count && count <= UINT16_MAX;
        threads[i] = (unsigned)count;
    }
    if (!is_valid)
        fail(p, NULL, "'threads=' takes the size of a group, such as 64, 8x8 or 4x4x4, not %s",
             quoted(p->arena, text));
}

static const char *target_triple(struct pass *p)
{
    const char *version = pass_parameter(p, "version");
    if (!version)
        version = targets_dxil(p) ? "6.6" : "1.3";
    const char *minor = after_prefix(version, targets_dxil(p) ? "6." : "1.");
    if (!minor || strlen(minor) != 1 || *minor < '0' || *minor > (targets_dxil(p) ? '8' : '3'))
        fail(p, NULL, "'version=' takes %s, not %s",
             targets_dxil(p) ? "a shader model from 6.0 to 6.8" : "a Vulkan from 1.0 to 1.3",
             quoted(p->arena, version));
    else if (targets_dxil(p))
        return format(p->arena, "dxil-pc-shadermodel%s-compute", version);
    static const char *const architectures[] = {"spirv", "spirv", "spirv1.5", "spirv1.6"};
    return p->stopped ? NULL
                      : format(p->arena, "%s-unknown-vulkan%s-compute", architectures[*minor - '0'],
                               version);
}

static bool only_reads(Value user, Value global)
{
    return LLVMIsALoadInst(user) || (copies_memory(user) && root_of(operand(user, 0)) != global);
}

/* In C all threads share it, and in a shader each has its own. */
static void check_variable(struct pass *p, Value global)
{
    if (LLVMGetPointerAddressSpace(LLVMTypeOf(global)) || LLVMIsGlobalConstant(global) ||
        LLVMIsDeclaration(global) || LLVMIsThreadLocal(global) ||
        after_prefix(name_of(global), "llvm."))
        return;
    Values users = final_users(p->arena, global);
    EACH (user, users) {
        if (!only_reads(*user, global)) {
            fail(p, global,
                 "threads cannot share a variable outside a buffer; make it constant or "
                 "thread-local, or pass a pointer to it");
            return;
        }
    }
}

/* A shader's static variables are thread-local as they are. */
static void adopt_variables(struct pass *p)
{
    EACH_GLOBAL (global, p->module)
        check_variable(p, global);
    /* The intrinsic that gives the address of such a variable takes no other. */
    REWRITE_CALLS(p, "llvm.threadlocal.address", call, operand(call, 0));
    EACH_GLOBAL (global, p->module)
        LLVMSetThreadLocal(global, false);
}

static bool has_floats(Module module)
{
    EACH_INSTRUCTION (each, module)
        if (is_float(LLVMTypeOf(each)) || LLVMIsAFCmpInst(each))
            return true;
    return false;
}

static void add_entry_point(struct pass *p, Value kernel, const unsigned threads[3])
{
    Value namesake = LLVMGetNamedFunction(p->module, "main");
    Value entry = LLVMAddFunction(p->module, "main", function_type_for(p, p->void_type, NULL, 0));
    if (namesake)
        ir_take_name(entry, namesake);
    LLVMAddTargetDependentFunctionAttr(entry, STAGE_ATTRIBUTE, "compute");
    LLVMAddTargetDependentFunctionAttr(
        entry, "hlsl.numthreads", format(p->arena, "%u,%u,%u", threads[0], threads[1], threads[2]));
    /* C and Rust follow IEEE 754, unless an operation's flags say otherwise. */
    if (has_floats(p->module)) {
        LLVMAddTargetDependentFunctionAttr(entry, PRECISE_ATTRIBUTE, "marked");
        LLVMAddTargetDependentFunctionAttr(entry, SPECIAL_FLOATS_ATTRIBUTE, "true");
    }
    add_attribute(entry, "convergent", 0);
    build_at_end(p, LLVMAppendBasicBlockInContext(p->context, entry, ""));
    Values arguments = fetch_arguments(p, kernel);
    if (!p->stopped)
        LLVMSetInstructionCallConv(call_function(p, kernel, arguments.at, arguments.count),
                                   LLVMGetFunctionCallConv(kernel));
    LLVMBuildRetVoid(p->builder);
}

/* Only the targets' own layouts have a `bool` of 32 bits, or globals in address space 10. */
static bool has_layout_of_processor(struct pass *p)
{
    const char *layout = LLVMGetDataLayoutStr(p->module);
    return *layout && !strstr(layout, "-i1:32") && !strstr(layout, "-G10") &&
           !module_option(p->arena, p->module, DATA_LAYOUT_OPTION);
}

static void check_source(struct pass *p, Value kernel)
{
    if (after_prefix(LLVMGetTarget(p->module), "spir") && kernel)
        fail(p, NULL, "this takes code for a CPU, such as x86-64, not for %s",
             quoted(p->arena, LLVMGetTarget(p->module)));
    if (has_layout_of_processor(p) && has_hlsl(p))
        fail(p, NULL, "this HLSL has a processor's data layout; give it to llvm-link first");
    if (kernel && !is_void(return_type_of(kernel)))
        fail(p, kernel, "a kernel returns nothing; store its result through a pointer");
}

void lower_kernels(struct pass *p)
{
    unsigned threads[3] = {DEFAULT_THREADS, 1, 1};
    const char *triple = target_triple(p);
    Value kernel = has_entry_point(p->module) ? NULL : find_kernel(p);
    read_threads(p, threads);
    check_source(p, kernel);
    if (p->stopped)
        return;
    if (kernel) {
        adopt_variables(p);
        define_work_item_functions(p, kernel, threads);
        add_entry_point(p, kernel, threads);
    }
    /* `llc` verifies the module under the target's layout. */
    rewrite_instructions(p, as_plain_cast);
    if (has_layout_of_processor(p))
        record_data_layout(p, LLVMGetDataLayoutStr(p->module));
    if (kernel || !p->plugin->owns_triple(LLVMGetTarget(p->module)))
        LLVMSetTarget(p->module, triple);
}
