/* The part of `spirv-verify-legal` about signatures, streams, patches and meshes. */
#include "common/base/ranges.h"
#include "model/operations.h"
#include "spirv/legal/blocks.h"
#include "spirv/legal/environment.h"
#include "spirv/legal/locations.h"
#include "spirv/legal/operations.h"
#include "spirv/legal/payloads.h"
#include "spirv/verify.h"

static const char *properties_problem(const struct stage_properties *properties)
{
    if (properties->primitive == PATCH_PRIMITIVE)
        return "on Vulkan a geometry shader cannot take a patch; use a primitive, or a hull shader";
    if (properties->partitioning == POWER_OF_2_PARTITIONING)
        return "Vulkan has no 'pow2' partitioning; round the factors, and use 'integer'";
    if (properties->streams > 1 && properties->topology != POINT_TOPOLOGY)
        return "a geometry shader with several streams can only emit points";
    return NULL;
}

static bool fits_built_in(const struct verifier *v, const struct element *element)
{
    if (element->built_in == SpvBuiltInViewportMaskNV)
        return element->point == MESH_PRIMITIVE_OUTPUT && element->array_lengths.count == 1 &&
               element->lanes == 1 && element->component == COMPONENT_I32 &&
               has_older_meshes(v->pass->arena, v->pass->module);
    return element->built_in == SpvBuiltInPointSize && element->component == COMPONENT_F32 &&
           element->rows * element->lanes == 1 && !element->array_lengths.count &&
           point_row(element->point)->packing == PER_VERTEX && element->point != PIXEL_INPUT &&
           element->point != MESH_PRIMITIVE_OUTPUT;
}

static const char *element_problem(struct verifier *v, const struct element *element)
{
    struct pass *p = v->pass;
    enum signature_point point = element->point;
    enum semantic semantic = element->semantic;
    bool is_misplaced_rate = semantic == SV_SHADING_RATE && point != VERTEX_OUTPUT &&
                             point != GEOMETRY_OUTPUT && point != MESH_PRIMITIVE_OUTPUT &&
                             point != PIXEL_INPUT;
    if (is_misplaced_rate || (semantic == SV_IS_FRONT_FACE && point == GEOMETRY_OUTPUT))
        return format(p->arena, "cannot be %s on Vulkan; pass it on under another semantic",
                      point_row(point)->title);
    if (semantic == SV_CULL_PRIMITIVE && point == MESH_PRIMITIVE_OUTPUT &&
        has_older_meshes(p->arena, p->module))
        return "needs SPV_EXT_mesh_shader, and so Vulkan 1.2";
    if (interpretation_of(element) == AS_TESS_FACTOR &&
        element->index + element->rows * element->lanes > (semantic == SV_TESS_FACTOR ? 4 : 2))
        return "has more factors than any domain";
    if (element->built_in != NO_BUILT_IN && !element->decorations && !fits_built_in(v, element))
        return "cannot be this built-in variable here, or with this type";
    if (semantic == SV_DOMAIN_LOCATION && element->lanes > 3)
        return "has at most three numbers";
    return element->stream && element->stream >= v->properties.streams
               ? "is in a stream that the shader does not have"
               : NULL;
}

static void verify_elements(struct verifier *v, Value function, Elements list)
{
    EACH (element, list) {
        const char *problem = element_problem(v, element);
        if (problem)
            report(v->pass, function, "the semantic %s %s", quoted(v->pass->arena, element->name),
                   problem);
    }
}

void verify_signature(struct verifier *v, Value function)
{
    struct pass *p = v->pass;
    v->signature = signature_of(p->faults, function);
    v->properties = stage_properties(p->faults, function);
    v->payload = stage_has(stage_of(function), MAKES_MESHES) ? payload_of(function) : NULL;
    v->payload_contents = payload_contents(p, v->payload);
    if (!is_entry_point(function))
        return;
    if (properties_problem(&v->properties))
        report(p, function, "%s", properties_problem(&v->properties));
    verify_elements(v, function, v->signature.inputs);
    verify_elements(v, function, v->signature.outputs);
    verify_elements(v, function, v->signature.patch_or_primitive);
    assign_locations(p->faults, function, &v->signature);
}

static const char *indices_problem(const struct verifier *v, Value call)
{
    Type type = LLVMTypeOf(operand(call, 0));
    bool fits = scalar_of(type) == v->pass->i32 && is_constant_int(operand(call, 2)) &&
                (uint64_t)constant_u32(operand(call, 2)) + lane_count(type) <=
                    vertices_of_topology(v->properties.topology);
    return fits ? NULL : "these indices do not fit the mesh's topology";
}

static const char *payload_problem(const struct verifier *v, Value call)
{
    bool stores = is_shader_call(call, PAYLOAD_STORE);
    if (!v->payload_contents)
        return "on Vulkan a payload must be a whole groupshared variable, and a struct of numbers";
    if (!stores && !is_shader_call(call, PAYLOAD_LOAD))
        return operand(call, operand_count(call) - 1) == v->payload
                   ? NULL
                   : "a shader can have only one payload";
    if (stores && stage_of(function_of(call)) == STAGE_MESH)
        return "a mesh shader cannot write to its payload";
    struct member_path path = follow_member_path(v->payload_contents, call);
    return path.numbers && path.pointee == LLVMTypeOf(stores ? operand(call, 0) : call)
               ? NULL
               : "these indices lead to no member of the payload";
}

static const char *interpolation_problem(const struct verifier *v, Value call)
{
    Value load = input_behind(operand(call, 0));
    if (load && !is_stage_access(load))
        return is_float(LLVMTypeOf(load)) && !is_shader_call(call, "stage.evaluate.vertex")
                   ? NULL
                   : "this built-in variable is not interpolated";
    const struct element *input = load ? element_accessed(&v->signature, load) : NULL;
    return input ? evaluation_problem(input, call) : BAD_EVALUATION;
}

static const char *stage_access_problem(const struct verifier *v, Value call)
{
    const struct element *element = element_accessed(&v->signature, call);
    if (!element)
        return BAD_STAGE_ACCESS;
    return never_arrives(element)
               ? format(v->pass->arena,
                        "on Vulkan %s goes only to the rasterizer, so this stage cannot read it; "
                        "pass it on under another semantic",
                        system_value(element->semantic)->name)
               : NULL;
}

static const char *counts_problem(const struct verifier *v, Value call)
{
    const unsigned most[] = {v->properties.most_vertices, v->properties.most_primitives};
    if (has_older_meshes(v->pass->arena, v->pass->module))
        return NULL;
    for (unsigned i = 0; i < COUNT(most); i++)
        if (is_constant_int(operand(call, i)) && constant_u32(operand(call, i)) > MAX(most[i], 1))
            return format(v->pass->arena, "this asks for %u %s, but the mesh has at most %u",
                          constant_u32(operand(call, i)), i ? "primitives" : "vertices", most[i]);
    return NULL;
}

static bool starts_several_rows(Value call)
{
    return is_shader_call(call, "mesh.dispatch") &&
           (greatest_value(operand(call, 1)) > 1 || greatest_value(operand(call, 2)) > 1);
}

const char *stage_call_problem(const struct verifier *v, Value call)
{
    const struct operation *operation = operation_of(call);
    if (operation->spirv.kind == SPIRV_INTERPOLATION)
        return interpolation_problem(v, call);
    if (operation->spirv.kind == SPIRV_STAGE_ACCESS && !stage_row(v->signature.stage)->outputs)
        return "only an entry point of a graphics stage has inputs and outputs";
    if (operation->spirv.kind == SPIRV_STAGE_ACCESS)
        return stage_access_problem(v, call);
    if (!is_entry_point(function_of(call)))
        return "only an entry point, or what it calls, has streams or a mesh";
    if (!(operation->stages >> v->signature.stage & 1))
        return NULL; /* `verify_stage` reports it. */
    if (operation->spirv.kind == SPIRV_STREAM)
        return is_constant_int(operand(call, 0)) &&
                       constant_u32(operand(call, 0)) < v->properties.streams
                   ? NULL
                   : "this must name one of the shader's streams, by a constant";
    if (is_shader_call(call, "mesh.store.indices"))
        return indices_problem(v, call);
    if (starts_several_rows(call) && has_older_meshes(v->pass->arena, v->pass->module))
        return "with SPV_NV_mesh_shader the second and third count of groups must be 1; more need "
               "SPV_EXT_mesh_shader, and so Vulkan 1.2";
    return is_shader_call(call, "mesh.set.counts") ? counts_problem(v, call)
                                                   : payload_problem(v, call);
}
