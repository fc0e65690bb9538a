#include "spirv/legal/payloads.h"

#include "common/target.h"
#include "model/stage_properties.h"

bool takes_whole_payload(Value call)
{
    return names_payload(call) || is_shader_call(call, PAYLOAD_LOAD);
}

const struct contents *payload_contents(struct pass *p, Value variable)
{
    if (!variable || !LLVMIsAGlobalVariable(variable) ||
        LLVMGetPointerAddressSpace(LLVMTypeOf(variable)) != GROUPSHARED_SPACE)
        return NULL;
    const struct contents *c = declared_contents(p->faults, variable);
    c = c ? c : plain_contents(p->arena, p->module, LLVMGlobalGetValueType(variable));
    return c && c->kind == HOLDS_STRUCT ? c : NULL;
}
