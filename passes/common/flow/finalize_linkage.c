/* Makes every function internal but the entry points and a library's exports, and deletes what
 * is then unused, such as a personality. A module without an entry point counts as a library. */
#include "common/flow/finalize_linkage.h"

bool keeps_exports(struct pass *p)
{
    if (targets_dxil(p) && module_stage(p->module) == STAGE_LIBRARY)
        return true;
    EACH_FUNCTION (function, p->module)
        if (is_entry_point(function))
            return false;
    return true;
}

bool is_export(struct pass *p, Value function)
{
    return LLVMGetLinkage(function) == LLVMExternalLinkage &&
           LLVMGetVisibility(function) == LLVMDefaultVisibility && keeps_exports(p);
}

void finalize_linkage(struct pass *p)
{
    EACH_FUNCTION (function, p->module) {
        ir_drop_runtime_support(function);
        if (is_entry_point(function))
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
