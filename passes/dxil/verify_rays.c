/* The part of `dxil-verify` about ray shaders and ray queries. The rows of their operations say
 * which stage may use each. */
#include "dxil/verify.h"
#include "model/parameters.h"
#include "model/ray_data.h"

static void verify_parameter(struct pass *p, const struct program *program,
                             const struct entry_point *entry, unsigned position)
{
    enum ray_data_kind kind = ray_parameter_kind(entry->stage, position);
    bool exists = position < LLVMCountParams(entry->function);
    Type type = exists ? stated_pointee(p->arena, entry->function, position) : NULL;
    if (!kind)
        report(p, entry->function, "this %s shader has too many parameters",
               stage_name(entry->stage));
    else if (!type || !is_kind(type, LLVMStructTypeKind))
        report(p, entry->function, "its parameter %u must point to a struct, which is %s",
               position + 1, ray_data_title(kind));
    else if (entry->ray_data_bytes[position] < ray_data_size(type, program->has_minimum_precision))
        report(p, entry->function, "it states %u bytes for %s of %u",
               entry->ray_data_bytes[position], ray_data_title(kind),
               ray_data_size(type, program->has_minimum_precision));
}

void verify_ray_shader(struct pass *p, const struct program *program,
                       const struct entry_point *entry)
{
    if (program->model.stage != STAGE_LIBRARY)
        report(p, entry->function, "a ray tracing shader must be in a library");
    if (!is_void(return_type_of(entry->function)))
        report(p, entry->function, "a ray tracing shader returns nothing");
    bool has_signature = false;
    for (size_t side = 0; side < COUNT(entry->sides); side++)
        has_signature |= entry->sides[side].count != 0;
    if (has_signature)
        report(p, entry->function, "a ray tracing shader has no signature; use its payload");
    for (unsigned i = 0; i <= MAX_RAY_PARAMETERS; i++)
        if (ray_parameter_kind(entry->stage, i) || i < LLVMCountParams(entry->function))
            verify_parameter(p, program, entry, i);
}

const char *ray_operand_problem(const struct dx_op *op, Value call)
{
    return op->opcode == OP_ALLOCATE_QUERY && !is_constant_int(operand(call, 1))
               ? "takes constant flags"
               : NULL;
}
