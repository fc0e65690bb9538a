#include "common/base/keywords.h"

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
