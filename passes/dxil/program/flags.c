/* Works out the shader flags. On final code the result is exactly the validator's. On earlier code
 * it is what that code will need. */
#include "dxil/program/flags.h"

#include "dxil/program/dx_ops.h"
#include "model/heaps.h"
#include "model/source.h"
#include "model/texture_call.h"

static uint64_t type_flags(struct pass *p, const struct program *program, Type type)
{
    Type scalar = scalar_of(type);
    bool is_narrow = scalar == p->f16 || scalar == p->i16;
    /* The validator overlooks the vectors that a library's functions pass. */
    if (is_vector(type) && program->is_final)
        return flag_if(is_narrow && !program->has_minimum_precision, NATIVE_LOW_PRECISION);
    return flag_if(scalar == p->f64, DOUBLES) | flag_if(scalar == p->i64, INT_64) |
           flag_if(is_narrow, LOW_PRECISION);
}

static uint64_t clamp_flags(const struct program *program, Value clamp)
{
    bool is_zero =
        clamp && LLVMIsAConstantFP(clamp) && LLVMConstRealGetDouble(clamp, &(LLVMBool){0}) == 0;
    return flag_if(clamp && !LLVMIsUndef(clamp) && !is_zero && program->validator >= 8,
                   TILED_RESOURCES);
}

static uint64_t sampling_flags(const struct program *program, const struct dx_op *op, Value call)
{
    enum { FIRST_OFFSET = 7 };
    bool is_newest =
        op->opcode == OP_SAMPLE_COMPARE_GRADIENT || op->opcode == OP_SAMPLE_COMPARE_BIAS;
    if (op->opcode >= OP_GATHER_RAW && op->opcode <= OP_TEXTURE_STORE_SAMPLE)
        return flag_if(true, ADVANCED_TEXTURES);
    if (!is_newest && (op->opcode < OP_SAMPLE || op->opcode > OP_SAMPLE_COMPARE_LEVEL_ZERO))
        return 0;
    uint64_t flags = flag_if(is_newest, COMPARED_GRADIENTS);
    if (op->opcode != OP_SAMPLE_LEVEL && op->opcode != OP_SAMPLE_COMPARE_LEVEL_ZERO)
        flags |= clamp_flags(program, operand(call, operand_count(call) - 1));
    for (unsigned i = FIRST_OFFSET; i < FIRST_OFFSET + 3; i++)
        flags |= flag_if(!LLVMIsAConstant(operand(call, i)), ADVANCED_TEXTURES);
    return flags;
}

static uint64_t opcode_flags(const struct program *program, const struct dx_op *op, Value call)
{
    static const enum flag needs[DX_OPCODE_LIMIT] = {[OP_MSAD] = MSAD,
                                                     [OP_CHECK_ACCESS] = TILED_RESOURCES,
                                                     [OP_INNER_COVERAGE] = INNER_COVERAGE,
                                                     [OP_ATTRIBUTE_AT_VERTEX] = BARYCENTRICS,
                                                     [OP_VIEW_ID] = VIEW_ID,
                                                     [OP_ALLOCATE_QUERY] = RAYTRACING_1_1,
                                                     [OP_GEOMETRY_INDEX] = RAYTRACING_1_1,
                                                     [OP_START_VERTEX] = DRAW_PARAMETERS,
                                                     [OP_START_INSTANCE] = DRAW_PARAMETERS};
    bool writes_feedback =
        op->opcode >= OP_WRITE_FEEDBACK && op->opcode <= OP_WRITE_FEEDBACK_GRADIENT;
    bool derives_in_mesh = op->traits & DERIVES &&
                           stage_has(entry_for(program, function_of(call))->stage, MAKES_MESHES);
    return flag_if(needs[op->opcode], needs[op->opcode]) |
           flag_if(writes_feedback && program->validator >= 9, SAMPLER_FEEDBACK) |
           flag_if(op->traits & WAVE, WAVE_OPERATIONS) | flag_if(derives_in_mesh, MESH_DERIVATIVES);
}

static bool has_module_flag(struct pass *p, const char *key)
{
    LLVMMetadataRef flag = LLVMGetModuleFlag(p->module, key, strlen(key));
    if (!flag)
        return false;
    Value node = LLVMMetadataAsValue(p->context, LLVMMDNodeInContext2(p->context, &flag, 1));
    return metadata_number(metadata_operands(p->arena, node), 0);
}

static uint64_t resource_flags(struct pass *p, const struct program *program,
                               enum resource_class class, enum resource_kind kind)
{
    bool is_uav = class == CLASS_UAV;
    return flag_if(kind == KIND_RAW_BUFFER || kind == KIND_STRUCTURED_BUFFER, RAW_BUFFERS) |
           flag_if(is_uav && is_multisampled(kind), WRITABLE_MSAA) |
           flag_if(is_uav && program->model.minor >= 7 && !has_module_flag(p, "dx.resmayalias"),
                   NO_ALIASING);
}

static uint64_t operation_flags(struct pass *p, const struct program *program,
                                const struct dx_op *op, Value call, bool has_i64)
{
    const struct record *made = record_of_handle(program, call);
    const struct record *used =
        op->types[1] == T_DX_HANDLE ? record_of_handle(program, operand(call, 1)) : NULL;
    /* In a library, the validator cannot follow a handle into an array. */
    bool is_lost = used && used->size != 1 && program->model.stage == STAGE_LIBRARY;
    bool is_typed_uav = used && used->class == CLASS_UAV && is_typed(used->kind) &&
                        !(is_lost && program->model.minor < 6);
    bool is_wide_atomic = has_i64 && op->traits & WIDE_FROM_6_6;
    return opcode_flags(program, op, call) | sampling_flags(program, op, call) |
           (made ? resource_flags(p, program, made->class, made->kind) : 0) |
           flag_if(is_typed_uav && *op->types == T_DX_LOADED && used->lanes > 1,
                   MORE_LOAD_FORMATS) |
           flag_if(is_typed_uav && is_wide_atomic, TYPED_ATOMIC_64) |
           flag_if(is_lost && is_wide_atomic, HEAP_ATOMIC_64);
}

static uint64_t binding_flags(struct pass *p, const struct program *program, Value binding)
{
    struct handle_type type;
    if (decode_handle_type(LLVMTypeOf(binding), &type))
        return 0;
    unsigned usage =
        type.class == CLASS_UAV && is_typed(type.kind) ? usage_of(p->arena, binding) : 0;
    return resource_flags(p, program, type.class, type.kind) |
           flag_if(usage & USE_READ && lane_count(type.contents) > 1, MORE_LOAD_FORMATS) |
           flag_if(usage & USE_ATOMIC_64, TYPED_ATOMIC_64);
}

static uint64_t texture_flags(const struct program *program, const struct texture_call *t)
{
    bool samples = t->operation->action == SAMPLE;
    bool compares_at_level = t->reference && t->level && !LLVMIsNull(t->level);
    return clamp_flags(program, t->clamp) |
           flag_if(samples && t->reference && (t->bias || t->ddx), COMPARED_GRADIENTS) |
           flag_if(samples && (compares_at_level || (t->offset && !LLVMIsAConstant(t->offset))),
                   ADVANCED_TEXTURES);
}

/* The operation that a call will become, where its row or its element tells; else null. */
static const struct dx_op *future_operation(struct pass *p, const struct operation *operation,
                                            Value call)
{
    if (!is_shader_call(call, "stage.load"))
        return dx_op_numbered(operation->dxil.opcode);
    const struct signature signature =
        signature_of(&(struct faults){.arena = p->arena}, function_of(call));
    const struct element *e = element_accessed(&signature, call);
    return e ? dx_op_numbered(reader_of(e)) : NULL;
}

static uint64_t intrinsic_flags(struct pass *p, const struct program *program, Value call)
{
    const struct operation *operation = operation_of(call);
    if (is_binding(call))
        return binding_flags(p, program, call);
    if (!operation)
        return 0;
    struct texture_call texture;
    const struct dx_op *op = future_operation(p, operation, call);
    return (op ? opcode_flags(program, op, call) : 0) |
           (read_texture_call(call, &texture) ? texture_flags(program, &texture) : 0) |
           flag_if(is_wave_operation(call), WAVE_OPERATIONS);
}

/* What lies in a heap has no record, and counts for fewer flags than a resource that has one. */
static uint64_t heap_flags(struct pass *p, const struct program *program, const struct dx_op *op,
                           Value call, bool has_i64)
{
    struct record record;
    if (!op)
        return flag_if(heap_indexed_by(call) == RESOURCE_HEAP, RESOURCE_HEAP_INDEXING) |
               flag_if(heap_indexed_by(call) == SAMPLER_HEAP, SAMPLER_HEAP_INDEXING);
    if (op->opcode == OP_HANDLE_FROM_HEAP)
        return flag_if(true, LLVMIsNull(operand(call, 2)) ? RESOURCE_HEAP_INDEXING
                                                          : SAMPLER_HEAP_INDEXING);
    if (read_heap_record(call, &record))
        return resource_flags(p, program, record.class, record.kind) &
               ~(flag_if(true, RAW_BUFFERS) | flag_if(program->validator < 8, WRITABLE_MSAA));
    if (op->types[1] != T_DX_HANDLE || !read_heap_record(operand(call, 1), &record))
        return 0;
    bool is_typed_uav = record.class == CLASS_UAV && is_typed(record.kind);
    bool is_wide_atomic = has_i64 && op->traits & WIDE_FROM_6_6;
    return flag_if(is_typed_uav && *op->types == T_DX_LOADED && record.lanes > 1,
                   MORE_LOAD_FORMATS) |
           flag_if(op->opcode == OP_TEXTURE_STORE_SAMPLE, WRITABLE_MSAA) |
           flag_if(is_typed_uav && is_wide_atomic, TYPED_ATOMIC_64) |
           flag_if(is_wide_atomic, HEAP_ATOMIC_64);
}

static bool is_overlooked(Value instruction)
{
    return LLVMIsAExtractElementInst(instruction) || LLVMIsAInsertElementInst(instruction) ||
           (LLVMIsACallInst(instruction) && !is_dx_op_call(instruction) &&
            !is_operation(instruction));
}

static uint64_t instruction_flags(struct pass *p, const struct program *program, Value instruction)
{
    LLVMOpcode opcode = opcode_of(instruction);
    uint64_t flags = type_flags(p, program, LLVMTypeOf(instruction));
    for (unsigned i = 0, count = operand_count(instruction); i < count; i++)
        flags |= type_flags(p, program, LLVMTypeOf(operand(instruction, i)));
    if (flags && program->is_final && is_overlooked(instruction))
        return flags & flag_if(true, NATIVE_LOW_PRECISION);
    const struct dx_op *op = dx_op_called(instruction);
    bool has_i64 = flags >> INT_64 & 1;
    bool is_extension = opcode == LLVMFDiv || (opcode >= LLVMFPToUI && opcode <= LLVMSIToFP) ||
                        (op ? op->opcode == OP_FMA : is_call_to(instruction, "llvm.fma"));
    bool is_shared_atomic =
        (opcode == LLVMAtomicRMW || opcode == LLVMAtomicCmpXchg) &&
        LLVMGetPointerAddressSpace(LLVMTypeOf(operand(instruction, 0))) == DX_GROUPSHARED_SPACE;
    flags |= flag_if(is_extension && flags >> DOUBLES & 1, DOUBLE_EXTENSIONS) |
             flag_if(is_shared_atomic && has_i64, GROUPSHARED_ATOMIC_64) |
             (opcode == LLVMCall ? heap_flags(p, program, op, instruction, has_i64) : 0);
    if (op)
        return flags | operation_flags(p, program, op, instruction, has_i64);
    return opcode == LLVMCall ? flags | intrinsic_flags(p, program, instruction) : flags;
}

/* The validator forgets COMPARED_GRADIENTS at each later sample that has no level, and then
 * refuses a shader that has the flag. */
static bool forgets_gradients(Value instruction)
{
    enum dx_opcode opcode = opcode_called(instruction);
    return opcode >= OP_SAMPLE && opcode <= OP_SAMPLE_COMPARE && opcode != OP_SAMPLE_LEVEL;
}

static uint64_t signature_flags(const struct entry_point *entry)
{
    const unsigned reads_layer = IN_STAGE(GEOMETRY) | IN_STAGE(HULL) | IN_STAGE(DOMAIN);
    const unsigned writes_layer = IN_STAGE(VERTEX) | IN_STAGE(HULL) | IN_STAGE(DOMAIN);
    const struct {
        enum side side;
        enum semantic first, last;
        unsigned stages;
        enum flag flag;
    } rules[] = {
        {INPUT_SIDE, SV_LAYER, SV_VIEWPORT, reads_layer, LAYER_FROM_ANY_STAGE},
        {OUTPUT_SIDE, SV_LAYER, SV_VIEWPORT, writes_layer, LAYER_FROM_ANY_STAGE},
        {OUTPUT_SIDE, SV_STENCIL_REFERENCE, SV_STENCIL_REFERENCE, ANY_STAGE, STENCIL_REFERENCE},
        {INPUT_SIDE, SV_BARYCENTRICS, SV_BARYCENTRICS, ANY_STAGE, BARYCENTRICS},
        {INPUT_SIDE, SV_SHADING_RATE, SV_SHADING_RATE, ANY_STAGE, SHADING_RATE},
        {OUTPUT_SIDE, SV_SHADING_RATE, SV_SHADING_RATE, ANY_STAGE, SHADING_RATE},
    };
    uint64_t flags = 0;
    EACH_ROW (rule, rules)
        flags |= flag_if(entry->stage < STAGE_COUNT && rule->stages >> entry->stage & 1 &&
                             has_semantic(entry->sides[rule->side], rule->first, rule->last),
                         rule->flag);
    return flags;
}

uint64_t function_flags(struct pass *p, const struct program *program, Value function)
{
    const struct entry_point *entry = entry_for(program, function);
    uint64_t flags = entry->function == function ? signature_flags(entry) : 0;
    EACH_IN_FUNCTION (instruction, function) {
        if (flags >> COMPARED_GRADIENTS & 1)
            flags &= ~flag_if(forgets_gradients(instruction), COMPARED_GRADIENTS);
        flags |= instruction_flags(p, program, instruction);
    }
    return flags;
}

/* Before validator 1.8, what any function binds counts for all. */
static uint64_t record_flags(struct pass *p, const struct program *program)
{
    enum { FEW_UAVS = 8 };
    uint64_t flags = 0;
    uint64_t uavs = 0;
    EACH (record, program->records) {
        if (record->class == CLASS_UAV)
            uavs += program->validator < 6 ? 1 : record->size;
        if (record->class == CLASS_UAV && program->validator < 8)
            flags |= resource_flags(p, program, record->class, record->kind) &
                     ~flag_if(true, RAW_BUFFERS);
        flags |= flag_if(record->is_rov, ROVS);
    }
    enum stage stage = program->model.stage;
    bool is_other_stage = program->validator < 8 ? stage != STAGE_PIXEL && stage != STAGE_COMPUTE
                                                 : stage_has(stage, MAKES_VERTICES);
    return flags | flag_if(uavs > FEW_UAVS, MANY_UAVS) |
           flag_if(uavs && is_other_stage, UAVS_AT_EVERY_STAGE);
}

static uint64_t entry_flags(const struct entry_point *entry)
{
    const uint64_t asked =
        NO_OPTIMIZATION | NO_MATH_REFACTORING | EARLY_DEPTH_STENCIL | ALL_RESOURCES_BOUND;
    return entry->flags & asked;
}

static bool has_exact_16_bits(struct pass *p, const struct program *program, uint64_t of_functions)
{
    bool is_native = of_functions >> LOW_PRECISION & 1 || has_module_flag(p, "dx.nativelowprec");
    EACH (record, program->records)
        is_native |= record->kind == KIND_STRUCTURED_BUFFER && record->bytes % 4 == 2;
    EACH (entry, program->entries)
        EACH_ROW (side, entry->sides)
            EACH (packed, *side)
                is_native |= has_16_bits(&packed->element);
    return is_native && !program->has_minimum_precision && program->model.minor >= 2;
}

uint64_t module_flags(struct pass *p, const struct program *program, uint64_t of_functions)
{
    return record_flags(p, program) | entry_flags(&program->entries.at[0]) |
           (has_module_flag(p, "dx.disable_optimizations") ? NO_OPTIMIZATION : 0) |
           (has_module_flag(p, "dx.allresourcesbound") ? ALL_RESOURCES_BOUND : 0) |
           flag_if(has_exact_16_bits(p, program, of_functions), NATIVE_LOW_PRECISION);
}

uint64_t shader_flags(struct pass *p, const struct program *program)
{
    uint64_t flags = 0;
    EACH_FUNCTION (function, p->module)
        flags |= function_flags(p, program, function);
    EACH (record, program->records)
        flags |=
            resource_flags(p, program, record->class, record->kind) & flag_if(true, RAW_BUFFERS);
    return flags | module_flags(p, program, flags);
}
