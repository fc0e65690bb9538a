#include "common/reserved.h"

void describe_reserved(Value call)
{
    const struct operation *operation = operation_of(call);
    if (!operation || operation->origin != RESERVED)
        return;
    Value callee = LLVMGetCalledValue(call);
    add_attribute(callee, "willreturn", 0);
    if (operation->convergence)
        add_attribute(callee, "convergent", 0);
    if (operation->effects == NO_EFFECTS)
        add_attribute(callee, "speculatable", 0);
    if (operation->effects != WRITES_STATE)
        ir_set_memory_use(callee,
                          operation->effects == READS_STATE ? READS_MEMORY : USES_NO_MEMORY);
}
