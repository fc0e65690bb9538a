#include "common/optimizer/pin_inputs.h"

#include "common/base/address.h"
#include "common/optimizer/guards.h"

/* An integer that a loop carries may count its trips, so inside it the unroller must see that. */
static bool may_count(struct pass *p, struct pinner *pinner, Value value, Block place)
{
    if (!LLVMIsAPHINode(value) || !integer_width(LLVMTypeOf(value)))
        return false;
    if (map_add(p->arena, &pinner->described, function_of(value))) {
        BlockInfos blocks = describe_blocks(p->arena, function_of(value));
        EACH (info, blocks)
            map_put(p->arena, &pinner->info_of, info->block, info);
    }
    return map_get(&pinner->info_of, place) &&
           is_in_loop(&pinner->info_of, place, LLVMGetInstructionParent(value));
}

static void pin_operand(struct pass *p, struct pinner *pinner, Value user, unsigned position)
{
    Value input = operand(user, position);
    build_after(p, input);
    if (!map_get(&pinner->pins, input))
        map_put(p->arena, &pinner->pins, input, pinned(p, input));
    LLVMSetOperand(user, position, map_get(&pinner->pins, input));
}

/* No guard takes a struct, so a member is taken where its struct is made, and pinned there. */
static void extract_early(struct pass *p, Value member)
{
    Value whole = LLVMIsAExtractValueInst(member) ? LLVMIsAInstruction(operand(member, 0)) : NULL;
    if (!whole || LLVMIsATerminatorInst(whole))
        return;
    extract_early(p, whole);
    if (LLVMGetInstructionParent(whole) == LLVMGetInstructionParent(member))
        return;
    build_after(p, whole);
    LLVMInstructionRemoveFromParent(member);
    LLVMInsertIntoBuilder(p->builder, member);
}

static void follow(struct pass *p, struct pinner *pinner, Value value)
{
    Value source = LLVMIsALoadInst(value) ? root_of(operand(value, 0)) : value;
    bool has_inputs = LLVMIsAInstruction(source) && !accessed_pointer(source) &&
                      !after_prefix(shader_intrinsic(source), "resource.");
    if ((has_inputs || is_variable(source)) && map_add(p->arena, &pinner->seen, source))
        PUSH(p->arena, pinner->work, source);
}

/* An optimizer may answer a load with the value that was stored, and then move that. */
static void pin_stores(struct pass *p, struct pinner *pinner, Value variable)
{
    Values users = final_users(p->arena, variable);
    EACH (user, users) {
        if (copies_memory(*user) && root_of(operand(*user, 0)) == variable)
            follow(p, pinner, root_of(operand(*user, 1)));
        Value stored = LLVMIsAStoreInst(*user) ? LLVMIsAInstruction(operand(*user, 0)) : NULL;
        if (!stored || LLVMIsATerminatorInst(stored) || !scalar_bits(LLVMTypeOf(stored)))
            continue;
        follow(p, pinner, stored);
        pin_operand(p, pinner, *user, 0);
    }
}

static void pin_operands(struct pass *p, struct pinner *pinner, Value user)
{
    for (unsigned i = 0; i < operand_count(user); i++) {
        Value input = LLVMIsAInstruction(operand(user, i));
        bool is_number = input && scalar_bits(LLVMTypeOf(input));
        Block place =
            LLVMIsAPHINode(user) ? LLVMGetIncomingBlock(user, i) : LLVMGetInstructionParent(user);
        if (!input || LLVMIsATerminatorInst(input) ||
            (!is_number && !LLVMIsAExtractValueInst(user)) || may_count(p, pinner, user, place))
            continue;
        extract_early(p, input);
        follow(p, pinner, input);
        if (is_number && LLVMGetInstructionParent(input) != place &&
            !may_count(p, pinner, input, place))
            pin_operand(p, pinner, user, i);
    }
}

void pin_inputs(struct pass *p, struct pinner *pinner, Value call)
{
    pin_operands(p, pinner, call);
    while (pinner->work.count) {
        Value next = pinner->work.at[--pinner->work.count];
        (is_variable(next) ? pin_stores : pin_operands)(p, pinner, next);
    }
}
