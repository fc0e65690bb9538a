#include "common/optimizer/dead_lanes.h"

#include "common/base/lanes.h"
#include "model/operations.h"

enum { MAX_LANES = 32 };
#define ALL_LANES UINT32_MAX

struct demands {
    struct arena *arena;
    struct map lanes; /* Of each instruction, a bit for each that is read. */
    Values work;
};

static size_t demanded(const struct demands *d, Value value)
{
    size_t lanes;
    return map_get_number(&d->lanes, value, &lanes) ? lanes : 0;
}

static void demand(struct demands *d, Value value, size_t lanes)
{
    if (!LLVMIsAInstruction(value) || !(lanes & ~demanded(d, value)))
        return;
    map_put_number(d->arena, &d->lanes, value, lanes | demanded(d, value));
    PUSH(d->arena, d->work, value);
}

static bool calls_lane_by_lane(const struct operation *row)
{
    static const char *const names[] = {
        "llvm.fabs",  "llvm.minnum", "llvm.maxnum", "llvm.fma", "llvm.fmuladd", "llvm.sqrt",
        "llvm.floor", "llvm.exp2",   "llvm.log2",   "saturate", "rsqrt",        "frac",
        "pow",        "nclamp",      "lerp",        "step",     "smoothstep"};
    EACH_ROW (name, names)
        if (row && same_text(row->name, *name))
            return true;
    return false;
}

/* A division is not, since a zero in any lane of a divisor is undefined. */
static bool goes_lane_by_lane(Value value)
{
    LLVMOpcode opcode = opcode_of(value);
    if (opcode == LLVMUDiv || opcode == LLVMSDiv || opcode == LLVMURem || opcode == LLVMSRem)
        return false;
    return LLVMIsABinaryOperator(value) || LLVMIsACmpInst(value) || LLVMIsACastInst(value) ||
           opcode == LLVMFNeg || opcode == LLVMFreeze || opcode == LLVMPHI ||
           opcode == LLVMSelect || calls_lane_by_lane(operation_of(value));
}

static bool fits_mask(Value value)
{
    for (unsigned i = 0; i < operand_count(value); i++)
        if (lane_count(LLVMTypeOf(operand(value, i))) > MAX_LANES)
            return false;
    return lane_count(LLVMTypeOf(value)) <= MAX_LANES;
}

static void demand_moved(struct demands *d, Value move, size_t lanes)
{
    unsigned width = lane_count(LLVMTypeOf(operand(move, 0)));
    if (opcode_of(move) == LLVMShuffleVector) {
        for (unsigned i = 0; i < LLVMGetNumMaskElements(move); i++) {
            int from = LLVMGetMaskValue(move, i);
            if (lanes >> i & 1 && from >= 0)
                demand(d, operand(move, (unsigned)from / width),
                       (size_t)1 << (unsigned)from % width);
        }
        return;
    }
    size_t own = (size_t)1 << constant_u32(operand(move, operand_count(move) - 1)) % width;
    bool inserts = opcode_of(move) == LLVMInsertElement;
    demand(d, operand(move, 0), inserts ? lanes & ~own & (((size_t)1 << width) - 1) : own);
    if (inserts && lanes & own)
        demand(d, operand(move, 1), ALL_LANES);
}

static void visit(struct demands *d, Value value)
{
    size_t lanes = demanded(d, value);
    if (moves_lanes(value) && fits_mask(value)) {
        demand_moved(d, value, lanes);
        return;
    }
    Type type = LLVMTypeOf(value);
    bool is_lane_wise = is_vector(type) && goes_lane_by_lane(value) && fits_mask(value);
    for (unsigned i = 0; i < operand_count(value); i++) {
        bool is_alike = lane_count(LLVMTypeOf(operand(value, i))) == lane_count(type);
        demand(d, operand(value, i), is_lane_wise && is_alike ? lanes : ALL_LANES);
    }
}

static bool only_computes(Value value)
{
    const struct operation *row = operation_of(value);
    if (row)
        return row->effects != WRITES_STATE && row->convergence != CONVERGENCE_WAVE;
    return goes_lane_by_lane(value) || moves_lanes(value) || LLVMIsAExtractValueInst(value) ||
           (LLVMIsALoadInst(value) && !LLVMGetVolatile(value) && !LLVMGetOrdering(value));
}

void zero_dead_lanes(struct pass *p, Value function)
{
    struct demands d = {.arena = p->arena};
    EACH_IN_FUNCTION (instruction, function)
        if (!only_computes(instruction))
            demand(&d, instruction, ALL_LANES);
    while (d.work.count)
        visit(&d, d.work.at[--d.work.count]);
    EACH_IN_FUNCTION (instruction, function) {
        Type type = LLVMTypeOf(instruction);
        if (!demanded(&d, instruction) &&
            (scalar_bits(type) || LLVMGetTypeKind(type) == LLVMStructTypeKind))
            replace_instruction(instruction,
                                scalar_bits(type) ? LLVMConstNull(type) : LLVMGetPoison(type));
    }
}
