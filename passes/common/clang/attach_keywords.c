/* Puts the keywords of a resource's declaration, which the clang plugin records, where the resource
 * model reads them: in the section of the resource's name. Needs constant bindings. */
#include "common/clang/attach_keywords.h"

#include "model/source.h"

void add_keyword(struct pass *p, const struct resource *resource, const char *word)
{
    Value old = LLVMIsAGlobalVariable(operand(resource->calls.at[0], BINDING_NAME));
    const char *words = old ? LLVMGetSection(old) : NULL;
    if (words && strstr(words, word))
        return;
    Value name = string_constant(p, resource->binding.name);
    LLVMSetSection(name, words && *words ? format(p->arena, "%s %s", words, word) : word);
    EACH (call, resource->calls)
        LLVMSetOperand(*call, BINDING_NAME, name);
}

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
