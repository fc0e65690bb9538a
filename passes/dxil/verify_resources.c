/* The part of `dxil-verify` about resources and the operands of operations. */
#include "dxil/verify.h"
#include "model/layout.h"
#include "model/texture_call.h"

#include <math.h>

enum { MAX_STRIDE = 2048, MAX_TEXEL_SIZE = 16 };

/* Of the rules for a resource, the validator holds only these against one from a heap. */
static const char *model_problem(const struct shader_model *model, const struct record *record)
{
    return record->class == CLASS_UAV && is_multisampled(record->kind) && model->minor < 7
               ? "is writable and multisampled, which needs shader model 6.7; raise it"
               : NULL;
}

static const char *record_problem(struct arena *arena, const struct shader_model *model,
                                  const struct record *record)
{
    uint32_t bytes = record->bytes;
    if (record->kind == KIND_STRUCTURED_BUFFER && (bytes > MAX_STRIDE || !bytes))
        return format(arena, "has a stride of %u bytes, but DXIL allows 1 to %d", bytes,
                      MAX_STRIDE);
    if (record->kind == KIND_STRUCTURED_BUFFER && bytes % (model->minor >= 2 ? 2 : 4))
        return format(arena, "has a stride of %u bytes; pad it to a multiple of 4", bytes);
    if (record->kind == KIND_CBUFFER && bytes > MAX_CBUFFER_SIZE)
        return format(arena, "has %u bytes, but a cbuffer can have %d", bytes, MAX_CBUFFER_SIZE);
    if (is_typed(record->kind) && bytes > MAX_TEXEL_SIZE)
        return "has an element of more than 16 bytes; use a structured buffer";
    if (record->component == COMPONENT_SNORM_F16 || record->component == COMPONENT_UNORM_F16)
        return "has halves that are unorm or snorm; use floats";
    if (record->class == CLASS_UAV && is_cube(record->kind))
        return "is a cube, which cannot be written; use an array of six layers";
    if (model_problem(model, record))
        return model_problem(model, record);
    if (record->is_rov && !stage_has(model->stage, SHADES_PIXELS) && model->stage != STAGE_LIBRARY)
        return "is rasterizer-ordered, which needs a pixel shader";
    if (record->has_counter && record->is_coherent)
        return "has a counter, so it cannot be globallycoherent";
    if (record->has_counter && record->kind != KIND_STRUCTURED_BUFFER)
        return "has a counter, which needs a structured buffer";
    return NULL;
}

/* A root descriptor is only an address, so it has no format and no counter. */
enum root_fit root_fit(const struct root_signature *signature, enum stage stage,
                       const struct record *record)
{
    const struct root_element *e =
        root_element_for(signature, stage,
                         (struct root_range){record->class, record->size, record->lower_bound,
                                             .space = record->space});
    if (!e)
        return NOT_IN_ROOT;
    bool is_address = e->kind == ROOT_SRV || e->kind == ROOT_UAV;
    if (is_address && (is_typed(record->kind) || record->has_counter))
        return NEEDS_TABLE;
    return denies_stage(signature, stage) ? STAGE_DENIED : FITS_ROOT;
}

static const char *root_problem(const struct program *program, const struct record *record)
{
    static const char *const problems[] = {
        [NOT_IN_ROOT] = "is not wholly in one range of the root signature that this stage sees",
        [STAGE_DENIED] = "is used by a stage to which the root signature denies access",
        [NEEDS_TABLE] = "has a format or a counter, so the root signature must have it in a table"};
    return problems[root_fit(&program->root_signature, program->model.stage, record)];
}

void verify_records(struct pass *p, const struct program *program)
{
    for (size_t i = 0; i < program->records.count; i++) {
        const struct record *record = &program->records.at[i];
        const struct record *before =
            i > program->first_of_class[record->class] ? record - 1 : NULL;
        const char *problem = record_problem(p->arena, &program->model, record);
        if (!problem && program->root_signature.version && program->model.stage != STAGE_LIBRARY)
            problem = root_problem(program, record);
        if (record->id != i - program->first_of_class[record->class])
            problem = "has an ID that is not its position in its class";
        if (before && (before->space > record->space ||
                       (before->space == record->space && !record->is_unbound &&
                        (before->is_unbound || last_register(before) >= record->lower_bound))))
            problem = format(p->arena, "overlaps or precedes %s", record_label(p->arena, before));
        if (problem)
            report(p, NULL, "resource %s %s", record_label(p->arena, record), problem);
    }
}

/* Both operations that bind end in the index and whether it varies within a wave. */
static const char *register_problem(const struct record *record, Value binding)
{
    Value index = operand(binding, operand_count(binding) - 2);
    if (!is_constant_int(index))
        return record->size == 1 ? "is no array, so its register must be constant" : NULL;
    bool is_inside =
        constant_u32(index) >= first_index(record) &&
        (record->size == UNBOUNDED || constant_u32(index) - first_index(record) < record->size);
    return is_inside ? NULL : "is indexed beyond its range";
}

/* The four values come before the mask. */
static const char *mask_problem(Value call, unsigned mask_position)
{
    Value mask = operand(call, mask_position);
    unsigned defined = 0;
    for (unsigned i = 0; i < 4; i++)
        defined |= !LLVMIsUndef(operand(call, mask_position - 4 + i)) << i;
    bool matches = is_constant_int(mask) && constant_u32(mask) == defined;
    return matches && defined && !(defined & (defined + 1))
               ? NULL
               : "is written with a mask that is not exactly the leading values that are defined";
}

static const char *buffer_problem(const struct record *record, Value call, bool writes)
{
    if (LLVMIsUndef(operand(call, 2)))
        return "is accessed at an undefined index";
    if (LLVMIsUndef(operand(call, 3)) == (record->kind == KIND_STRUCTURED_BUFFER))
        return "takes a second coordinate if, and only if, it is structured";
    if (record->kind == KIND_STRUCTURED_BUFFER && is_constant_int(operand(call, 3)) &&
        constant_u32(operand(call, 3)) >= record->bytes)
        return "is accessed at an offset beyond its element";
    return writes ? mask_problem(call, 8) : NULL;
}

static const char *counter_problem(struct pass *p, struct map *seen, const struct record *record,
                                   Value step)
{
    if (!record->has_counter)
        return "has no counter";
    if (record->is_in_heap)
        return NULL;
    Value known = map_get(seen, record);
    map_put(p->arena, seen, record, step);
    return known && known != step ? "has a counter that is both incremented and decremented" : NULL;
}

static const char *use_problem(struct pass *p, struct map *seen, const struct record *record,
                               const struct dx_op *op, Value call)
{
    /* Tracing a ray has effects, but not on the structure. */
    bool writes = !(op->traits & (PURE | READS)) && record->kind != KIND_ACCELERATION_STRUCTURE;
    if (writes && record->class != CLASS_UAV)
        return "is read-only";
    if (op->opcode == OP_CREATE_HANDLE)
        return register_problem(record, call);
    if (op->opcode == OP_ANNOTATE_HANDLE && record->is_in_heap)
        return record->kind && record->kind <= KIND_FEEDBACK_TEXTURE_2D_ARRAY
                   ? NULL
                   : "is annotated with an unknown kind";
    if (op->opcode == OP_ANNOTATE_HANDLE)
        return register_problem(record, operand(call, 1));
    if (op->opcode == OP_UPDATE_COUNTER)
        return counter_problem(p, seen, record, operand(call, 2));
    if (op->opcode == OP_CBUFFER_LOAD && is_constant_int(operand(call, 2)))
        return constant_u32(operand(call, 2)) * (uint64_t)ROW_SIZE < record->bytes
                   ? NULL
                   : "is read beyond its end";
    if (op->opcode == OP_BUFFER_LOAD || op->opcode == OP_BUFFER_STORE ||
        op->opcode == OP_RAW_BUFFER_LOAD || op->opcode == OP_RAW_BUFFER_STORE)
        return buffer_problem(record, call, writes);
    return NULL;
}

static void verify_resource_use(struct pass *p, struct map *seen, const struct program *program,
                                const struct dx_op *op, Value call)
{
    bool makes_handle = op->opcode == OP_CREATE_HANDLE || op->opcode == OP_ANNOTATE_HANDLE;
    int position = position_in(op->types, T_DX_HANDLE);
    if (!makes_handle && position < 0)
        return;
    Value handle = makes_handle ? call : operand(call, 1 + (unsigned)position);
    struct record in_heap;
    const struct record *record =
        read_heap_record(handle, &in_heap) ? &in_heap : record_of_handle(program, handle);
    const char *problem = record ? use_problem(p, seen, record, op, call) : NULL;
    if (!problem && makes_handle && record == &in_heap)
        problem = model_problem(&program->model, record);
    if (!record)
        report(p, call,
               "the handle must come straight from the operations that bind a resource of "
               "!dx.resources, or that take one from a heap and annotate it");
    else if (problem)
        report(p, call, "resource %s %s", record_label(p->arena, record), problem);
}

static bool is_status(Value value)
{
    enum { STATUS = 4 };
    const struct dx_op *load =
        LLVMIsAExtractValueInst(value) ? dx_op_called(operand(value, 0)) : NULL;
    return load && *load->types == T_DX_LOADED && LLVMGetIndices(value)[0] == STATUS;
}

static const char *operand_problem(const struct dx_op *op, Value call)
{
    enum { BIAS = 10 };
    bool is_id = op->opcode >= OP_THREAD_ID && op->opcode <= OP_THREAD_ID_IN_GROUP;
    if (is_id && (!is_constant_int(operand(call, 1)) || constant_u32(operand(call, 1)) > 2))
        return "takes a constant dimension from 0 to 2";
    if (op->opcode == OP_HANDLE_FROM_HEAP &&
        (!is_constant_int(operand(call, 2)) || !is_constant_int(operand(call, 3))))
        return "takes constants for which heap it is, and for whether the index is uniform";
    if (op->opcode == OP_CHECK_ACCESS && !is_status(operand(call, 1)))
        return "takes the status of a load or a sample, and nothing else";
    Value constant = op->types[1]
                         ? LLVMIsAConstantFP(operand(call, op->opcode == OP_SAMPLE_BIAS ? BIAS : 1))
                         : NULL;
    if (!constant)
        return NULL;
    double value = LLVMConstRealGetDouble(constant, &(LLVMBool){0});
    if (op->opcode == OP_SAMPLE_BIAS && (value < -16 || value > 15.99F))
        return "is given a constant bias outside -16 to 15.99";
    if (op->opcode >= OP_DDX_COARSE && op->opcode <= OP_DDY_FINE && !isfinite(value))
        return "is given a constant that is not finite";
    if ((op->opcode == OP_ASIN || op->opcode == OP_ACOS) && fabs(value) > 1)
        return "is given a constant outside -1 to 1";
    return op->opcode == OP_LOG && (value < 0 || isinf(value))
               ? "is given a constant that is negative or infinite"
               : NULL;
}

static const char *entry_problem(const struct program *program, const struct dx_op *op, Value call)
{
    const struct entry_point *entry = entry_for(program, function_of(call));
    bool derives_in_group = op->traits & DERIVES && stage_has(entry->stage, HAS_GROUPS);
    if (derives_in_group && !threads_form_quads(entry->threads))
        return "needs derivatives, and so a group whose threads make rows or squares of four";
    if (derives_in_group && program->validator < 8)
        return "needs derivatives, which outside a pixel shader need validator version 1.8";
    return NULL;
}

static bool is_declared_right(struct pass *p, struct map *seen, const struct dx_op *op,
                              Type overload, Value callee)
{
    if (map_get(seen, callee) == op)
        return true;
    if (LLVMGlobalGetValueType(callee) != dx_op_type(p, op, overload) ||
        !same_text(name_of(callee), dx_op_symbol(p->arena, op, overload)))
        return false;
    map_put(p->arena, seen, callee, op);
    return true;
}

void verify_operation(struct pass *p, struct map *seen, const struct program *program, Value call)
{
    const struct dx_op *op = dx_op_called(call);
    Type overload = op ? overload_of(op, call) : NULL;
    enum stage stage = stage_of(function_of(call));
    const char *problem = op ? dx_op_problem(p->arena, op, overload, program->model.minor, stage)
                             : "is not a known operation with these operands";
    if (!problem && !is_declared_right(p, seen, op, overload, LLVMGetCalledValue(call)))
        problem = "does not have the name and type that its opcode demands";
    problem = problem ? problem : operand_problem(op, call);
    problem = problem ? problem : ray_operand_problem(op, call);
    problem = problem ? problem : entry_problem(program, op, call);
    if (problem)
        report(p, call, "%s %s", quoted(p->arena, callee_name(call)), problem);
    else
        verify_resource_use(p, seen, program, op, call);
}
