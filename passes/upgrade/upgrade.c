#include "upgrade/upgrade.h"

#include "bridge/io.h"
#include "common/reserved.h"
#include "upgrade/spelling.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

struct upgrader {
    struct faults *faults;
    Module module;
    LLVMBuilderRef builder;
};

/* A call as the host wants it. */
struct new_call {
    const char *dialect, *name;
    Values arguments;
    Type result;
};

/* The longer of two names that start alike comes first. */
static const struct {
    const char *old, *current;
} renames[] = {
    {"handle.fromBinding", "resource.handlefrombinding"},
    {"typedBufferLoad.checkbit", "resource.load.typedbuffer"},
    {"typedBufferLoad", "resource.load.typedbuffer"},
    {"resource.loadchecked.typedbuffer", "resource.load.typedbuffer"},
    {"typedBufferStore", "resource.store.typedbuffer"},
    {"bufferUpdateCounter", "resource.updatecounter"},
    {"cast.handle", "resource.casthandle"},
    /* Names after LLVM 22 for what is a reserved operation here. */
    {"wave.product", "wave.reduce.product"},
    {"wave.uproduct", "wave.reduce.product"},
    {"wave.prefix.usum", "wave.prefix.sum"},
    {"wave.prefix.uproduct", "wave.prefix.product"},
    {"wave.prefix.bit.count", "wave.prefix.countbits"},
    {"subgroup.prefix.bit.count", "wave.prefix.countbits"},
    {"quad.read.across.x", "quad.across.x"},
    {"quad.read.across.y", "quad.across.y"},
    {"quad.read.across.diagonal", "quad.across.diagonal"},
};

/* Whether `name` is `base`, with or without type suffixes. */
static bool is_spelling_of(const char *name, const char *base)
{
    const char *rest = after_prefix(name, base);
    return rest && (!*rest || *rest == '.');
}

static Value call_current(struct upgrader *u, const struct new_call *call)
{
    return ir_call_intrinsic(u->builder,
                             format(u->faults->arena, "llvm.%s.%s", call->dialect, call->name),
                             call->result, call->arguments.at, call->arguments.count);
}

/* Up to LLVM 21 a binding had a non-uniform flag, and up to 20 it had no name. */
static void upgrade_binding(struct upgrader *u, Value old, struct new_call *call)
{
    enum { INDEX = 3, FLAG };
    Value *at = call->arguments.at;
    if (call->arguments.count <= FLAG || integer_width(LLVMTypeOf(at[FLAG])) != 1)
        return;
    if (!LLVMIsAConstant(at[FLAG]))
        fault(u->faults, old, "the non-uniform flag of a binding must be constant");
    struct new_call mark = {
        call->dialect, "resource.nonuniformindex", {&at[INDEX], 1, 1}, LLVMTypeOf(at[INDEX])};
    Value marked = LLVMIsNull(at[FLAG]) ? NULL : call_current(u, &mark);
    at[INDEX] = marked ? marked : at[INDEX];
    if (call->arguments.count == FLAG + 1)
        at[FLAG] = LLVMConstNull(LLVMPointerTypeInContext(LLVMGetModuleContext(u->module), 0));
    else
        memmove(at + FLAG, at + FLAG + 1, (--call->arguments.count - FLAG) * sizeof *at);
}

static struct new_call current_form(struct upgrader *u, Value old, const char *name)
{
    const char *dialect = after_prefix(name, "dx.") ? "dx" : "spv";
    struct new_call call = {dialect, name + strlen(dialect) + 1, operands_of(u->faults->arena, old),
                            LLVMTypeOf(old)};
    EACH_ROW (row, renames)
        if (is_spelling_of(call.name, row->old))
            call.name = row->current;
    if (after_prefix(call.name, "resource.handlefrom"))
        upgrade_binding(u, old, &call);
    /* DXIL's typed load once returned no status. */
    if (is_spelling_of(call.name, "resource.load.typedbuffer") && same_text(dialect, "dx") &&
        scalar_bits(call.result))
        call.result =
            LLVMStructTypeInContext(LLVMGetModuleContext(u->module),
                                    (Type[]){call.result, integer_type(call.result, 1)}, 2, false);
    return call;
}

static Value call_if_reserved(struct upgrader *u, const struct new_call *call)
{
    struct pass p = {&(struct plugin){.dialect = call->dialect}, .module = u->module,
                     .context = LLVMGetModuleContext(u->module), .builder = u->builder,
                     .arena = u->faults->arena};
    const char *name = reserved_operation_in(call->name);
    Value fresh =
        name ? call_reserved(&p, name, call->result, call->arguments.at, call->arguments.count)
             : NULL;
    if (fresh && is_reserved_call(fresh))
        describe_reserved(fresh);
    return fresh && (is_reserved_call(fresh) || same_text(name, "resource.getstride")) ? fresh
                                                                                       : NULL;
}

static void upgrade_call(struct upgrader *u, Value old, const char *name)
{
    struct arena *arena = u->faults->arena;
    LLVMPositionBuilderBefore(u->builder, old);
    LLVMSetCurrentDebugLocation2(u->builder, LLVMInstructionGetDebugLoc(old));
    Value same = ir_declare_intrinsic(u->module, format(arena, "llvm.%s", name),
                                      LLVMGetCalledFunctionType(old));
    if (same) {
        LLVMSetOperand(old, LLVMGetNumOperands(old) - 1, same);
        return;
    }
    struct new_call call = current_form(u, old, name);
    Value fresh = call_current(u, &call);
    fresh = fresh ? fresh : call_if_reserved(u, &call);
    if (!fresh) {
        fault(
            u->faults, old,
            is_spelling_of(name, "dx.create.handle")
                ? "%s names no register, so it cannot be upgraded; bind with "
                  "'llvm.dx.resource.handlefrombinding'"
                : "no version of LLVM that this tool knows has an intrinsic %s with these operands",
            quoted(arena, format(arena, "llvm.%s", name)));
        return;
    }
    fresh = ir_copy_call_context(fresh, old);
    if (call.result != LLVMTypeOf(old))
        fresh = LLVMBuildExtractValue(u->builder, fresh, 0, "");
    ir_take_name(fresh, old);
    LLVMReplaceAllUsesWith(old, fresh);
    LLVMInstructionEraseFromParent(old);
}

static const char *hidden_name(Value global)
{
    return after_prefix(name_of(global), HIDDEN_PREFIX);
}

/* Bitcode's reader lets every name through, so they are hidden only now. */
static void hide_functions(struct upgrader *u)
{
    EACH_FUNCTION (function, u->module) {
        const char *name = after_prefix(name_of(function), "llvm.");
        if (name && (after_prefix(name, "dx.") || after_prefix(name, "spv."))) {
            name = format(u->faults->arena, HIDDEN_PREFIX "%s", name);
            LLVMSetValueName2(function, name, strlen(name));
        }
    }
}

static void drop_hidden(struct upgrader *u, Value global, void (*erase)(Value))
{
    if (!hidden_name(global) || u->faults->lines.count)
        return;
    if (LLVMGetFirstUse(global))
        fault(u->faults, NULL, "the intrinsic 'llvm.%s' can only be called",
              escaped(u->faults->arena, hidden_name(global)));
    else
        erase(global);
}

static void upgrade_module(struct upgrader *u)
{
    hide_functions(u);
    EACH_INSTRUCTION (call, u->module) {
        Value callee = LLVMIsACallInst(call) ? LLVMIsAGlobalValue(LLVMGetCalledValue(call)) : NULL;
        if (callee && hidden_name(callee))
            upgrade_call(u, call, hidden_name(callee));
    }
    EACH_FUNCTION (function, u->module)
        drop_hidden(u, function, LLVMDeleteFunction);
    EACH_GLOBAL (global, u->module)
        drop_hidden(u, global, LLVMDeleteGlobal);
}

Module read_and_upgrade(struct faults *faults, LLVMContextRef context, const char *bytes,
                        size_t size, const char *name)
{
    Text text = {(char *)bytes, size, size};
    const char *problem = io_encoding_problem(bytes, size);
    if (!problem && !io_is_bitcode(bytes, size))
        text = hide_intrinsics(faults->arena, bytes, size);
    Module module =
        problem ? NULL : io_parse_ir(faults->arena, context, text.at, text.count, name, &problem);
    if (!module) {
        fault(faults, NULL, "%s", problem);
        return NULL;
    }
    struct upgrader u = {faults, module, LLVMCreateBuilderInContext(context)};
    upgrade_module(&u);
    LLVMDisposeBuilder(u.builder);
    problem = faults->lines.count ? NULL : verifier_complaint(faults->arena, module);
    if (problem)
        fault(faults, NULL, "the IR is not valid: %s", problem);
    if (!faults->lines.count)
        return module;
    LLVMDisposeModule(module);
    return NULL;
}
