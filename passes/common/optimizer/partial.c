#include "common/optimizer/partial.h"

#include "common/base/ranges.h"
#include "common/optimizer/guards.h"

static bool is_division(Value value)
{
    LLVMOpcode opcode = opcode_of(value);
    return opcode == LLVMUDiv || opcode == LLVMSDiv || opcode == LLVMURem || opcode == LLVMSRem;
}

static bool is_conversion(Value value)
{
    return opcode_of(value) == LLVMFPToSI || opcode_of(value) == LLVMFPToUI;
}

static bool is_lane_access(Value value)
{
    return opcode_of(value) == LLVMExtractElement || opcode_of(value) == LLVMInsertElement;
}

static bool is_partial(Value value)
{
    return is_division(value) || is_conversion(value) || is_lane_access(value);
}

static bool is_shift(Value value)
{
    LLVMOpcode opcode = opcode_of(value);
    return (opcode >= LLVMShl && opcode <= LLVMAShr) ||
           (opcode == LLVMCall &&
            (is_call_to(value, "llvm.ushl.sat") || is_call_to(value, "llvm.sshl.sat")));
}

/* The operand in question is always the last. */
static unsigned last_position(Value instruction)
{
    return operand_count(instruction) - 1;
}

static Value last_operand(Value instruction)
{
    return operand(instruction, last_position(instruction));
}

static Value divide_by_constant(struct pass *p, Value division)
{
    LLVMOpcode opcode = opcode_of(division);
    Type type = LLVMTypeOf(division);
    Value dividend = operand(division, 0);
    Value divisor = operand(division, 1);
    Value is_zero = compare_to(p, LLVMIntEQ, divisor, 0);
    Value negates = opcode == LLVMSDiv || opcode == LLVMSRem ? compare_to(p, LLVMIntEQ, divisor, -1)
                                                             : integer(LLVMTypeOf(is_zero), 0);
    Value is_special = bit_or(p, is_zero, negates);
    if (LLVMIsNull(is_special) || !LLVMIsAConstant(is_special))
        return NULL;
    Value result = integer(type, 0);
    if (integer_width(type) > 1)
        result = binary(p, opcode, dividend, choose(p, is_special, integer(type, 1), divisor));
    if (opcode == LLVMSDiv && !LLVMIsNull(negates))
        result = choose(p, negates, sub(p, integer(type, 0), dividend), result);
    else if (opcode == LLVMUDiv && integer_width(type) == 1)
        result = dividend;
    return LLVMIsNull(is_zero) ? result : choose(p, is_zero, integer(type, -1), result);
}

static Value convert_constant(struct pass *p, Value conversion)
{
    const char *name = opcode_of(conversion) == LLVMFPToSI ? "llvm.fptosi.sat" : "llvm.fptoui.sat";
    return folded_intrinsic(p, name, LLVMTypeOf(conversion), LIST(operand(conversion, 0)));
}

static Value access_missing_lane(Value access)
{
    Value vector = operand(access, 0);
    Value index = last_operand(access);
    if (is_constant_int(index) && LLVMConstIntGetZExtValue(index) < lane_count(LLVMTypeOf(vector)))
        return NULL;
    return LLVMIsAInsertElementInst(access) ? vector : LLVMConstNull(LLVMTypeOf(access));
}

static bool has_odd_width(Value value)
{
    unsigned bits = integer_width(LLVMTypeOf(value));
    return bits & (bits - 1);
}

/* No mask fits an odd width, so there a variable count is guarded instead. */
static void mask_count(struct pass *p, Value shift)
{
    unsigned bits = integer_width(LLVMTypeOf(shift));
    Value count = operand(shift, 1);
    if (greatest_value(count) < bits)
        return;
    if (!has_odd_width(shift))
        LLVMSetOperand(shift, 1, with_constant(p, LLVMAnd, count, bits - 1));
    else if (LLVMIsAConstant(count))
        LLVMSetOperand(shift, 1, with_constant(p, LLVMURem, count, bits));
}

Value complete_operation(struct pass *p, Value instruction)
{
    if (is_shift(instruction))
        mask_count(p, instruction);
    if (!is_partial(instruction) || !LLVMIsAConstant(last_operand(instruction)) ||
        LLVMIsAConstantExpr(last_operand(instruction)))
        return NULL;
    LLVMSetOperand(instruction, last_position(instruction),
                   ir_zero_undefined(last_operand(instruction)));
    if (is_lane_access(instruction))
        return access_missing_lane(instruction);
    return (is_division(instruction) ? divide_by_constant : convert_constant)(p, instruction);
}

Value guard_operation(struct pass *p, Value instruction)
{
    if (!is_partial(instruction) && !(is_shift(instruction) && has_odd_width(instruction)))
        return NULL;
    Value last = last_operand(instruction);
    Value guarded = hidden_operand(p, last);
    if (guarded == last)
        return NULL;
    LLVMSetOperand(instruction, last_position(instruction), guarded);
    /* To LLVM a quotient is at most its dividend, and a `half` is never infinite. */
    bool is_bounded = is_division(instruction) || scalar_of(LLVMTypeOf(last)) == p->f16;
    return is_bounded ? hidden(p, copy_instruction(p, instruction)) : NULL;
}

Value split_operation(struct pass *p, Value instruction)
{
    Type type = LLVMTypeOf(instruction);
    if (!is_vector(type) || !(is_division(instruction) || is_conversion(instruction)) ||
        LLVMIsAConstant(last_operand(instruction)))
        return NULL;
    Value *lanes = NEW(p->arena, Value, lane_count(type));
    for (unsigned i = 0; i < lane_count(type); i++) {
        Value last = LLVMBuildExtractElement(p->builder, last_operand(instruction), u32(p, i), "");
        lanes[i] =
            is_division(instruction)
                ? binary(p, opcode_of(instruction), lane(p, operand(instruction, 0), i), last)
                : convert(p, opcode_of(instruction), last, scalar_of(type));
    }
    return from_lanes(p, type, lanes);
}

Value bound_lane(struct pass *p, Value instruction)
{
    if (!is_lane_access(instruction))
        return NULL;
    Value vector = operand(instruction, 0);
    Value index = last_operand(instruction);
    unsigned count = lane_count(LLVMTypeOf(vector));
    if (greatest_value(index) < count)
        return NULL;
    LLVMSetOperand(instruction, last_position(instruction), at_most(p, index, count - 1));
    if (LLVMIsAExtractElementInst(instruction))
        return NULL;
    return choose(p, compare_to(p, LLVMIntULT, index, count), copy_instruction(p, instruction),
                  vector);
}
