/* `sp_reflect`: the resource model as plain structs. */
#include "api/results.h"
#include "model/reflection.h"
#include "sdk/record.h"

struct reflection {
    struct sp_reflection public;
    struct arena *arena;
};

static struct sp_error *reflect_traced(Module module, struct sp_reflection **out)
{
    struct faults faults = {.arena = arena_create()};
    bool is_dxil = after_prefix(LLVMGetTarget(module), "dxil");
    struct resources found =
        find_resources(&faults, module, is_dxil ? DIRECTX_REGISTERS : VULKAN_BINDINGS);
    if (is_dxil)
        check_overlaps(&faults, &found, ACROSS_THE_MODULE);
    if (faults.lines.count) {
        struct sp_error *error = new_error(faults_text(&faults));
        arena_dispose(faults.arena);
        return error;
    }
    struct sp_resource *resources = NEW(faults.arena, struct sp_resource, found.all.count);
    for (size_t i = 0; i < found.all.count; i++)
        resources[i] = public_record(faults.arena, module, found.all.at[i]);
    struct reflection *reflection = NEW(faults.arena, struct reflection, 1);
    *reflection = (struct reflection){
        {resources, found.all.count, reflection_json(faults.arena, module, &found)}, faults.arena};
    *out = &reflection->public;
    return NULL;
}

struct sp_error *sp_reflect(LLVMModuleRef module, struct sp_reflection **out)
{
    *out = NULL;
    if (LLVMGetNamedMetadataNumOperands(module, "dx.entryPoints"))
        return new_error("the module is already lowered; reflect it before that");
    /* Cloning is safe only on valid IR, which an empty pipeline checks. */
    struct sp_error *error = sp_run_pipeline(module, "no-op-module");
    if (error)
        return error;
    Module copy = LLVMCloneModule(module);
    error = sp_run_pipeline(copy, "dxil-lower-early,spirv-legalize-early");
    error = error ? error : reflect_traced(copy, out);
    LLVMDisposeModule(copy);
    return error;
}

void sp_dispose_reflection(struct sp_reflection *reflection)
{
    if (reflection)
        arena_dispose(((struct reflection *)reflection)->arena);
}
