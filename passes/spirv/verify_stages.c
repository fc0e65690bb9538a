/* The part of `spirv-verify-legal` about textures, and about what each stage may do. */
#include "spirv/verify_stages.h"
#include "common/target.h"
#include "model/binding.h"
#include "model/operations.h"
#include "model/texture_call.h"

#include <string.h>

static bool has_quads(Value function)
{
    unsigned threads[3];
    return read_triple_attribute(function, "hlsl.numthreads", threads) &&
           threads_form_quads(threads);
}

const char *stage_problem(Value instruction)
{
    const char *name = shader_intrinsic(instruction);
    Value pointer = accessed_pointer(instruction);
    const char *stage =
        *name || pointer ? function_attribute(function_of(instruction), "hlsl.shader") : NULL;
    if (!stage)
        return NULL;
    if (same_text(name, "discard") && !same_text(stage, "pixel"))
        return "only a pixel shader can discard";
    if (takes_derivatives(instruction) && !same_text(stage, "pixel") &&
        !has_quads(function_of(instruction)))
        return "this needs derivatives, which only pixel shaders have, and compute shaders whose "
               "threads make rows or squares of four; use SampleLevel";
    bool needs_group =
        strstr(name, "thread.id") || strstr(name, "group.") == name || strstr(name, "group.sync") ||
        after_prefix(name, "all.memory") || same_text(name, "num.workgroups") ||
        (pointer && LLVMGetPointerAddressSpace(LLVMTypeOf(pointer)) == GROUPSHARED_SPACE);
    return needs_group && !same_text(stage, "compute")
               ? "only a compute shader has thread groups and their memory"
               : NULL;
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

/* Without a request quads are rows, which is enough unless derivatives are taken. */
unsigned derivative_requests(struct pass *p)
{
    unsigned threads[3];
    EACH_INSTRUCTION (call, p->module) {
        if ((!takes_derivatives(call) && !is_quad_operation(call)) ||
            !read_triple_attribute(function_of(call), "hlsl.numthreads", threads) ||
            !threads_form_quads(threads))
            continue;
        if (threads[1] * threads[2] > 1)
            return 1U << DERIVATIVES_IN_SQUARES;
        if (takes_derivatives(call))
            return 1U << DERIVATIVES_IN_ROWS;
    }
    return 0;
}
