/* Intrinsics that only move lanes about, or number them. */
#include "common/arithmetic/expand_intrinsics.h"
#include "common/base/lanes.h"

typedef const struct expansion_site *Site;

/* The position, among the lanes of all operands in a row, that a lane of the result comes from. */
typedef unsigned lane_map(Site, unsigned index);

static unsigned lanes_in(Value value)
{
    return lane_count(LLVMTypeOf(value));
}

static Value shuffle(struct pass *p, Site s, Value second, lane_map *source)
{
    unsigned count = lane_count(s->type);
    Value *mask = NEW(p->arena, Value, count);
    for (unsigned i = 0; i < count; i++)
        mask[i] = u32(p, source(s, i));
    return LLVMBuildShuffleVector(p->builder, s->a,
                                  second ? second : LLVMGetPoison(LLVMTypeOf(s->a)),
                                  LLVMConstVector(mask, count), "");
}

static unsigned mirrored(Site s, unsigned index)
{
    return lanes_in(s->a) - 1 - index;
}

static Value reverse(struct pass *p, Site s)
{
    return shuffle(p, s, NULL, mirrored);
}

static unsigned transposed(Site s, unsigned index)
{
    unsigned columns = constant_u32(s->c);
    return index % columns * constant_u32(s->b) + index / columns;
}

static Value transpose(struct pass *p, Site s)
{
    return shuffle(p, s, NULL, transposed);
}

static unsigned extracted(Site s, unsigned index)
{
    return constant_u32(s->b) + index;
}

static Value extract(struct pass *p, Site s)
{
    return shuffle(p, s, NULL, extracted);
}

enum splice { LEFT, RIGHT, BY_SIGN };

static unsigned spliced(Site s, unsigned index)
{
    unsigned count = lanes_in(s->a);
    int32_t offset = (int32_t)constant_u32(s->c);
    if (s->variant == RIGHT)
        return count - offset + index;
    return (offset < 0 ? count : 0) + offset + index;
}

static Value splice(struct pass *p, Site s)
{
    return shuffle(p, s, s->b, spliced);
}

static Value insert(struct pass *p, Site s)
{
    Value result = s->a;
    for (unsigned i = 0; i < lanes_in(s->b); i++)
        result = LLVMBuildInsertElement(p->builder, result, traced_lane(p, s->b, i),
                                        u32(p, constant_u32(s->c) + i), "");
    return result;
}

static Value interleave(struct pass *p, Site s)
{
    unsigned ways = operand_count(s->call);
    Value *lanes = NEW(p->arena, Value, lane_count(s->type));
    for (unsigned i = 0; i < lane_count(s->type); i++)
        lanes[i] = traced_lane(p, operand(s->call, i % ways), i / ways);
    return from_lanes(p, s->type, lanes);
}

static Value deinterleave(struct pass *p, Site s)
{
    unsigned ways = (unsigned)member_count(s->type);
    Type type = member_type(s->type, 0);
    Value *members = NEW(p->arena, Value, ways);
    Value *lanes = NEW(p->arena, Value, lane_count(type));
    for (unsigned way = 0; way < ways; way++) {
        for (unsigned i = 0; i < lane_count(type); i++)
            lanes[i] = traced_lane(p, s->a, i * ways + way);
        members[way] = from_lanes(p, type, lanes);
    }
    return from_members(p, s->type, members, ways);
}

static Value lane_numbers(struct pass *p, Type type)
{
    Value *lanes = NEW(p->arena, Value, lane_count(type));
    for (unsigned i = 0; i < lane_count(type); i++)
        lanes[i] = integer(scalar_of(type), i);
    return from_lanes(p, type, lanes);
}

static Value number_lanes(struct pass *p, Site s)
{
    return lane_numbers(p, s->type);
}

static Value mask_active_lanes(struct pass *p, Site s)
{
    Type type = with_lanes_of(s->type, LLVMTypeOf(s->a));
    Value left = splat(p, type, apply(p, "llvm.usub.sat", LIST(s->b, s->a)));
    return compare(p, LLVMIntULT, lane_numbers(p, type), left);
}

static Value find_first_lane(struct pass *p, Site s)
{
    Value found = integer(s->type, lanes_in(s->a));
    for (unsigned i = lanes_in(s->a); i--;)
        found =
            choose(p, compare_to(p, LLVMIntNE, lane(p, s->a, i), 0), integer(s->type, i), found);
    return found;
}

#define WAYS(n)                                                                                    \
    {"llvm.vector.interleave" #n, interleave, 0}, {"llvm.vector.deinterleave" #n, deinterleave, 0}

static const struct expansion expansions[] = {
    {"llvm.vector.reverse", reverse, 0},
    {"llvm.matrix.transpose", transpose, 0},
    {"llvm.vector.extract", extract, 0},
    {"llvm.vector.insert", insert, 0},
    {"llvm.vector.splice", splice, BY_SIGN},
    {"llvm.vector.splice.left", splice, LEFT},
    {"llvm.vector.splice.right", splice, RIGHT},
    {"llvm.stepvector", number_lanes, 0},
    {"llvm.get.active.lane.mask", mask_active_lanes, 0},
    {"llvm.experimental.cttz.elts", find_first_lane, 0},
    WAYS(2),
    WAYS(3),
    WAYS(4),
    WAYS(5),
    WAYS(6),
    WAYS(7),
    WAYS(8),
};

const struct expansion *move_expansion(struct pass *p, Value call)
{
    return ROW_FOR(p, expansions, call);
}
