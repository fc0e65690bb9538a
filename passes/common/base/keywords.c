#include "common/base/keywords.h"

#include "model/contents.h"

void set_resource_name(const struct resource *resource, Value name)
{
    Value old = LLVMIsAGlobalVariable(operand(resource->calls.at[0], BINDING_NAME));
    if (old) {
        LLVMSetSection(name, LLVMGetSection(old) ? LLVMGetSection(old) : "");
        set_global_metadata(name, CONTENTS_METADATA, global_metadata(old, CONTENTS_METADATA));
    }
    EACH (call, resource->calls)
        LLVMSetOperand(*call, BINDING_NAME, name);
}

/* A copy of the name that no other resource has, which can carry more about it. */
static Value own_name(struct pass *p, const struct resource *resource)
{
    Value name = string_constant(p, resource->binding.name);
    set_resource_name(resource, name);
    return name;
}

void add_keyword(struct pass *p, const struct resource *resource, const char *word)
{
    Value old = LLVMIsAGlobalVariable(operand(resource->calls.at[0], BINDING_NAME));
    const char *words = old ? LLVMGetSection(old) : NULL;
    if (!words || !strstr(words, word))
        LLVMSetSection(own_name(p, resource),
                       words && *words ? format(p->arena, "%s %s", words, word) : word);
}
