/* Splits calls of intrinsics on vectors that the target lacks, where LLVM's scalarizer cannot. */
#include "common/arithmetic/expand_intrinsics.h"
#include "common/arithmetic/split_vectors.h"
#include "common/base/lanes.h"
#include "common/memory/split_aggregates.h"
#include "model/operations.h"

bool is_legal_vector(struct pass *p, Type type)
{
    return !targets_dxil(p) && lane_count(type) >= 2 && lane_count(type) <= 4;
}

static Type first_result(Type type)
{
    return is_kind(type, LLVMStructTypeKind) && member_count(type) ? member_type(type, 0) : type;
}

static Value call_for_lane(struct pass *p, Value call, unsigned index)
{
    Type type = LLVMTypeOf(call);
    Types members = {0};
    Values arguments = operands_of(p->arena, call);
    EACH (argument, arguments)
        *argument = lane(p, *argument, index);
    for (unsigned i = 0; is_aggregate(type) && i < member_count(type); i++)
        PUSH(p->arena, members, scalar_of(member_type(type, i)));
    type = members.count
               ? LLVMStructTypeInContext(p->context, members.at, (unsigned)members.count, false)
               : scalar_of(type);
    Value part = call_like(p, call, type, arguments.at, arguments.count);
    Value folded = fold_call(p, part);
    if (folded)
        erase_instruction(part);
    return folded ? folded : part;
}

static Value split_lanes(struct pass *p, Value call)
{
    Type type = LLVMTypeOf(call);
    unsigned count = lane_count(first_result(type));
    Value *calls = NEW(p->arena, Value, count);
    for (unsigned i = 0; i < count; i++)
        calls[i] = call_for_lane(p, call, i);
    if (!is_aggregate(type))
        return from_lanes(p, type, calls);
    Values members = {0};
    Value *lanes = NEW(p->arena, Value, count);
    for (unsigned m = 0; m < member_count(type); m++) {
        for (unsigned i = 0; i < count; i++)
            lanes[i] = member(p, calls[i], m);
        PUSH(p->arena, members, from_lanes(p, member_type(type, m), lanes));
    }
    return from_members(p, type, members.at, members.count);
}

static bool needs_splitting(struct pass *p, Value call)
{
    Type result = first_result(LLVMTypeOf(call));
    if (!is_vector(result) || is_legal_vector(p, result) || !operand_count(call) ||
        after_prefix(shader_intrinsic(call), "resource.") || takes_any_lanes(call))
        return false;
    Type input = LLVMTypeOf(operand(call, 0));
    return is_vector(input) && lane_count(input) == lane_count(result);
}

static Value split_call(struct pass *p, Value call)
{
    bool is_split =
        needs_splitting(p, call) && is_operation(call) && p->plugin->target->is_native(p, call);
    return is_split ? split_lanes(p, call) : NULL;
}

void split_calls(struct pass *p)
{
    if (rewrite_calls(p, "", split_call))
        fold_extracted_members(p);
}
