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

Value bind_as_told(struct pass *p, const struct fact *fact, Type handle, uint32_t size,
                   uint32_t index, Value name)
{
    bool is_implicit = fact->slot < 0;
    Value space = u32(p, (uint32_t)fact->space);
    return call_shader_intrinsic(
        p, is_implicit ? "resource.handlefromimplicitbinding" : "resource.handlefrombinding",
        handle,
        LIST(is_implicit ? u32(p, (uint32_t)fact->order) : space,
             is_implicit ? space : u32(p, (uint32_t)fact->slot), u32(p, size), u32(p, index),
             name));
}
