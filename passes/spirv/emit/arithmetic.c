/* LLVM's own instructions on numbers. */
#include "spirv/emit/emitter.h"

static Id emit_on_both(struct emitter *e, SpvOp opcode, Value instruction)
{
    Id left = operand_of(e, instruction, 0);
    Id right = operand_of(e, instruction, 1);
    Type type = LLVMTypeOf(instruction);
    return (is_float(type) ? emit_arithmetic : emit_pure)(e, opcode, type_of(e, type),
                                                          WORDS(left, right));
}

static Id try_scaling(struct emitter *e, Value product)
{
    for (unsigned side = 0; side < 2; side++) {
        if (!is_splat(e, operand(product, side)))
            continue;
        Id vector = operand_of(e, product, !side);
        Id scalar = first_lanes(e, operand(product, side), 1).id;
        return emit_arithmetic(e, SpvOpVectorTimesScalar, type_of(e, LLVMTypeOf(product)),
                               WORDS(vector, scalar));
    }
    return 0;
}

Id emit_binary(struct emitter *e, Value instruction)
{
    static const struct {
        SpvOp on_numbers, on_booleans;
    } opcodes[] = {
        [LLVMAdd] = {.on_numbers = SpvOpIAdd},
        [LLVMSub] = {.on_numbers = SpvOpISub},
        [LLVMMul] = {.on_numbers = SpvOpIMul},
        [LLVMUDiv] = {.on_numbers = SpvOpUDiv},
        [LLVMSDiv] = {.on_numbers = SpvOpSDiv},
        [LLVMURem] = {.on_numbers = SpvOpUMod},
        [LLVMFAdd] = {.on_numbers = SpvOpFAdd},
        [LLVMFSub] = {.on_numbers = SpvOpFSub},
        [LLVMFMul] = {.on_numbers = SpvOpFMul},
        [LLVMFDiv] = {.on_numbers = SpvOpFDiv},
        [LLVMFRem] = {.on_numbers = SpvOpFRem},
        [LLVMShl] = {.on_numbers = SpvOpShiftLeftLogical},
        [LLVMLShr] = {.on_numbers = SpvOpShiftRightLogical},
        [LLVMAShr] = {.on_numbers = SpvOpShiftRightArithmetic},
        [LLVMAnd] = {SpvOpBitwiseAnd, SpvOpLogicalAnd},
        [LLVMOr] = {SpvOpBitwiseOr, SpvOpLogicalOr},
        [LLVMXor] = {SpvOpBitwiseXor, SpvOpLogicalNotEqual},
    };
    LLVMOpcode opcode = opcode_of(instruction);
    Type type = LLVMTypeOf(instruction);
    bool on_booleans = integer_width(type) == 1;
    if (opcode == LLVMXor && operand(instruction, 1) == LLVMConstAllOnes(type))
        return emit_pure(e, on_booleans ? SpvOpLogicalNot : SpvOpNot, type_of(e, type),
                         WORDS(operand_of(e, instruction, 0)));
    if (opcode == LLVMUDiv || opcode == LLVMURem) {
        Id dividend = value_of(e, operand(instruction, 0));
        Id divisor = value_of(e, operand(instruction, 1));
        return emit_pure(e, opcodes[opcode].on_numbers, type_of(e, type), WORDS(dividend, divisor));
    }
    Id scaled = opcode == LLVMFMul ? try_scaling(e, instruction) : 0;
    if (scaled)
        return scaled;
    return emit_on_both(e, on_booleans ? opcodes[opcode].on_booleans : opcodes[opcode].on_numbers,
                        instruction);
}

Id emit_negation(struct emitter *e, Value instruction)
{
    return emit_arithmetic(e, SpvOpFNegate, type_of(e, LLVMTypeOf(instruction)),
                           WORDS(operand_of(e, instruction, 0)));
}

Id emit_comparison(struct emitter *e, Value comparison)
{
    static const SpvOp opcodes[] = {
        [LLVMRealOEQ] = SpvOpFOrdEqual,
        [LLVMRealONE] = SpvOpFOrdNotEqual,
        [LLVMRealOGT] = SpvOpFOrdGreaterThan,
        [LLVMRealOGE] = SpvOpFOrdGreaterThanEqual,
        [LLVMRealOLT] = SpvOpFOrdLessThan,
        [LLVMRealOLE] = SpvOpFOrdLessThanEqual,
        [LLVMRealUEQ] = SpvOpFUnordEqual,
        [LLVMRealUNE] = SpvOpFUnordNotEqual,
        [LLVMRealUGT] = SpvOpFUnordGreaterThan,
        [LLVMRealUGE] = SpvOpFUnordGreaterThanEqual,
        [LLVMRealULT] = SpvOpFUnordLessThan,
        [LLVMRealULE] = SpvOpFUnordLessThanEqual,
        [LLVMIntEQ] = SpvOpIEqual,
        [LLVMIntNE] = SpvOpINotEqual,
        [LLVMIntUGT] = SpvOpUGreaterThan,
        [LLVMIntUGE] = SpvOpUGreaterThanEqual,
        [LLVMIntULT] = SpvOpULessThan,
        [LLVMIntULE] = SpvOpULessThanEqual,
        [LLVMIntSGT] = SpvOpSGreaterThan,
        [LLVMIntSGE] = SpvOpSGreaterThanEqual,
        [LLVMIntSLT] = SpvOpSLessThan,
        [LLVMIntSLE] = SpvOpSLessThanEqual,
    };
    unsigned predicate = LLVMIsAICmpInst(comparison) ? (unsigned)LLVMGetICmpPredicate(comparison)
                                                     : (unsigned)LLVMGetFCmpPredicate(comparison);
    return emit_on_both(e, opcodes[predicate], comparison);
}

static Id emit_bitcast(struct emitter *e, Value cast)
{
    if (LLVMTypeOf(cast) == LLVMTypeOf(operand(cast, 0)))
        return value_of(e, operand(cast, 0));
    return emit_pure(e, SpvOpBitcast, type_of(e, LLVMTypeOf(cast)), WORDS(operand_of(e, cast, 0)));
}

Id emit_conversion(struct emitter *e, Value cast)
{
    static const SpvOp opcodes[] = {
        [LLVMTrunc] = SpvOpUConvert,     [LLVMZExt] = SpvOpUConvert,
        [LLVMSExt] = SpvOpSConvert,      [LLVMFPToUI] = SpvOpConvertFToU,
        [LLVMFPToSI] = SpvOpConvertFToS, [LLVMUIToFP] = SpvOpConvertUToF,
        [LLVMSIToFP] = SpvOpConvertSToF, [LLVMFPTrunc] = SpvOpFConvert,
        [LLVMFPExt] = SpvOpFConvert};
    LLVMOpcode opcode = opcode_of(cast);
    Type type = LLVMTypeOf(cast);
    if (opcode == LLVMBitCast)
        return emit_bitcast(e, cast);
    Id from = operand_of(e, cast, 0);
    /* A driver would merge two conversions, and so skip a rounding, or keep the sign of a zero. */
    bool is_kept =
        e->keeps_special_floats && (is_float(type) || is_float(LLVMTypeOf(operand(cast, 0))));
    if (integer_width(LLVMTypeOf(operand(cast, 0))) != 1)
        return (is_kept ? emit_arithmetic : emit_pure)(e, opcodes[opcode], type_of(e, type), &from,
                                                       1);
    Id one = value_of(e, integer(type, opcode == LLVMSExt ? -1 : 1));
    return emit_pure(e, SpvOpSelect, type_of(e, type),
                     WORDS(from, one, value_of(e, integer(type, 0))));
}

Id emit_select(struct emitter *e, Value select)
{
    Type type = LLVMTypeOf(select);
    Value test = operand(select, 0);
    /* Before SPIR-V 1.4, a choice between vectors needs a condition for each lane. */
    bool is_spread = e->module->minor < 4 && !is_vector(LLVMTypeOf(test));
    Id condition = is_spread ? first_lanes(e, test, lane_count(type)).id : value_of(e, test);
    Id if_true = value_of(e, operand(select, 1));
    Id if_false = value_of(e, operand(select, 2));
    return emit_pure(e, SpvOpSelect, type_of(e, type), WORDS(condition, if_true, if_false));
}

Id emit_varying_lane(struct emitter *e, Value instruction)
{
    Id operands[3];
    for (unsigned i = 0; i < operand_count(instruction); i++)
        operands[i] = value_of(e, operand(instruction, i));
    return emit_pure(e,
                     LLVMIsAInsertElementInst(instruction) ? SpvOpVectorInsertDynamic
                                                           : SpvOpVectorExtractDynamic,
                     type_of(e, LLVMTypeOf(instruction)), operands, operand_count(instruction));
}
