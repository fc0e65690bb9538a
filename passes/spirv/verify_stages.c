/* The part of `spirv-verify-legal` about textures, and about what each stage may do. */
#include "common/target.h"
#include "model/source.h"
#include "model/texture_call.h"
#include "spirv/verify.h"

void verify_entry(struct pass *p, Value function)
{
    struct entry_attributes asked = entry_attributes(function);
    Type type = LLVMGlobalGetValueType(function);
    if (LLVMCountParamTypes(type) || !is_void(LLVMGetReturnType(type)))
        report(p, function, "an entry point takes no parameters and returns nothing");
    if (!stage_has(stage_of(function), STANDS_ALONE | TRACES_RAYS))
        report(p, function, "the stage %s is not supported for Vulkan",
               quoted(p->arena, asked.stage_name));
    else if (stage_has(stage_of(function), HAS_GROUPS) &&
             (!asked.has_threads || !asked.threads[0] || !asked.threads[1] || !asked.threads[2]))
        (asked.has_threads ? fail : report)(
            p, function, "it needs a thread count, such as \"hlsl.numthreads\"=\"64,1,1\"");
}

static bool has_derivatives(Value function)
{
    struct entry_attributes asked = entry_attributes(function);
    if (stage_has(stage_of(function), HAS_GROUPS))
        return asked.has_threads && threads_form_quads(asked.threads);
    return stage_has(stage_of(function), HAS_DERIVATIVES);
}

void verify_stage(struct pass *p, Value instruction)
{
    const struct operation *operation = operation_of(instruction);
    Value pointer = accessed_pointer(instruction);
    unsigned stages = operation ? operation->stages : ANY_STAGE;
    if (pointer && LLVMGetPointerAddressSpace(LLVMTypeOf(pointer)) == GROUPSHARED_SPACE)
        stages = WITH_GROUPS;
    Value function = function_of(instruction);
    if (stages == ANY_STAGE || !entry_point_of(function))
        return;
    const char *missing = missing_stage(p->arena, stages, stage_of(function));
    if (stages == WITH_DERIVATIVES && !has_derivatives(function))
        report_once(p, instruction,
                    "this needs derivatives, which only pixel shaders have, and compute shaders "
                    "whose threads make rows or squares of four; use SampleLevel");
    else if (missing && stages == WITH_GROUPS)
        report_once(
            p, instruction,
            "only compute, mesh and amplification shaders have thread groups and their memory");
    else if (missing && operation->spirv.kind == SPIRV_DISCARD)
        report_once(p, instruction, "only a pixel shader can discard");
    else if (missing)
        report(p, instruction, "%s needs %s", quoted(p->arena, callee_name(instruction)), missing);
}

void verify_texture_call(struct pass *p, Value call)
{
    struct texture_call t;
    int offsets[3];
    read_texture_call(call, &t);
    const char *problem = t.sampler && !is_binding(t.sampler)
                              ? "a sampler must come straight from a binding; run 'spirv-legalize'"
                              : texture_call_problem(p->arena, &t);
    if (!problem && t.operation->action == SAMPLE && !read_offsets(t.offset, offsets))
        problem =
            "on Vulkan an offset must be constant; unroll the loop, or add it to the coordinates";
    if (!problem && t.reference && t.channel && !LLVMIsNull(t.channel))
        problem = "Vulkan can compare with the red channel only";
    if (!problem && !t.reference && (t.texel || t.coordinates) &&
        t.operation->action != CALCULATE_LOD &&
        scalar_of(LLVMTypeOf(t.value ? t.value : call)) != type_of_handle(t.texture).contents)
        problem = "a texel must have the scalar type of its resource";
    if (problem)
        report(p, call, "%s", problem);
}
