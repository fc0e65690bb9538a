/* Makes every function internal but the entry points and a library's exports, and deletes what
 * is then unused. A module without an entry point counts as a library. */
#include "common/target.h"

#include <string.h>

static bool keeps_exports(struct pass *p)
{
    if (targets_dxil(p) && strstr(LLVMGetTarget(p->module), "-library"))
        return true;
    EACH_FUNCTION (function, p->module)
        if (is_entry_point(function))
            return false;
    return true;
}

void finalize_linkage(struct pass *p)
{
    bool is_library = keeps_exports(p);
    EACH_FUNCTION (function, p->module) {
        bool is_export = is_library && LLVMGetLinkage(function) == LLVMExternalLinkage &&
                         LLVMGetVisibility(function) == LLVMDefaultVisibility;
        if (is_entry_point(function))
            LLVMSetLinkage(function, LLVMExternalLinkage);
        else if (!LLVMIsDeclaration(function) && !is_export)
            LLVMSetLinkage(function, LLVMInternalLinkage);
    }
    run_stock(p, "globaldce");
}
