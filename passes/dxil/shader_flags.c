/* Works out the shader flags as the validator does, and adds them to the first entry point.
 * Needs the final instructions and the metadata. */
#include "dxil/shader_flags.h"

#include "common/base/widths.h"
#include "dxil/passes.h"
#include "dxil/program/dx_ops.h"

static uint64_t flag_if(bool condition, enum flag flag)
{
    return (uint64_t)condition << flag;
}

static uint64_t type_flags(struct pass *p, Type type)
{
    return flag_if(type == p->f64, DOUBLES) | flag_if(type == p->i64, INT_64) |
           flag_if(type == p->f16 || type == p->i16, LOW_PRECISION);
}

static uint64_t sampling_flags(const struct dx_op *op, Value call)
{
    enum { FIRST_OFFSET = 7 };
    bool is_newest =
        op->opcode == OP_SAMPLE_COMPARE_GRADIENT || op->opcode == OP_SAMPLE_COMPARE_BIAS;
    if (op->opcode >= OP_GATHER_RAW && op->opcode <= OP_TEXTURE_STORE_SAMPLE)
        return flag_if(true, ADVANCED_TEXTURES);
    if (!is_newest && (op->opcode < OP_SAMPLE || op->opcode > OP_SAMPLE_COMPARE_LEVEL_ZERO))
        return 0;
    Value last = operand(call, operand_count(call) - 1);
    bool is_zero = LLVMIsAConstantFP(last) && LLVMConstRealGetDouble(last, &(LLVMBool){0}) == 0;
    bool has_clamp = op->opcode != OP_SAMPLE_LEVEL && op->opcode != OP_SAMPLE_COMPARE_LEVEL_ZERO &&
                     !LLVMIsUndef(last) && !is_zero;
    uint64_t flags = flag_if(has_clamp, TILED_RESOURCES) | flag_if(is_newest, COMPARED_GRADIENTS);
    for (unsigned i = FIRST_OFFSET; i < FIRST_OFFSET + 3; i++)
        flags |= flag_if(!LLVMIsAConstant(operand(call, i)), ADVANCED_TEXTURES);
    return flags;
}

static uint64_t operation_flags(const struct program *program, const struct dx_op *op, Value call,
                                bool has_i64)
{
    const struct record *record =
        op->types[1] == T_DX_HANDLE ? record_of_handle(program, operand(call, 1)) : NULL;
    bool is_typed_uav = record && record->class == CLASS_UAV && is_typed(record->kind);
    bool is_mesh = stage_has(program->model.stage, MAKES_MESHES);
    return sampling_flags(op, call) | flag_if(op->opcode == OP_INNER_COVERAGE, INNER_COVERAGE) |
           flag_if(op->opcode == OP_ATTRIBUTE_AT_VERTEX, BARYCENTRICS) |
           flag_if(op->opcode == OP_START_VERTEX || op->opcode == OP_START_INSTANCE,
                   DRAW_PARAMETERS) |
           flag_if(op->traits & WAVE, WAVE_OPERATIONS) |
           flag_if(op->opcode == OP_FMA, DOUBLE_EXTENSIONS) |
           flag_if(op->opcode == OP_CHECK_ACCESS, TILED_RESOURCES) |
           flag_if(is_mesh && op->traits & DERIVES, MESH_DERIVATIVES) |
           flag_if(is_typed_uav && *op->types == T_DX_LOADED && record->lanes > 1,
                   MORE_LOAD_FORMATS) |
           flag_if(is_typed_uav && has_i64 && op->traits & WIDE_FROM_6_6, TYPED_ATOMIC_64);
}

static uint64_t instruction_flags(struct pass *p, const struct program *program, Value instruction)
{
    LLVMOpcode opcode = opcode_of(instruction);
    uint64_t flags = type_flags(p, LLVMTypeOf(instruction));
    for (unsigned i = 0; i < operand_count(instruction); i++)
        flags |= type_flags(p, LLVMTypeOf(operand(instruction, i)));
    bool has_i64 = flags >> INT_64 & 1;
    bool is_extension = opcode == LLVMFDiv || (opcode >= LLVMFPToUI && opcode <= LLVMSIToFP);
    bool is_atomic = opcode == LLVMAtomicRMW || opcode == LLVMAtomicCmpXchg;
    const struct dx_op *op = dx_op_called(instruction);
    return flags | flag_if(is_extension && flags >> DOUBLES & 1, DOUBLE_EXTENSIONS) |
           flag_if(is_atomic && has_i64, GROUPSHARED_ATOMIC_64) |
           (op ? operation_flags(program, op, instruction, has_i64) : 0);
}

static uint64_t resource_flags(const struct program *program)
{
    enum { FEW_UAVS = 8 };
    uint64_t flags = 0;
    uint64_t uavs = 0;
    EACH (record, program->records) {
        bool is_uav = record->class == CLASS_UAV;
        uavs += is_uav ? record->size : 0;
        flags |= flag_if(record->kind == KIND_RAW_BUFFER || record->kind == KIND_STRUCTURED_BUFFER,
                         RAW_BUFFERS) |
                 flag_if(record->is_rov, ROVS) |
                 flag_if(is_uav && is_multisampled(record->kind), WRITABLE_MSAA);
    }
    enum stage stage = program->model.stage;
    bool is_other_stage = program->validator < 8 ? stage != STAGE_PIXEL && stage != STAGE_COMPUTE
                                                 : stage_has(stage, MAKES_VERTICES);
    return flags | flag_if(uavs > FEW_UAVS, MANY_UAVS) |
           flag_if(uavs && is_other_stage, UAVS_AT_EVERY_STAGE) |
           flag_if(uavs && program->model.minor >= 7, NO_ALIASING);
}

uint64_t shader_flags(struct pass *p, const struct program *program)
{
    uint64_t asked = program->entries.at[0].flags & (NO_MATH_REFACTORING | EARLY_DEPTH_STENCIL);
    uint64_t flags = asked | resource_flags(program) |
                     flag_if(has_semantic(program->entries.at[0].outputs, SV_LAYER, SV_VIEWPORT),
                             LAYER_FROM_ANY_STAGE);
    flags |= flag_if(has_semantic(program->entries.at[0].outputs, SV_STENCIL_REFERENCE,
                                  SV_STENCIL_REFERENCE),
                     STENCIL_REFERENCE) |
             flag_if(has_semantic(program->entries.at[0].inputs, SV_BARYCENTRICS, SV_BARYCENTRICS),
                     BARYCENTRICS);
    EACH_INSTRUCTION (instruction, p->module)
        flags |= instruction_flags(p, program, instruction);
    if (program->has_minimum_precision)
        return flags;
    bool is_native = flags >> LOW_PRECISION & 1 || has_native_16_bit_flag(p);
    EACH (record, program->records)
        is_native |= record->kind == KIND_STRUCTURED_BUFFER && record->bytes % 4 == 2;
    EACH (input, program->entries.at[0].inputs)
        is_native |= has_16_bits(&input->element);
    EACH (output, program->entries.at[0].outputs)
        is_native |= has_16_bits(&output->element);
    return flags | flag_if(is_native && program->model.minor >= 2, NATIVE_LOW_PRECISION);
}

static Value with_flags(struct pass *p, Value entry, uint64_t flags)
{
    Values fields = metadata_operands(p->arena, entry);
    if (fields.count != ENTRY_SIZE)
        return entry;
    Values old = metadata_operands(p->arena, fields.at[ENTRY_PROPERTIES]);
    Values tags = {0};
    if (flags) {
        PUSH(p->arena, tags, u32(p, TAG_FLAGS));
        PUSH(p->arena, tags, integer(p->i64, (int64_t)flags));
    }
    for (size_t i = 0; i < old.count; i++)
        if (metadata_number(old, i & ~1U) != TAG_FLAGS)
            PUSH(p->arena, tags, old.at[i]);
    fields.at[ENTRY_PROPERTIES] = tags_node(p, tags);
    return node_of(p, fields.at, fields.count);
}

void set_shader_flags(struct pass *p)
{
    struct program program;
    if (!read_program(p, &program))
        return;
    Values entries = named_metadata(p->arena, p->module, "dx.entryPoints");
    entries.at[0] = with_flags(p, entries.at[0], shader_flags(p, &program));
    ir_erase_named_metadata(p->module, "dx.entryPoints");
    EACH (entry, entries)
        LLVMAddNamedMetadataOperand(p->module, "dx.entryPoints", *entry);
}
