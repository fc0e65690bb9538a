/* Refuses what LLVM's verifier allows, but later steps must not meet: sizes beyond the limits,
 * the other target's intrinsics, unknown handle types, indirect branches, assembly, and
 * initialization that no shader runs. Needs nothing. Changes nothing. */
#include "common/base/limits.h"
#include "common/flow/finalize_linkage.h"
#include "common/target.h"
#include "model/source.h"

static void check_dialect(struct pass *p, Value function)
{
    const char *name = ir_base_name(function);
    LLVMUseRef use = LLVMGetFirstUse(function);
    if (use && !p->stopped && after_prefix(name, targets_dxil(p) ? "llvm.spv." : "llvm.dx."))
        fail(p, LLVMIsAInstruction(LLVMGetUser(use)),
             "%s has no %s; it belongs to the other target%s", p->plugin->target->title,
             quoted(p->arena, name),
             after_prefix(name, "llvm.dx.resource.load") ? ", as does a Load that gives a status"
                                                         : "");
}

static void check_handle_types(struct pass *p)
{
    Values calls = binding_calls(p->arena, p->module);
    EACH (call, calls)
        if (!type_of_handle(*call).kind)
            p->stopped |= !read_binding(p->faults, *call, &(struct binding){0});
}

static void check_initialization(struct pass *p, Value global)
{
    Value value = LLVMGetInitializer(global);
    if (!value || LLVMIsUndef(value))
        return;
    if (after_prefix(name_of(global), "llvm.global_") && !LLVMIsNull(value) && !keeps_exports(p))
        fail(p, global,
             "nothing runs a shader's constructors or destructors; call them from the entry point");
}

static void check_function(struct pass *p, Value function)
{
    if (targets_dxil(p) && LLVMGetPointerAddressSpace(LLVMTypeOf(function)))
        fail(p, function, "a function has no address space in DXIL; remove its 'addrspace'");
    EACH_BLOCK (block, function)
        if (LLVMIsAIndirectBrInst(LLVMGetBasicBlockTerminator(block)))
            fail(p, function, "shaders cannot branch to an address; use a switch");
}

/* Such a module needs steps that went with that plugin, and would get wrong layouts. */
static void check_producer(struct pass *p)
{
    Words facts = listed_words(p->arena, p->module, FACTS_METADATA);
    EACH (fact, facts)
        if (after_prefix(*fact, "hlsl.source "))
            fail(p, NULL,
                 "this IR holds the private facts of an older clang plugin; compile its source "
                 "again");
}

void check_input(struct pass *p)
{
    check_producer(p);
    check_limits(p);
    EACH_FUNCTION (function, p->module) {
        check_dialect(p, function);
        check_function(p, function);
    }
    size_t assembly_size;
    LLVMGetModuleInlineAsm(p->module, &assembly_size);
    if (assembly_size)
        fail(p, NULL, "shaders have no inline assembly; remove the 'module asm'");
    if (p->stopped)
        return;
    check_handle_types(p);
    EACH_GLOBAL (global, p->module)
        check_initialization(p, global);
}
