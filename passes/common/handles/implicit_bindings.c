/* Turns each implicit binding into an explicit one, at the place that the resource model gives it.
 * Needs constant bindings. */
#include "common/handles/implicit_bindings.h"

#include "common/target.h"
#include "model/resources.h"

void bind_implicit_resources(struct pass *p)
{
    if (targets_dxil(p) && !calls_to(p->arena, p->module, "resource.handlefromimplicit").count)
        return;
    struct resources resources =
        find_resources(p->faults, p->module, targets_dxil(p) ? DIRECTX_REGISTERS : VULKAN_BINDINGS);
    EACH (each, resources.all) {
        const struct binding *binding = &(*each)->binding;
        for (size_t i = 0; binding->is_implicit && i < (*each)->calls.count; i++) {
            Value call = (*each)->calls.at[i];
            Values arguments = operands_of(p->arena, call);
            arguments.at[0] = u32(p, binding->space);
            arguments.at[1] = u32(p, binding->lower_bound);
            build_before(p, call);
            replace_instruction(call, call_shader_intrinsic(p, "resource.handlefrombinding",
                                                            binding->handle, arguments.at,
                                                            arguments.count));
        }
    }
}
