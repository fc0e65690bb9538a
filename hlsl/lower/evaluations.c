/* EvaluateAttribute* and GetAttributeAtVertex.
 *
 * The passes follow the first operand back to the input that it was read from, which takes constant
 * indices. So where one is variable, each input that it may choose is evaluated. */
#include "hlsl/lower/intrinsics.h"

/* Whether its first operand leads on towards the variable that was read. */
static bool is_step(Value value)
{
    return LLVMIsALoadInst(value) || LLVMIsAGetElementPtrInst(value) ||
           LLVMIsAShuffleVectorInst(value) || LLVMIsAExtractElementInst(value);
}

/* How many things its last operand chooses among, if that is variable; else 0. */
static uint64_t choices_at(Value step)
{
    if (LLVMIsAConstant(operand(step, operand_count(step) - 1)))
        return 0;
    if (LLVMIsAExtractElementInst(step))
        return lane_count(LLVMTypeOf(operand(step, 0)));
    Type array = LLVMIsAGetElementPtrInst(step) ? LLVMGetGEPSourceElementType(step) : NULL;
    return array && is_array(array) && operand_count(step) == 3 ? LLVMGetArrayLength2(array) : 0;
}

static Value with_choice(struct pass *p, Value value, Value step, uint32_t choice)
{
    Value inner = value == step ? NULL : with_choice(p, operand(value, 0), step, choice);
    Value copy = copy_instruction(p, value);
    LLVMSetOperand(copy, inner ? 0 : operand_count(copy) - 1, inner ? inner : u32(p, choice));
    return copy;
}

/* A variable index that is left would keep the variable in memory. */
static void erase_unused_steps(Value value)
{
    while (is_step(value) && !LLVMGetFirstUse(value)) {
        Value inner = operand(value, 0);
        LLVMInstructionEraseFromParent(value);
        value = inner;
    }
}

static Value evaluate_lanes(struct site *s, Value input)
{
    Value lanes[MAX_LANES];
    for (unsigned i = 0; i < lane_count(s->type); i++) {
        s->a[0] = lane(s->p, input, i);
        lanes[i] = operate_with(s->l, s->word, scalar_of(s->type), s->a, s->count);
    }
    return from_lanes(s->p, s->type, lanes);
}

static Value evaluate_choices(struct site *s, Value input)
{
    Value step = input;
    while (is_step(step) && !choices_at(step))
        step = operand(step, 0);
    if (!is_step(step) || !spend(s->l, MAX_LANES * choices_at(step)))
        return evaluate_lanes(s, input);
    Values all = {0};
    for (uint32_t i = 0; i < choices_at(step); i++) {
        Value chosen = with_choice(s->p, input, step, i);
        Value evaluated = evaluate_choices(s, chosen);
        PUSH(s->l->arena, all, evaluated);
        erase_unused_steps(chosen);
    }
    return pick(s->p, operand(step, operand_count(step) - 1), all.at, all.count);
}

/* The input is read again, so that is only for one that is read right here. */
static bool is_read_here(Expr call)
{
    Expr input = call->operands.at[0];
    if (call->operands.count > 1 && call->operands.at[1]->has_effects)
        return false;
    while (input->kind == E_LANES || input->kind == E_INDEX || input->kind == E_MEMBER)
        input = input->operands.at[0];
    return input->kind == E_VARIABLE &&
           (is_composite(input->type) || input->variable->storage == IN_PARAMETER);
}

Value lower_evaluate_input(struct site *s)
{
    Value input = s->a[0];
    if (!is_read_here(s->call))
        return evaluate_lanes(s, input);
    Value result = evaluate_choices(s, input);
    erase_unused_steps(input);
    return result;
}
