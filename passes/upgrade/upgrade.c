#include "upgrade/upgrade.h"

#include "bridge/io.h"
#include "common/optimizer/guards.h"
#include "common/reserved.h"
#include "model/libraries.h"
#include "upgrade/newer.h"
#include "upgrade/spelling.h"
#include "upgrade/syntax.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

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
    {"updateCounter", "resource.updatecounter"},
    {"wave.activeanytrue", "wave.any"},
    {"cast.handle", "resource.casthandle"},
    {"wave.read.lane.at", "wave.readlane"},
    /* Names after LLVM 22 for what is a reserved operation here. */
    {"wave.product", "wave.reduce.product"},
    {"wave.uproduct", "wave.reduce.product"},
    {"wave.prefix.usum", "wave.prefix.sum"},
    {"wave.prefix.uproduct", "wave.prefix.product"},
    {"wave.prefix.bit.count", "wave.prefix.countbits"},
    {"subgroup.prefix.bit.count", "wave.prefix.countbits"},
    {"subgroup.ballot", "wave.ballot"},
    {"quad.read.across.x", "quad.across.x"},
    {"quad.read.across.y", "quad.across.y"},
    {"quad.read.across.diagonal", "quad.across.diagonal"},
};

static Value call_current(struct pass *p, const struct new_call *call)
{
    return ir_call_intrinsic(p->builder, format(p->arena, "llvm.%s.%s", call->dialect, call->name),
                             call->result, call->arguments.at, call->arguments.count);
}

/* Up to LLVM 21 a binding had a non-uniform flag, and up to 20 it had no name. */
static void upgrade_binding(struct pass *p, Value old, struct new_call *call)
{
    enum { INDEX = 3, FLAG };
    Value *at = call->arguments.at;
    if (call->arguments.count <= FLAG || integer_width(LLVMTypeOf(at[FLAG])) != 1)
        return;
    if (!LLVMIsAConstant(at[FLAG]))
        fault(p->faults, old, "the non-uniform flag of a binding must be constant");
    struct new_call mark = {
        call->dialect, "resource.nonuniformindex", {&at[INDEX], 1, 1}, LLVMTypeOf(at[INDEX])};
    Value marked = LLVMIsNull(at[FLAG]) ? NULL : call_current(p, &mark);
    at[INDEX] = marked ? marked : at[INDEX];
    if (call->arguments.count == FLAG + 1)
        at[FLAG] = LLVMConstNull(LLVMPointerTypeInContext(LLVMGetModuleContext(p->module), 0));
    else
        memmove(at + FLAG, at + FLAG + 1, (--call->arguments.count - FLAG) * sizeof *at);
}

static struct new_call current_form(struct pass *p, Value old, const char *name)
{
    const char *dialect = after_prefix(name, "dx.") ? "dx" : "spv";
    struct new_call call = {dialect, name + strlen(dialect) + 1, operands_of(p->arena, old),
                            LLVMTypeOf(old)};
    EACH_ROW (row, renames)
        if (is_spelling_of(call.name, row->old))
            call.name = row->current;
    /* An update of a counter once returned nothing. */
    if (is_void(call.result) && same_text(call.name, "resource.updatecounter"))
        call.result = p->i32;
    if (after_prefix(call.name, "resource.handlefrom"))
        upgrade_binding(p, old, &call);
    /* DXIL's typed load once returned no status. */
    if (is_spelling_of(call.name, "resource.load.typedbuffer") && same_text(dialect, "dx") &&
        scalar_bits(call.result))
        call.result =
            LLVMStructTypeInContext(LLVMGetModuleContext(p->module),
                                    (Type[]){call.result, integer_type(call.result, 1)}, 2, false);
    return call;
}

static Value call_if_reserved(struct pass *p, const struct new_call *call)
{
    const struct operation *row = reserved_operation_in(call->name);
    if (!row)
        return NULL;
    Value fresh =
        call_reserved(p, row->name, call->result, call->arguments.at, call->arguments.count);
    describe_reserved(fresh);
    return is_reserved_call(fresh) ? fresh : NULL;
}

static void upgrade_call(struct pass *p, Value old, const char *name)
{
    struct arena *arena = p->arena;
    LLVMPositionBuilderBefore(p->builder, old);
    LLVMSetCurrentDebugLocation2(p->builder, LLVMInstructionGetDebugLoc(old));
    Value same = ir_declare_intrinsic(p->module, format(arena, "llvm.%s", name),
                                      LLVMGetCalledFunctionType(old));
    if (same) {
        LLVMSetOperand(old, LLVMGetNumOperands(old) - 1, same);
        return;
    }
    struct new_call call = current_form(p, old, name);
    struct pass in_dialect = *p;
    in_dialect.plugin = &(struct plugin){.dialect = call.dialect};
    Value expansion = expand_newer_call(&in_dialect, old, call.name);
    if (expansion) {
        replace_instruction(old, expansion);
        return;
    }
    Value fresh = call_current(p, &call);
    fresh = fresh ? fresh : call_if_reserved(&in_dialect, &call);
    if (!fresh) {
        fault(
            p->faults, old,
            is_spelling_of(name, "dx.create.handle")
                ? "%s names no register, so it cannot be upgraded; bind with "
                  "'llvm.dx.resource.handlefrombinding'"
                : "no version of LLVM that this tool knows has an intrinsic %s with these operands",
            quoted(arena, format(arena, "llvm.%s", name)));
        return;
    }
    fresh = ir_copy_call_context(fresh, old);
    LLVMSetTailCallKind(fresh, LLVMGetTailCallKind(old));
    if (is_aggregate(call.result) && call.result != LLVMTypeOf(old))
        fresh = LLVMBuildExtractValue(p->builder, fresh, 0, "");
    if (!is_void(LLVMTypeOf(old))) {
        ir_take_name(fresh, old);
        LLVMReplaceAllUsesWith(old, fresh);
    }
    LLVMInstructionEraseFromParent(old);
}

void upgrade_declared_intrinsics(struct pass *p)
{
    const char *prefix = format(p->arena, "llvm.%s.", p->plugin->dialect);
    Values calls = calls_to(p->arena, p->module, "");
    EACH (call, calls) {
        Value callee = LLVMGetCalledValue(*call);
        if (!after_prefix(name_of(callee), prefix) || is_operation(*call) || is_guard(*call))
            continue;
        upgrade_call(p, *call, after_prefix(name_of(callee), "llvm."));
        if (!LLVMGetFirstUse(callee))
            LLVMDeleteFunction(callee);
    }
    /* They are keyed by functions, whose addresses may now be used again. */
    p->row_caches = (struct map){0};
}

static const char *hidden_name(Value global)
{
    return after_prefix(name_of(global), HIDDEN_PREFIX);
}

/* Bitcode's reader lets every name through, so they are hidden only now. */
static void hide_functions(struct pass *p)
{
    EACH_FUNCTION (function, p->module) {
        const char *name = after_prefix(name_of(function), "llvm.");
        if (name && (after_prefix(name, "dx.") || after_prefix(name, "spv."))) {
            name = format(p->arena, HIDDEN_PREFIX "%s", name);
            LLVMSetValueName2(function, name, strlen(name));
        }
    }
}

/* The early steps leave guards, which need no upgrade. */
static void reveal_guard(struct pass *p, Value function)
{
    const char *name = hidden_name(function);
    if (name &&
        (after_prefix(name, "dx." GUARD_PREFIX) || after_prefix(name, "spv." GUARD_PREFIX))) {
        name = format(p->arena, "llvm.%s", name);
        LLVMSetValueName2(function, name, strlen(name));
    }
}

static void drop_hidden(struct pass *p, Value global, void (*erase)(Value))
{
    if (!hidden_name(global) || p->faults->lines.count)
        return;
    if (LLVMGetFirstUse(global))
        fault(p->faults, NULL, "the intrinsic 'llvm.%s' can only be called",
              escaped(p->arena, hidden_name(global)));
    else
        erase(global);
}

/* From LLVM 23 on, an unbounded range has the size 0. */
static void unbound_range(struct pass *p, Value binding)
{
    enum { SIZE = 2 };
    if (operand_count(binding) > SIZE && operand(binding, SIZE) == u32(p, 0))
        LLVMSetOperand(binding, SIZE, u32(p, UINT32_MAX));
}

static void upgrade_module(struct pass *p)
{
    hide_functions(p);
    EACH_FUNCTION (function, p->module)
        reveal_guard(p, function);
    EACH_INSTRUCTION (call, p->module) {
        Value callee = LLVMIsACallInst(call) ? LLVMIsAGlobalValue(LLVMGetCalledValue(call)) : NULL;
        if (callee && hidden_name(callee))
            upgrade_call(p, call, hidden_name(callee));
    }
    Values bindings = calls_to(p->arena, p->module, "resource.handlefrom");
    EACH (binding, bindings)
        unbound_range(p, *binding);
    EACH_FUNCTION (function, p->module)
        drop_hidden(p, function, LLVMDeleteFunction);
    EACH_GLOBAL (global, p->module)
        drop_hidden(p, global, LLVMDeleteGlobal);
    list_stated_types(p->module);
}

Module read_and_upgrade(struct faults *faults, LLVMContextRef context, const char *bytes,
                        size_t size, const char *name)
{
    Text text = {(char *)bytes, size, size};
    const char *problem = io_encoding_problem(bytes, size);
    bool packs_vectors = false;
    if (!problem && !io_is_bitcode(bytes, size)) {
        problem = size_problem(faults->arena, bytes, size);
        text = in_host_syntax(faults->arena, context, bytes, size, &packs_vectors);
        text = hide_intrinsics(faults->arena, text.at, text.count);
    }
    Module module =
        problem ? NULL : io_parse_ir(faults->arena, context, text.at, text.count, name, &problem);
    if (!module) {
        fault(faults, NULL, "%s", problem);
        return NULL;
    }
    struct pass p = begin_pass(&(struct pass_request){0}, NULL, module);
    p.faults = faults;
    upgrade_module(&p);
    problem = faults->lines.count ? NULL : verifier_complaint(faults->arena, module);
    if (!problem && !faults->lines.count)
        (packs_vectors ? restate_offsets : renew_data_layout)(&p);
    LLVMDisposeBuilder(p.builder);
    arena_dispose(p.arena);
    if (problem)
        fault(faults, NULL, "the IR is not valid: %s", problem);
    if (!faults->lines.count)
        return module;
    LLVMDisposeModule(module);
    return NULL;
}
