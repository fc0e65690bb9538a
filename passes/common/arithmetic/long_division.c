/* The divisions that take a loop: of integers of more than 64 bits, and exact remainders of floats.
 */
#include "bridge/division.h"
#include "common/arithmetic/float_parts.h"
#include "common/arithmetic/standard_calls.h"
#include "common/base/limits.h"

/* `dividend * 2^steps`, modulo a divisor that is more than half of the dividend. */
static Value shift_and_subtract(struct pass *p, Value dividend, Value divisor, Value steps)
{
    Block before = LLVMGetInsertBlock(p->builder);
    Block loop = LLVMAppendBasicBlockInContext(p->context, LLVMGetBasicBlockParent(before), "");
    Block after = LLVMAppendBasicBlockInContext(p->context, LLVMGetBasicBlockParent(before), "");
    LLVMBuildBr(p->builder, loop);
    build_at_end(p, loop);
    Value rest = LLVMBuildPhi(p->builder, LLVMTypeOf(dividend), "");
    Value left = LLVMBuildPhi(p->builder, p->i32, "");
    Value fits = compare(p, LLVMIntUGE, rest, divisor);
    Value reduced = choose(p, fits, sub(p, rest, divisor), rest);
    add_incoming(rest, dividend, before);
    add_incoming(rest, with_constant(p, LLVMShl, reduced, 1), loop);
    add_incoming(left, steps, before);
    add_incoming(left, with_constant(p, LLVMSub, left, 1), loop);
    LLVMBuildCondBr(p->builder, compare_to(p, LLVMIntSGT, left, 0), loop, after);
    build_at_end(p, after);
    return reduced;
}

static void define_remainder(struct pass *p, Value function)
{
    build_at_end(p, LLVMAppendBasicBlockInContext(p->context, function, ""));
    Value dividend = LLVMGetParam(function, 0);
    struct float_parts x = parts_of_float(p, dividend);
    struct float_parts y = parts_of_float(p, LLVMGetParam(function, 1));
    Value steps = sub(p, x.exponent, y.exponent);
    struct float_parts rest = {.is_negative = x.is_negative};
    rest.significand = shift_and_subtract(p, x.significand, y.significand, steps);
    Value is_smaller = bit_or(p, compare_to(p, LLVMIntSLT, steps, 0), y.is_infinite);
    rest.significand = choose(p, is_smaller, x.significand, rest.significand);
    rest.exponent = choose(p, is_smaller, x.exponent, y.exponent);
    rest.is_nan = bit_or(p, x.is_nan, y.is_nan);
    rest.is_nan = bit_or(p, rest.is_nan,
                         bit_or(p, x.is_infinite, compare_to(p, LLVMIntEQ, y.significand, 0)));
    LLVMBuildRet(p->builder, float_from_parts(p, LLVMTypeOf(dividend), rest));
}

static Value remainder_function(struct pass *p, Type type)
{
    const char *name = format(p->arena, "shader.remainder.%s", type_text(p->arena, type));
    Value function =
        declare_function(p, name, LLVMFunctionType(type, (Type[]){type, type}, 2, false));
    if (!LLVMIsDeclaration(function))
        return function;
    LLVMSetLinkage(function, LLVMInternalLinkage);
    LLVMBuilderRef at_call = p->builder;
    p->builder = LLVMCreateBuilderInContext(p->context);
    define_remainder(p, function);
    LLVMDisposeBuilder(p->builder);
    p->builder = at_call;
    return function;
}

Value exact_remainder(struct pass *p, Value dividend, Value divisor)
{
    Type type = LLVMTypeOf(dividend);
    Value function = remainder_function(p, scalar_of(type));
    Value *lanes = NEW(p->arena, Value, lane_count(type));
    for (unsigned i = 0; i < lane_count(type); i++)
        lanes[i] = call_function(p, function, LIST(lane(p, dividend, i), lane(p, divisor, i)));
    return from_lanes(p, type, lanes);
}

static bool needs_exact_remainder(struct pass *p, Value instruction)
{
    Type type = LLVMTypeOf(instruction);
    if (opcode_of(instruction) != LLVMFRem || !is_float(type))
        return false;
    return (targets_dxil(p) && scalar_of(type) == p->f64) || expects_exact_result(instruction);
}

/* A division by a constant 0 has its result without one. */
static bool is_wide_division(Value instruction)
{
    LLVMOpcode opcode = opcode_of(instruction);
    return opcode >= LLVMUDiv && opcode <= LLVMSRem &&
           integer_width(LLVMTypeOf(instruction)) > 64 && !LLVMIsNull(operand(instruction, 1));
}

static void divide_in_loops(struct pass *p, Value division)
{
    Type type = LLVMTypeOf(division);
    Value *lanes = NEW(p->arena, Value, lane_count(type));
    if (!may_copy(p, division, lane_count(type) * (uint64_t)integer_width(type)))
        return;
    build_before(p, division);
    for (unsigned i = 0; i < lane_count(type); i++) {
        /* Frozen, constants are not folded, so the result is an instruction. */
        Value dividend = LLVMBuildFreeze(p->builder, lane(p, operand(division, 0), i), "");
        lanes[i] = LLVMBuildBinOp(p->builder, opcode_of(division), dividend,
                                  lane(p, operand(division, 1), i), "");
    }
    replace_instruction(division, from_lanes(p, type, lanes));
    for (unsigned i = 0; i < lane_count(type); i++)
        ir_expand_division(lanes[i]);
}

void expand_long_divisions(struct pass *p)
{
    Values divisions = {0};
    EACH_INSTRUCTION (instruction, p->module)
        if (is_wide_division(instruction) || needs_exact_remainder(p, instruction))
            PUSH(p->arena, divisions, instruction);
    EACH (each, divisions) {
        if (opcode_of(*each) == LLVMFRem)
            REWRITE(p, *each, exact_remainder(p, operand(*each, 0), operand(*each, 1)));
        else
            divide_in_loops(p, *each);
    }
}
