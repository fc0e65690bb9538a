#include "spirv/legal/endings.h"

#include "model/operations.h"
#include "spirv/legal/environment.h"

bool is_terminator_call(struct arena *arena, Value call)
{
    const struct operation *operation = operation_of(call);
    if (!operation || operation->spirv.kind == SPIRV_GLSL ||
        operation->spirv.kind == SPIRV_BUILT_IN)
        return false;
    SpvOp opcode = operation->spirv.number;
    if (opcode == SpvOpEmitMeshTasksEXT)
        return !has_older_meshes(arena, LLVMGetGlobalParent(function_of(call)));
    return opcode == SpvOpIgnoreIntersectionKHR || opcode == SpvOpTerminateRayKHR;
}
