/* The clang plugin wraps the entry point in a function of another name. This gives the wrapper the
 * entry point's name, and its request for early depth tests. Needs the front end's facts. */
#include "model/source.h"
#include "support/pass.h"

void name_entry_point(struct pass *p)
{
    Facts entries = read_facts(p->arena, p->module, FACT_ENTRY);
    Value wrapper = entries.count ? LLVMGetNamedFunction(p->module, "__hlsl_entry") : NULL;
    if (!wrapper)
        return;
    LLVMSetValueName2(wrapper, entries.at[0].name, strlen(entries.at[0].name));
    if (entries.at[0].words.count)
        LLVMAddTargetDependentFunctionAttr(wrapper, EARLY_DEPTH_ATTRIBUTE, "true");
}
