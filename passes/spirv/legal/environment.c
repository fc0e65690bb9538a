#include "spirv/legal/environment.h"

#include "model/layout.h"
#include "model/source.h"

unsigned spirv_minor_version(Module module)
{
    const char *triple = LLVMGetTarget(module);
    const char *minor = after_prefix(triple, "spirv1.");
    if (minor)
        return *minor - '0';
    if (strstr(triple, "vulkan1.0"))
        return 0;
    return strstr(triple, "vulkan1.1") ? 3 : 4;
}

bool names_extension(struct arena *arena, Module module, const char *name)
{
    Words listed = allowed_extensions(arena, module);
    EACH (each, listed)
        if (same_text(*each, name))
            return true;
    return false;
}

bool allows_extension(struct arena *arena, Module module, const char *name)
{
    return !allowed_extensions(arena, module).count || names_extension(arena, module, name) ||
           (after_prefix(name, "SPV_KHR_") && names_extension(arena, module, "KHR"));
}

bool discards_by_demotion(struct arena *arena, Module module)
{
    return spirv_minor_version(module) >= 6 ||
           names_extension(arena, module, "SPV_EXT_demote_to_helper_invocation");
}

bool has_older_meshes(struct arena *arena, Module module)
{
    static const char newer[] = "SPV_EXT_mesh_shader";
    if (names_extension(arena, module, newer))
        return false;
    return spirv_minor_version(module) < 4 || names_extension(arena, module, "SPV_NV_mesh_shader");
}

bool has_16_bit_storage(struct arena *arena, Module module)
{
    Values bindings = calls_to(arena, module, "resource.handlefrom");
    LLVMContextRef context = LLVMGetModuleContext(module);
    EACH (binding, bindings) {
        struct handle_type type = type_of_handle(*binding);
        if (type.kind == KIND_STRUCTURED_BUFFER &&
            (holds_scalar(type.contents, LLVMHalfTypeInContext(context)) ||
             holds_scalar(type.contents, LLVMInt16TypeInContext(context))))
            return true;
    }
    return names_extension(arena, module, "SPV_KHR_16bit_storage");
}
