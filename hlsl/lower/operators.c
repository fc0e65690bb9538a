/* Conversions and operators on values. */
#include "hlsl/lower/lowering.h"

static Value convert_scalars(struct lowering *l, Value value, enum scalar from, TypeRef to)
{
    Type type = with_lanes_of(LLVMTypeOf(value), scalar_of(value_type_of(l, to)));
    bool is_real = scalar_is(from, REAL);
    if (type == LLVMTypeOf(value))
        return value;
    if (to->scalar == S_BOOL)
        return is_real ? float_compare(l->p, LLVMRealUNE, value, LLVMConstNull(LLVMTypeOf(value)))
                       : compare_to(l->p, LLVMIntNE, value, 0);
    if (LLVMIsAConstantFP(value) && !is_vector(type)) {
        LLVMBool is_inexact;
        Number number = convert_number((Number){.real = LLVMConstRealGetDouble(value, &is_inexact)},
                                       from, to->scalar);
        return constant_value(l, scalar_type(l->types, to->scalar), &number);
    }
    if (is_real && is_float(type))
        return LLVMBuildFPCast(l->p->builder, value, type, "");
    if (is_real)
        return convert(l->p, scalar_is(to->scalar, SIGNED) ? LLVMFPToSI : LLVMFPToUI, value, type);
    if (is_float(type))
        return convert(l->p, scalar_is(from, SIGNED) ? LLVMSIToFP : LLVMUIToFP, value, type);
    return (scalar_is(from, SIGNED) ? resize_signed : resize)(l->p, value, type);
}

Value convert_value(struct lowering *l, Value value, TypeRef from, TypeRef to)
{
    uint8_t lanes[MAX_LANES];
    if (!conversion_lanes(from, to, lanes)) {
        cannot(l, l->at, "cannot convert '%s' to '%s'", spell_type(l->arena, from),
               spell_type(l->arena, to));
        return LLVMGetPoison(value_type_of(l, to));
    }
    if (lanes_of(from) == 1)
        return shuffled(l, convert_scalars(l, value, from->scalar, to), lanes, lanes_of(to));
    return convert_scalars(l, shuffled(l, value, lanes, lanes_of(to)), from->scalar, to);
}

static const struct {
    unsigned operator;
    bool compares;
    int on_floats, on_signed, on_unsigned;
} operators[] = {
    {'+', false, LLVMFAdd, LLVMAdd, LLVMAdd},
    {'-', false, LLVMFSub, LLVMSub, LLVMSub},
    {'*', false, LLVMFMul, LLVMMul, LLVMMul},
    {'/', false, LLVMFDiv, LLVMSDiv, LLVMUDiv},
    {'%', false, LLVMFRem, LLVMSRem, LLVMURem},
    {'&', false, 0, LLVMAnd, LLVMAnd},
    {'|', false, 0, LLVMOr, LLVMOr},
    {'^', false, 0, LLVMXor, LLVMXor},
    {TOKEN_AND, false, 0, LLVMAnd, LLVMAnd},
    {TOKEN_OR, false, 0, LLVMOr, LLVMOr},
    {TOKEN_SHIFT_LEFT, false, 0, LLVMShl, LLVMShl},
    {TOKEN_SHIFT_RIGHT, false, 0, LLVMAShr, LLVMLShr},
    {'<', true, LLVMRealOLT, LLVMIntSLT, LLVMIntULT},
    {'>', true, LLVMRealOGT, LLVMIntSGT, LLVMIntUGT},
    {TOKEN_AT_MOST, true, LLVMRealOLE, LLVMIntSLE, LLVMIntULE},
    {TOKEN_AT_LEAST, true, LLVMRealOGE, LLVMIntSGE, LLVMIntUGE},
    {TOKEN_EQUAL, true, LLVMRealOEQ, LLVMIntEQ, LLVMIntEQ},
    {TOKEN_UNEQUAL, true, LLVMRealUNE, LLVMIntNE, LLVMIntNE},
};

Value apply_binary(struct lowering *l, unsigned operator, enum scalar scalar, Value a, Value b)
{
    __typeof__(&*operators) row = operators;
    while (row->operator != operator)
        row++;
    int code = scalar_is(scalar, SIGNED) ? row->on_signed : row->on_unsigned;
    code = scalar_is(scalar, REAL) ? row->on_floats : code;
    if (row->compares)
        return scalar_is(scalar, REAL) ? float_compare(l->p, code, a, b)
                                       : compare(l->p, code, a, b);
    if (operator == TOKEN_SHIFT_LEFT || operator == TOKEN_SHIFT_RIGHT)
        b = with_constant(l->p, LLVMAnd, b, scalar_bits(LLVMTypeOf(a)) - 1);
    return LLVMBuildBinOp(l->p->builder, code, a, b, "");
}

Value apply_prefix(struct lowering *l, unsigned operator, Value value)
{
    if (operator != '-')
        return operator == '+' ? value : LLVMBuildNot(l->p->builder, value, "");
    return (is_float(LLVMTypeOf(value)) ? LLVMBuildFNeg : LLVMBuildNeg)(l->p->builder, value, "");
}
