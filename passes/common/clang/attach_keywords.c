/* Puts the keywords of a resource's declaration, which the clang plugin records, where the resource
 * model reads them: in the section of the resource's name. Needs constant bindings. */
#include "common/base/keywords.h"

#include "model/source.h"

void attach_keywords(struct pass *p)
{
    Facts keywords = read_facts(p->arena, p->module, FACT_KEYWORD);
    if (!keywords.count)
        return;
    struct resources resources =
        find_resources(&(struct faults){.arena = p->arena}, p->module, DIRECTX_REGISTERS);
    EACH (each, resources.all)
        EACH (fact, keywords)
            if (fact->words.count && is_about(fact, &(*each)->binding))
                add_keyword(p, *each, fact->words.at[0]);
}
