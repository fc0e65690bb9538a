#include "common/base/widths.h"

bool has_native_16_bit_flag(struct pass *p)
{
    static const char key[] = "dx.nativelowprec";
    LLVMMetadataRef flag = LLVMGetModuleFlag(p->module, key, sizeof key - 1);
    Values value = {0};
    if (flag)
        value = metadata_operands(
            p->arena, LLVMMetadataAsValue(p->context, LLVMMDNodeInContext2(p->context, &flag, 1)));
    return value.count && is_constant_int(value.at[0]) && constant_u32(value.at[0]);
}

static void keep(struct widths *widths, Type type)
{
    if (is_kind(type, LLVMStructTypeKind) && member_count(type))
        type = member_type(type, 0);
    widths->has_16 |= integer_width(type) == 16;
    widths->has_64 |= integer_width(type) == 64;
}

static bool is_beyond_words(LLVMOpcode opcode)
{
    return opcode == LLVMUDiv || opcode == LLVMSDiv || opcode == LLVMURem || opcode == LLVMSRem ||
           (opcode >= LLVMFPToUI && opcode <= LLVMSIToFP);
}

static bool fixes_its_types(Value instruction, bool count_generic_intrinsics)
{
    if (LLVMIsAIntrinsicInst(instruction) && !*shader_intrinsic(instruction))
        return count_generic_intrinsics;
    return LLVMIsACallInst(instruction) || LLVMIsAReturnInst(instruction);
}

#define NARROW_ATTRIBUTE "shader.narrow"

/* With DXIL's 32-bit pointers, this is not an index. */
static bool is_wide_arithmetic(Value instruction)
{
    return (opcode_of(instruction) == LLVMMul || opcode_of(instruction) == LLVMAdd) &&
           integer_width(LLVMTypeOf(instruction)) == 64;
}

void note_narrow_arithmetic(struct pass *p, Value function)
{
    if (!targets_dxil(p))
        return;
    EACH_IN_FUNCTION (instruction, function)
        if (is_wide_arithmetic(instruction))
            return;
    LLVMAddTargetDependentFunctionAttr(function, NARROW_ATTRIBUTE, "true");
}

static void keep_for(struct pass *p, struct widths *widths, Value instruction, bool count_generic)
{
    LLVMOpcode opcode = opcode_of(instruction);
    Type type = LLVMTypeOf(instruction);
    /* To Direct3D, integers and floats of 16 bits are one feature. */
    widths->has_16 |= targets_dxil(p) && scalar_of(type) == p->f16;
    if (accessed_pointer(instruction)) {
        keep(widths, accessed_type(instruction));
    } else if (fixes_its_types(instruction, count_generic)) {
        keep(widths, type);
        for (unsigned i = 0; i < operand_count(instruction); i++)
            keep(widths, LLVMTypeOf(operand(instruction, i)));
    } else if (opcode == LLVMBitCast || is_beyond_words(opcode)) {
        Type from = LLVMTypeOf(operand(instruction, 0));
        bool is_by_word = scalar_of(from) == p->i32 || scalar_of(type) == p->i32;
        widths->has_16 |= opcode == LLVMBitCast && !(is_by_word && is_for_our_emitter(p)) &&
                          (scalar_of(from) == p->f16 || scalar_of(type) == p->f16);
        widths->has_64 |=
            opcode != LLVMBitCast && MAX(integer_width(from), integer_width(type)) > 32;
    } else if (targets_dxil(p) && is_wide_arithmetic(instruction)) {
        widths->has_64 |= !function_attribute(function_of(instruction), NARROW_ATTRIBUTE);
    }
}

struct widths kept_widths(struct pass *p, bool count_generic_intrinsics)
{
    struct widths widths = {0};
    EACH_FUNCTION (function, p->module)
        for (unsigned i = 0; !LLVMIsDeclaration(function) && i < LLVMCountParams(function); i++)
            keep(&widths, LLVMTypeOf(LLVMGetParam(function, i)));
    EACH_INSTRUCTION (instruction, p->module)
        keep_for(p, &widths, instruction, count_generic_intrinsics);
    return widths;
}

bool is_kept_width(const struct widths *widths, Type type)
{
    unsigned bits = integer_width(type);
    return bits <= 1 || bits == 32 || (bits == 16 && widths->has_16) ||
           (bits == 64 && widths->has_64);
}

static bool computes_with_bits(Value instruction)
{
    LLVMOpcode opcode = opcode_of(instruction);
    if (opcode == LLVMFPToUI || opcode == LLVMFPToSI || opcode == LLVMTrunc)
        return integer_width(LLVMTypeOf(instruction)) == 1;
    bool is_arithmetic = LLVMIsABinaryOperator(instruction) && opcode != LLVMAnd &&
                         opcode != LLVMOr && opcode != LLVMXor;
    return (is_arithmetic || opcode == LLVMICmp || opcode == LLVMUIToFP || opcode == LLVMSIToFP) &&
           integer_width(LLVMTypeOf(operand(instruction, 0))) == 1;
}

bool needs_other_widths(const struct widths *widths, Value instruction)
{
    for (unsigned i = 0; i < operand_count(instruction); i++) {
        Value input = operand(instruction, i);
        bool is_immediate = LLVMIsACallInst(instruction) && LLVMIsAConstant(input);
        if (!is_immediate && !is_kept_width(widths, LLVMTypeOf(input)))
            return true;
    }
    /* Some consumers of DXIL can switch on words only. */
    if (LLVMIsASwitchInst(instruction))
        return integer_width(LLVMTypeOf(operand(instruction, 0))) != 32;
    return !is_kept_width(widths, LLVMTypeOf(instruction)) || computes_with_bits(instruction);
}
