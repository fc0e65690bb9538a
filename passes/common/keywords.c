/* Puts the keywords of a resource's declaration, which the clang plugin records, where the resource
 * model reads them: in the section of the resource's name. Needs constant bindings. */
#include "resource/facts.h"
#include "resource/model.h"
#include "support/build.h"

void attach_keywords(struct pass *p)
{
    Facts keywords = read_facts(p->arena, p->module, "keyword");
    if (!keywords.count)
        return;
    struct resources resources =
        find_resources(&(struct faults){.arena = p->arena}, p->module, DIRECTX_REGISTERS);
    EACH (each, resources.all) {
        Text words = {0};
        EACH (fact, keywords)
            if (fact->words.count && is_about(fact, &(*each)->binding))
                append(p->arena, &words, "%s%s", words.count ? " " : "", fact->words.at[0]);
        if (!words.count)
            continue;
        Value name = string_constant(p, (*each)->binding.name);
        LLVMSetSection(name, words.at);
        EACH (call, (*each)->calls)
            LLVMSetOperand(*call, BINDING_NAME, name);
    }
}
