/* The part of `dxil-op-lower` that hands an operation's result to the users of the intrinsic's. */
#include "dxil/op_lower.h"

static bool has_same_members(Type a, Type b)
{
    bool same = is_aggregate(a) && is_aggregate(b) && member_count(a) == member_count(b);
    for (unsigned i = 0; same && i < member_count(a); i++)
        same = member_type(a, i) == member_type(b, i);
    return same;
}

Value as_result(struct pass *p, Value result, Type wanted)
{
    Type type = LLVMTypeOf(result);
    if (!is_aggregate(type))
        return type == wanted ? result : resize(p, result, wanted);
    if (has_same_members(type, wanted))
        return result;
    Value members[4];
    for (unsigned i = 0; i < member_count(type); i++)
        members[i] = member(p, result, i);
    if (is_vector(wanted))
        return from_lanes(p, wanted, members);
    for (unsigned i = 0; i < member_count(type); i++)
        members[i] = as_result(p, members[i], member_type(wanted, i));
    return from_members(p, wanted, members, member_count(type));
}

/* Gives the intrinsic's own struct only to the users that need it whole. */
static Value unname_struct(struct pass *p, Value old, Value named)
{
    EACH_USE (use, old)
        if (LLVMIsAExtractValueInst(LLVMGetUser(use)))
            LLVMSetOperand(LLVMGetUser(use), 0, named);
    Values members = {0};
    for (unsigned i = 0; i < member_count(LLVMTypeOf(named)); i++) {
        Value part = member(p, named, i);
        PUSH(p->arena, members, part);
    }
    return from_members(p, LLVMTypeOf(old), members.at, members.count);
}

/* DXIL has no vectors to index, so the lanes of a load go into an array. */
static Value lanes_in_memory(struct pass *p, Value vector)
{
    Type array = LLVMArrayType2(scalar_of(LLVMTypeOf(vector)), lane_count(LLVMTypeOf(vector)));
    Value first = lane(p, vector, 0);
    Value function = function_of(first);
    build_before(p, first);
    Value variable = LLVMGetInstructionParent(first) == LLVMGetEntryBasicBlock(function)
                         ? LLVMBuildAlloca(p->builder, array, "")
                         : new_variable(p, function, array);
    for (unsigned i = 0; i < lane_count(LLVMTypeOf(vector)); i++) {
        Value part = lane(p, vector, i);
        build_after(p, part);
        Value pointer = element_pointer(p, array, variable, u32(p, i));
        store(p, part, pointer);
    }
    return variable;
}

static Value varying_lane(struct pass *p, Value *variable, Value vector, Value extraction)
{
    if (!*variable)
        *variable = lanes_in_memory(p, vector);
    build_before(p, extraction);
    Value pointer =
        element_pointer(p, LLVMGetAllocatedType(*variable), *variable, operand(extraction, 1));
    return load(p, LLVMTypeOf(extraction), pointer);
}

static bool is_part_of_result(Value value)
{
    return LLVMIsAExtractValueInst(value) && is_dx_op_call(operand(value, 0));
}

/* A count of bits has 32 in DXIL, which is often what it is converted to. */
static bool restores_count(Value user, Value count)
{
    bool resizes = LLVMIsAZExtInst(user) || LLVMIsASExtInst(user) || LLVMIsATruncInst(user);
    return resizes && LLVMIsACastInst(count) && opcode_called(operand(count, 0)) == OP_COUNT_BITS &&
           LLVMTypeOf(user) == LLVMTypeOf(operand(count, 0));
}

/* What a user that takes `whole` apart would get; else null. */
static Value part_for(struct pass *p, Value user, Value whole, Value *variable)
{
    if (restores_count(user, whole))
        return operand(whole, 0);
    if (LLVMIsAInsertValueInst(whole) && LLVMIsAExtractValueInst(user) &&
        LLVMGetNumIndices(user) == 1)
        return member(p, whole, LLVMGetIndices(user)[0]);
    if (!LLVMIsAInsertElementInst(whole) || !LLVMIsAExtractElementInst(user))
        return NULL;
    if (is_constant_int(operand(user, 1)))
        return lane(p, whole, constant_u32(operand(user, 1)));
    return is_part_of_result(operand(whole, 1)) ? varying_lane(p, variable, whole, user) : NULL;
}

static void replace_and_fold(struct pass *p, Value old, Value replacement)
{
    Value variable = NULL;
    EACH_USE (use, old) {
        Value user = LLVMGetUser(use);
        build_before(p, user);
        Value part = part_for(p, user, replacement, &variable);
        if (part)
            replace_and_fold(p, user, part);
    }
    replace_instruction(old, replacement);
}

static bool is_scaffolding(Value value)
{
    return LLVMIsAInsertValueInst(value) || LLVMIsAInsertElementInst(value) ||
           is_part_of_result(value) || (LLVMIsACastInst(value) && is_dx_op_call(operand(value, 0)));
}

static void erase_scaffolding(struct pass *p, Values work)
{
    struct map erased = {0};
    while (work.count) {
        Value value = work.at[--work.count];
        if (map_get(&erased, value) || !is_scaffolding(value) || LLVMGetFirstUse(value))
            continue;
        for (unsigned i = 0; i < operand_count(value); i++)
            PUSH(p->arena, work, operand(value, i));
        map_add(p->arena, &erased, value);
        LLVMInstructionEraseFromParent(value);
    }
}

void replace_lowered(struct pass *p, Value old, Value replacement)
{
    Values leftovers = operands_of(p->arena, old);
    if (!replacement || is_void(LLVMTypeOf(old))) {
        erase_instruction(old);
    } else {
        if (LLVMTypeOf(replacement) != LLVMTypeOf(old))
            replacement = unname_struct(p, old, replacement);
        replace_and_fold(p, old, replacement);
        PUSH(p->arena, leftovers, replacement);
    }
    erase_scaffolding(p, leftovers);
}
