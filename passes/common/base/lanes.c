#include "common/base/lanes.h"

bool moves_lanes(Value value)
{
    LLVMOpcode opcode = opcode_of(value);
    if (opcode == LLVMInsertElement || opcode == LLVMExtractElement)
        return LLVMIsAInstruction(value) &&
               is_constant_int(operand(value, operand_count(value) - 1));
    return LLVMIsAShuffleVectorInst(value);
}

bool takes_any_lanes(Value value)
{
    return moves_lanes(value) || is_shader_call(value, "matrix.multiply");
}

static struct lane_source step_back(struct lane_source lane)
{
    Value mover = lane.value;
    Value first = operand(mover, 0);
    if (LLVMIsAExtractElementInst(mover))
        return (struct lane_source){first, constant_u32(operand(mover, 1))};
    if (LLVMIsAInsertElementInst(mover))
        return constant_u32(operand(mover, 2)) == lane.index
                   ? (struct lane_source){operand(mover, 1), 0}
                   : (struct lane_source){first, lane.index};
    unsigned chosen = (unsigned)LLVMGetMaskValue(mover, lane.index);
    unsigned count = lane_count(LLVMTypeOf(first));
    return chosen < count ? (struct lane_source){first, chosen}
                          : (struct lane_source){operand(mover, 1), chosen - count};
}

struct lane_source source_of_lane(Value value, unsigned index)
{
    struct lane_source lane = {value, index};
    while (lane.index < lane_count(LLVMTypeOf(lane.value)) && moves_lanes(lane.value))
        lane = step_back(lane);
    Type type = LLVMTypeOf(lane.value);
    if (lane.index >= lane_count(type))
        return (struct lane_source){LLVMGetUndef(scalar_of(type)), 0};
    Value part = is_vector(type) && LLVMIsAConstant(lane.value)
                     ? LLVMGetAggregateElement(lane.value, lane.index)
                     : NULL;
    return part ? (struct lane_source){part, 0} : lane;
}

static struct lane_source *noted_source(struct arena *arena, struct map *known,
                                        struct lane_source lane)
{
    struct lane_source *all = map_get(known, lane.value);
    if (!all) {
        all = NEW(arena, struct lane_source, lane_count(LLVMTypeOf(lane.value)));
        map_put(arena, known, lane.value, all);
    }
    return all + lane.index;
}

struct lane_source known_source_of_lane(struct arena *arena, struct map *known, Value value,
                                        unsigned index)
{
    struct lane_source lane = {value, index};
    VEC(struct lane_source *) passed = {0};
    while (lane.index < lane_count(LLVMTypeOf(lane.value)) && moves_lanes(lane.value)) {
        struct lane_source *noted = noted_source(arena, known, lane);
        PUSH(arena, passed, noted);
        lane = noted->value ? *noted : step_back(lane);
    }
    lane = source_of_lane(lane.value, lane.index);
    EACH (noted, passed)
        **noted = lane;
    return lane;
}

Value traced_lane(struct pass *p, Value value, unsigned index)
{
    struct lane_source source = source_of_lane(value, index);
    return lane(p, source.value, source.index);
}
