/* Reports what LLVM 22's back end cannot express: what it has no form for, and what it would write
 * wrongly. The parameter `lenient` lets the latter through, for those who work on that back end.
 * Needs a legal module. Changes nothing. */
#include "model/resources.h"
#include "model/source.h"
#include "spirv/back_end.h"
#include "spirv/legal/addresses.h"
#include "spirv/legal/blocks.h"
#include "spirv/legal/environment.h"
#include "spirv/legal/images.h"
#include "spirv/legal/operations.h"
#include "spirv/passes.h"

#include <llvm/Config/llvm-config.h>

struct survey {
    struct pass *pass;
    struct faults found;
    struct map told;
    bool is_lenient;
};

static void tell(struct survey *s, Value place, const char *what)
{
    if (what && map_add(s->pass->arena, &s->told, string_node(s->pass, what)))
        fault(&s->found, place, "LLVM's SPIR-V back end cannot express %s", what);
}

static void tell_unless_lenient(struct survey *s, Value place, const char *what)
{
    tell(s, place, s->is_lenient ? NULL : what);
}

static const char *missing_form(struct pass *p, Value instruction)
{
    const struct operation *operation = operation_of(instruction);
    if (LLVMIsAAtomicCmpXchgInst(instruction))
        return "a compare-exchange";
    if (is_device_pointer(instruction))
        return "a buffer device address";
    if (!operation)
        return NULL;
    if (operation->spirv.kind == SPIRV_STAGE_ACCESS)
        return "the inputs and outputs of a signature";
    if (operation->spirv.kind == SPIRV_SIZE_QUERY)
        return "the size of a resource";
    if (operation->origin == RESERVED && !is_known_call(instruction))
        return quoted(p->arena, operation->name);
    return NULL;
}

static const char *wrong_form(Value instruction)
{
    const struct operation *operation = operation_of(instruction);
    if (!operation)
        return NULL;
    if (operation->spirv.kind == SPIRV_BARRIER)
        return "a barrier with Vulkan's memory semantics";
    if (is_call_to(instruction, "llvm.fake.use") &&
        is_typed(type_of_handle(operand(instruction, 0)).kind) &&
        !is_target_type(LLVMTypeOf(operand(instruction, 0)), "spirv.SampledImage"))
        return "an image that is bound but not used";
    if (takes_derivatives(instruction) && stage_has(stage_of(function_of(instruction)), HAS_GROUPS))
        return "derivatives in a compute shader";
    return NULL;
}

static bool shares_binding(const struct resource *a, const struct resource *b)
{
    return a->binding.space == b->binding.space && a->binding.lower_bound == b->binding.lower_bound;
}

static const char *wrong_image(const struct resource *resource)
{
    const struct binding *binding = &resource->binding;
    if (binding->type.is_signed && resource->usage & (USE_WRITE | USE_ATOMIC))
        return "a write to an image of signed integers";
    if (scalar_bits(binding->type.contents) != 32)
        return "texels of 16 or 64 bits";
    return is_extended_format(LLVMGetTargetExtTypeIntParam(binding->handle, IMAGE_FORMAT))
               ? "an extended image format"
               : NULL;
}

static const char *wrong_resource(const struct resource *resource, const struct resource *before)
{
    const struct binding *binding = &resource->binding;
    if (binding->size == UNBOUNDED)
        return "an unbounded array of resources";
    if (binding->type.is_coherent || binding->type.is_rov)
        return "a coherent or rasterizer-ordered resource";
    if (binding->type.format || binding->type.attachment)
        return "a declared image format or a subpass input";
    if (is_typed(binding->type.kind) && wrong_image(resource))
        return wrong_image(resource);
    if (before && binding->type.class == CLASS_UAV && shares_binding(resource, before))
        return "two views of one writable resource";
    return NULL;
}

static const char *wrong_function(Value function)
{
    struct entry_attributes asked = entry_attributes(function);
    if (asked.denormals || asked.modes || asked.keeps_special_floats)
        return "this execution mode";
    if (asked.is_precise || asked.has_precise_values)
        return "'precise'";
    if (asked.reconverges_maximally)
        return "maximal reconvergence";
    return asked.tests_depth_early ? "early depth tests" : NULL;
}

struct faults find_obstacles(struct pass *p)
{
    struct survey s = {p, {.arena = p->arena}, .is_lenient = pass_parameter(p, "lenient")};
    struct resources resources =
        find_resources(&(struct faults){.arena = p->arena}, p->module, VULKAN_BINDINGS);
    EACH_INSTRUCTION (instruction, p->module) {
        tell(&s, instruction, missing_form(p, instruction));
        tell_unless_lenient(&s, instruction, wrong_form(instruction));
    }
    EACH (each, resources.all)
        tell_unless_lenient(&s, (*each)->calls.at[0],
                            wrong_resource(*each, each > resources.all.at ? each[-1] : NULL));
    EACH_FUNCTION (function, p->module)
        tell_unless_lenient(&s, function, wrong_function(function));
    if (spirv_minor_version(p->module) < 4)
        tell_unless_lenient(&s, NULL, "SPIR-V before 1.4, which Vulkan 1.0 and 1.1 need");
    return s.found;
}

void verify_for_back_end(struct pass *p)
{
    struct faults obstacles = find_obstacles(p);
    faults_merge(p->faults, &obstacles);
    if (LLVM_VERSION_MAJOR < 22 && !pass_parameter(p, "lenient"))
        fail(p, NULL, "LLVM's SPIR-V back end cannot express legalized IR before LLVM 22");
}
