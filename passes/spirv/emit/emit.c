#include "spirv/emit/emit.h"

#include "common/target.h"
#include "model/source.h"
#include "spirv/emit/inline.h"
#include "spirv/emit/interface.h"
#include "spirv/legal/environment.h"

enum { MAX_ID = 0x3FFFFE };

static void start_function(struct emitter *e, Value function)
{
    const size_t of_module = offsetof(struct emitter, function);
    memset((char *)e + of_module, 0, sizeof *e - of_module);
    e->function = function;
    e->function_id = spv_new_id(e->module);
    spv_name(e->module, e->function_id, name_of(function));
}

/* The entry point lists the patch constant function's variables too. */
static void add_hull_shader(struct emitter *e, Value function)
{
    start_function(e, e->stage->properties.patch_function);
    emit_function(e, e->function_id);
    const struct emitter patch = *e;
    start_function(e, function);
    e->interface = patch.interface;
    e->is_in_interface = patch.is_in_interface;
    Id control_points = spv_new_id(e->module);
    emit_function(e, control_points);
    emit_hull_phases(e, control_points, patch.function_id);
}

static void add_function(struct emitter *e, Value function)
{
    e->stage = survey_stage(e, function);
    if (e->stage->properties.patch_function) {
        add_hull_shader(e, function);
    } else {
        start_function(e, function);
        emit_function(e, e->function_id);
    }
    (is_entry_point(function) ? declare_entry_point : declare_export)(e);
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
    if (m->minor < 4 &&
        spv_has_capability(m, SpvCapabilityMeshShadingEXT, SpvCapabilityMeshShadingEXT))
        fail(p, NULL, "SPV_EXT_mesh_shader needs SPIR-V 1.4; raise the target to Vulkan 1.2");
    EACH (extension, m->extensions)
        if (!allows_extension(p->arena, p->module, *extension))
            fail(p, NULL, "the shader needs the extension %s; add it to those that are allowed",
                 *extension);
}

/* Shader is the first. The capabilities of the other stages imply it. */
static void drop_implied_capability(struct spv_module *m, Module module)
{
    EACH_FUNCTION (function, module)
        if (is_entry_point(function) &&
            stage_row(stage_of(function))->capability == SpvCapabilityShader)
            return;
    if (has_entry_point(module))
        memmove(m->capabilities.at, m->capabilities.at + 1,
                --m->capabilities.count * sizeof *m->capabilities.at);
}

Code emit_spirv(struct pass *p)
{
    struct spv_module module = {p->arena, .minor = spirv_minor_version(p->module)};
    struct emitter e = {p, p->arena, &module,
                        .resources = find_resources(p->faults, p->module, VULKAN_BINDINGS)};
    bool has_exports = false;
    e.orders_device_memory = calls_to(p->arena, p->module, "all.memory.barrier").count ||
                             calls_to(p->arena, p->module, "device.memory.barrier").count;
    spv_require(&module, SpvCapabilityShader);
    begin_inline_spirv(&e);
    EACH_FUNCTION (function, p->module) {
        if (LLVMIsDeclaration(function) || (entry_point_of(function) && !is_entry_point(function)))
            continue;
        has_exports |= !is_entry_point(function);
        add_function(&e, function);
    }
    if (has_exports || !module.sections[ENTRY_POINTS].count)
        spv_require(&module, SpvCapabilityLinkage);
    drop_implied_capability(&module, p->module);
    check_module(p, &module);
    return finish_with_inline_spirv(&e);
}
