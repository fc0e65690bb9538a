#include "model/operations.h"

#include "support/text.h"

#include <spirv/unified1/GLSL.std.450.h>

/* The words of operations.def. */
#define DOES(effects_, convergence_, varies_, stages_)                                             \
    .effects = effects_, .convergence = CONVERGENCE_##convergence_, .varies = varies_,             \
    .stages = stages_
#define PURE DOES(NO_EFFECTS, NONE, false, ANY_STAGE)
#define PER_THREAD(stages) DOES(READS_CONSTANTS, NONE, true, stages)
#define PER_GROUP(stages) DOES(READS_CONSTANTS, NONE, false, stages)
#define WAVE DOES(WRITES_STATE, WAVE, true, ANY_STAGE)
#define QUAD DOES(WRITES_STATE, QUAD, true, WITH_QUADS)
#define DERIVATIVE DOES(READS_CONSTANTS, DERIVATIVES, false, WITH_DERIVATIVES)
#define BARRIER(stages) DOES(WRITES_STATE, BARRIER, false, stages)
#define USES(effects, use) DOES(effects, NONE, false, ANY_STAGE), .usage = USE_##use
#define SAMPLES(action_) USES(READS_CONSTANTS, READ), .action = action_
#define SAMPLES_BY_DERIVATIVES DERIVATIVE, .usage = USE_READ, .action = SAMPLE
#define FINDS_LEVEL(clamps)                                                                        \
    DERIVATIVE, .usage = USE_QUERY, .action = CALCULATE_LOD, .variant = clamps
#define MEASURES(sizes) USES(READS_CONSTANTS, QUERY), .action = QUERY_SIZE, .variant = sizes

#define ARGUMENT(position) {CALL_OPERAND, position}
#define CONSTANT(value) {CONSTANT_OPERAND, value}
#define LITERAL(value) {LITERAL_OPERAND, value}

#define NO_DXIL .dxil.kind = DXIL_NONE
#define DXIL(op) .dxil = {.kind = DXIL_PLAIN, .opcode = OP_##op}
#define DXIL_WITH(op, ...) .dxil = {DXIL_PLAIN, OP_##op, {{__VA_ARGS__}}}
#define DXIL_BY(family, op) .dxil = {.kind = DXIL_##family, .opcode = OP_##op}
#define DXIL_OWN(family) .dxil.kind = DXIL_##family

#define NO_SPIRV .spirv.kind = SPIRV_NONE
#define SPIRV(family, number_, native_, ...)                                                       \
    .spirv = {.kind = SPIRV_##family, .number = number_, .native = native_, __VA_ARGS__}
#define NEEDS(name) .capability = SpvCapability##name
#define OPERANDS(...) .operands = {{__VA_ARGS__}}
#define CORE(op, native) SPIRV(CORE, SpvOp##op, native, )
#define CORE_WITH(op, native, ...) SPIRV(CORE, SpvOp##op, native, __VA_ARGS__)
#define GLSL(op, native) SPIRV(GLSL, GLSLstd450##op, native, )
#define COMBINING(family, number) SPIRV(family, number, OF_FLOATS, .combines_lanes = true)
#define GEOMETRY(op) COMBINING(GLSL, GLSLstd450##op)
#define BUILT_IN(name, capability) SPIRV(BUILT_IN, SpvBuiltIn##name, OF_ALL, NEEDS(capability))
#define SPIRV_BY(family, op) SPIRV(family, SpvOp##op, OF_ALL, )

#define INTERPOLATES(place)                                                                        \
    SPIRV(INTERPOLATION, GLSLstd450InterpolateAt##place, OF_F32, NEEDS(InterpolationFunction))
#define SUBGROUP CONSTANT(SpvScopeSubgroup)
#define ACROSS_WAVE(op, capability, ...)                                                           \
    CORE_WITH(GroupNonUniform##op, OF_I1 | OF_NUMBERS, NEEDS(GroupNonUniform##capability),         \
              OPERANDS(SUBGROUP, __VA_ARGS__))
#define REDUCTION(op, float_op, kind)                                                              \
    CORE_WITH(GroupNonUniform##op, OF_NUMBERS, .float_opcode = SpvOpGroupNonUniform##float_op,     \
              NEEDS(GroupNonUniformArithmetic),                                                    \
              OPERANDS(SUBGROUP, LITERAL(SpvGroupOperation##kind), ARGUMENT(0)))
#define BIT_COUNT(kind)                                                                            \
    SPIRV(WAVE_COUNT, SpvOpGroupNonUniformBallotBitCount, OF_ALL, NEEDS(GroupNonUniformBallot),    \
          OPERANDS(SUBGROUP, LITERAL(SpvGroupOperation##kind), ARGUMENT(0)))
#define FENCE_OPERANDS(scope, memory)                                                              \
    CONSTANT(SpvScope##scope), CONSTANT((memory) | SpvMemorySemanticsAcquireReleaseMask)
#define FENCE(...) SPIRV(BARRIER, SpvOpMemoryBarrier, OF_ALL, OPERANDS(FENCE_OPERANDS(__VA_ARGS__)))
#define SYNC(...)                                                                                  \
    SPIRV(BARRIER, SpvOpControlBarrier, OF_ALL,                                                    \
          OPERANDS(CONSTANT(SpvScopeWorkgroup), FENCE_OPERANDS(__VA_ARGS__)))
#define GROUP_MEMORY SpvMemorySemanticsWorkgroupMemoryMask
#define DEVICE_MEMORY (SpvMemorySemanticsUniformMemoryMask | SpvMemorySemanticsImageMemoryMask)

enum { ACROSS_X, ACROSS_Y, ACROSS_DIAGONAL }; /* The two targets agree on these. */

static const struct operation rows[] = {
#define OPERATION(name_, origin_, types_, overloads_, ...)                                         \
    {.name = name_, .origin = origin_, .types = TYPES types_, .overloads = overloads_, __VA_ARGS__},
#include "model/operations.def"
#undef OPERATION
};

/* Several passes look up every call. Few names are equally long, and `memchr` finds those fast. */
static const unsigned char name_lengths[] = {
#define OPERATION(name, ...) sizeof name - 1,
#include "model/operations.def"
#undef OPERATION
};

/* The first row of that name after `previous`, which may be null. */
static const struct operation *next_named(const struct operation *previous, const char *name)
{
    size_t length = strlen(name);
    for (size_t i = previous ? (size_t)(previous - rows) + 1 : 0; i < COUNT(rows); i++) {
        const unsigned char *found = memchr(name_lengths + i, (int)length, COUNT(rows) - i);
        if (!found)
            break;
        i = (size_t)(found - name_lengths);
        if (same_text(rows[i].name, name))
            return &rows[i];
    }
    return NULL;
}

const struct operation *operation_named(const char *name)
{
    return next_named(NULL, name);
}

static enum origin origin_of(Value call)
{
    if (is_known_call(call))
        return INTRINSIC;
    return LLVMIsAIntrinsicInst(call) ? RESERVED : EXTERNAL;
}

const struct operation *operation_of(Value call)
{
    if (!LLVMIsACallInst(call))
        return NULL;
    const char *name = operation_name(call);
    for (const struct operation *row = operation_named(name); row; row = next_named(row, name))
        if (row->origin == origin_of(call) && has_types(call, row->types, row->overloads))
            return row;
    return NULL;
}

const struct operation *reserved_operation_in(const char *spelling)
{
    const struct operation *longest = NULL;
    EACH_ROW (row, rows) {
        const char *rest = row->origin == RESERVED ? after_prefix(spelling, row->name) : NULL;
        if (rest && strchr(".$", *rest) && (!longest || strlen(row->name) > strlen(longest->name)))
            longest = row;
    }
    return longest;
}

bool is_reserved_call(Value call)
{
    const struct operation *operation = operation_of(call);
    return operation && operation->origin == RESERVED;
}

bool is_operation(Value call)
{
    return is_known_call(call) || is_reserved_call(call);
}

static enum convergence convergence_of(Value call)
{
    const struct operation *operation = operation_of(call);
    return operation ? operation->convergence : CONVERGENCE_NONE;
}

bool is_wave_operation(Value call)
{
    enum convergence convergence = convergence_of(call);
    return convergence == CONVERGENCE_WAVE || convergence == CONVERGENCE_QUAD;
}

bool is_quad_operation(Value call)
{
    return convergence_of(call) == CONVERGENCE_QUAD;
}

bool takes_derivatives(Value call)
{
    return convergence_of(call) == CONVERGENCE_DERIVATIVES;
}

struct form_operands form_operands(const struct form_operands *listed, Value call)
{
    struct form_operands all = *listed;
    for (unsigned i = 0; !listed->at[0].kind && i < MIN(operand_count(call), MAX_FORM_OPERANDS);
         i++)
        all.at[i] = (struct form_operand){CALL_OPERAND, i};
    return all;
}

bool has_spirv_form(const struct operation *operation, Value call)
{
    Type overload = overload_in(operation->types, call);
    return operation->spirv.kind && (!overload || is_among(overload, operation->spirv.native));
}

struct product_shape product_shape(Value call)
{
    Type left = LLVMTypeOf(operand(call, 0));
    Type right = LLVMTypeOf(operand(call, 1));
    unsigned inner = is_constant_int(operand(call, 2)) ? constant_u32(operand(call, 2)) : 0;
    if (!inner || lane_count(left) % inner || lane_count(right) % inner ||
        scalar_of(left) != scalar_of(right))
        return (struct product_shape){0};
    struct product_shape shape = {lane_count(left) / inner, inner, lane_count(right) / inner};
    return LLVMTypeOf(call) == sequence_of(scalar_of(left), shape.rows * shape.columns)
               ? shape
               : (struct product_shape){0};
}
