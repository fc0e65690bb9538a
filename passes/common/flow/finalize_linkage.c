/* Makes every function internal but the entry points and a library's exports, and deletes what
 * is then unused, such as a personality. A module without an entry point counts as a library.
 * Alone, it keeps the exports that a module states whatever its stage, and deletes no variable. */
#include "common/flow/finalize_linkage.h"

#include "model/source.h"

#define EXPORT_ATTRIBUTE "hlsl.export"

bool is_fragment(struct pass *p)
{
    return !p->is_step && !has_entry_point(p->module);
}

bool keeps_exports(struct pass *p)
{
    return (module_stage(p->module) == STAGE_LIBRARY &&
            (targets_dxil(p) || module_option(p->arena, p->module, WITH_EXPORTS))) ||
           !has_entry_point(p->module);
}

bool is_export(struct pass *p, Value function)
{
    return LLVMGetLinkage(function) == LLVMExternalLinkage &&
           LLVMGetVisibility(function) == LLVMDefaultVisibility && keeps_exports(p) &&
           (is_entry_point(function) || !entry_point_of(function));
}

static bool is_hidden(Value global)
{
    return !LLVMIsDeclaration(global) && LLVMGetVisibility(global) == LLVMHiddenVisibility;
}

/* A front end either hides what it does not export, or marks what it does. */
static bool has_hidden_functions(Module module)
{
    EACH_FUNCTION (function, module)
        if (is_hidden(function))
            return true;
    return false;
}

static bool has_marked_exports(Module module)
{
    EACH_FUNCTION (function, module)
        if (function_attribute(function, EXPORT_ATTRIBUTE))
            return true;
    return false;
}

static void delete_unused_functions(Module module)
{
    for (bool has_deleted = true; has_deleted;) {
        has_deleted = false;
        EACH_FUNCTION (function, module) {
            if (LLVMGetLinkage(function) == LLVMInternalLinkage && !LLVMGetFirstUse(function)) {
                LLVMDeleteFunction(function);
                has_deleted = true;
            }
        }
    }
}

static void follow_stated_exports(struct pass *p)
{
    bool hides = has_hidden_functions(p->module);
    EACH_FUNCTION (function, p->module) {
        bool is_kept =
            LLVMGetLinkage(function) == LLVMExternalLinkage &&
            (hides ? !is_hidden(function) : !!function_attribute(function, EXPORT_ATTRIBUTE));
        ir_drop_runtime_support(function);
        if (!LLVMIsDeclaration(function))
            LLVMSetLinkage(function, is_kept || entry_point_of(function) ? LLVMExternalLinkage
                                                                         : LLVMInternalLinkage);
    }
    EACH_GLOBAL (global, p->module)
        if (LLVMGetLinkage(global) == LLVMPrivateLinkage ||
            (is_hidden(global) && !LLVMGetFirstUse(global)))
            LLVMSetLinkage(global, LLVMInternalLinkage);
    delete_unused_functions(p->module);
}

void finalize_linkage(struct pass *p)
{
    if (!p->is_step && (has_hidden_functions(p->module) || has_marked_exports(p->module))) {
        follow_stated_exports(p);
        return;
    }
    EACH_FUNCTION (function, p->module) {
        ir_drop_runtime_support(function);
        if (entry_point_of(function))
            LLVMSetLinkage(function, LLVMExternalLinkage);
        else if (!LLVMIsDeclaration(function) && !is_export(p, function))
            LLVMSetLinkage(function, LLVMInternalLinkage);
    }
    /* DXIL's validator refuses LLVM's lists, such as its annotations. */
    bool is_library = keeps_exports(p);
    EACH_GLOBAL (global, p->module)
        if (LLVMGetLinkage(global) == LLVMAppendingLinkage &&
            (!is_library || LLVMIsNull(LLVMGetInitializer(global))))
            LLVMSetLinkage(global, LLVMInternalLinkage);
    run_stock(p, "globaldce");
}
