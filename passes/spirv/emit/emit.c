#include "spirv/emit/emit.h"

#include "model/source.h"
#include "spirv/emit/emitter.h"
#include "spirv/legal/environment.h"

enum { MAX_ID = 0x3FFFFE };

static void add_function(struct emitter *e, Value function)
{
    const size_t of_module = offsetof(struct emitter, function);
    memset((char *)e + of_module, 0, sizeof *e - of_module);
    e->function = function;
    e->function_id = spv_new_id(e->module);
    spv_name(e->module, e->function_id, name_of(function));
    emit_function(e);
    if (is_entry_point(function))
        declare_entry_point(e);
    else
        declare_export(e);
}

static void check_module(struct pass *p, const struct spv_module *m)
{
    if (m->is_too_long || m->last_id > MAX_ID)
        fail(p, NULL, "the shader has more values, variables or cases than SPIR-V can list");
    if (m->minor < 3 &&
        spv_has_capability(m, SpvCapabilityGroupNonUniform, SpvCapabilityGroupNonUniformQuad))
        fail(p, NULL, "wave operations need SPIR-V 1.3; raise the target to Vulkan 1.1");
    if (m->minor < 4 &&
        spv_has_capability(m, SpvCapabilityRayTracingKHR, SpvCapabilityRayTracingKHR))
        fail(p, NULL, "ray tracing needs SPIR-V 1.4; raise the target to Vulkan 1.2");
    EACH (extension, m->extensions)
        if (!allows_extension(p->arena, p->module, *extension))
            fail(p, NULL, "the shader needs the extension %s; add it to those that are allowed",
                 *extension);
}

Code emit_spirv(struct pass *p)
{
    struct spv_module module = {p->arena, .minor = spirv_minor_version(p->module)};
    struct emitter e = {p, p->arena, &module, find_resources(p->faults, p->module, VULKAN_BINDINGS),
                        .signature = read_signature(p->faults, p->module)};
    bool has_exports = false;
    e.orders_device_memory = calls_to(p->arena, p->module, "all.memory.barrier").count ||
                             calls_to(p->arena, p->module, "device.memory.barrier").count;
    spv_require(&module, SpvCapabilityShader);
    survey_signature(&e);
    EACH_FUNCTION (function, p->module) {
        if (LLVMIsDeclaration(function))
            continue;
        has_exports |= !is_entry_point(function);
        add_function(&e, function);
    }
    if (has_exports || !module.sections[ENTRY_POINTS].count)
        spv_require(&module, SpvCapabilityLinkage);
    check_module(p, &module);
    return spv_words(&module);
}
