/* LLVM's casts. */
#include "operations.h"

#include <math.h>

static void copy_bits(const Step *step)
{
    give(step, argument(step, 0));
}

static void extend_sign(const Step *step)
{
    Datum value = argument(step, 0);
    unsigned width = operand(step, 0)->type.width;
    give(step, (Datum){sign_extend(value.bits, width), sign_extend(value.undefined, width)});
}

static void resize_float(const Step *step)
{
    give_float(step, float_argument(step, 0));
}

/* Direct3D saturates, and makes NaN 0. */
static void float_to_integer(const Step *step)
{
    bool is_signed = variant_of(step) == AS_SIGNED;
    unsigned size_bits = step->at->type.width - is_signed;
    double value = trunc(float_argument(step, 0)), limit = ldexp(1, size_bits);
    if (isnan(value) || (value < 0 && !is_signed))
        give_bits(step, 0);
    else if (fabs(value) >= limit)
        give_bits(step, value < 0 ? ~ones(size_bits) : ones(size_bits));
    else
        give_bits(step, value < 0 ? -(uint64_t)-value : (uint64_t)value);
}

static void integer_to_float(const Step *step)
{
    bool is_negative = variant_of(step) == AS_SIGNED && signed_argument(step, 0) < 0;
    uint64_t size = is_negative ? -(uint64_t)signed_argument(step, 0) : argument(step, 0).bits;
    /* By way of a double, 64 bits would be rounded twice. */
    double value = step->at->type.width == 32 ? (float)size : (double)size;
    give_float(step, is_negative ? -value : value);
}

const Operation conversion_instructions[] = {
    ROW(LLVMTrunc, copy_bits),
    ROW(LLVMZExt, copy_bits),
    ROW(LLVMBitCast, copy_bits),
    ROW(LLVMAddrSpaceCast, copy_bits),
    ROW(LLVMSExt, extend_sign),
    ROW(LLVMFPTrunc, resize_float),
    ROW(LLVMFPExt, resize_float),
    VARIANT(LLVMFPToUI, float_to_integer, AS_UNSIGNED),
    VARIANT(LLVMFPToSI, float_to_integer, AS_SIGNED),
    VARIANT(LLVMUIToFP, integer_to_float, AS_UNSIGNED),
    VARIANT(LLVMSIToFP, integer_to_float, AS_SIGNED),
    {0},
};
