/* Removes the scalar operations that Vulkan lacks or leaves undefined: integers of other widths
 * than those the module keeps, the remainder of a signed division, and tests for order alone.
 * Also respells the two patterns that the back end combines wrongly.
 * Needs vectors legalized. Leaves no dead code, no fast-math flags, and each member of a struct
 * taken out at once. */
#include "common/arithmetic/legalize_integers.h"
#include "common/base/widths.h"
#include "spirv/operations.h"
#include "spirv/passes.h"

static Value avoid_signed_remainder(struct pass *p, Value remainder)
{
    Value a = operand(remainder, 0);
    Value b = operand(remainder, 1);
    return sub(p, a, mul(p, binary(p, LLVMSDiv, a, b), b));
}

static Value is_nan(struct pass *p, Value value, Type result)
{
    return call_shader_intrinsic(p, "isnan", result, &value, 1);
}

static Value avoid_order_test(struct pass *p, Value comparison)
{
    Type type = LLVMTypeOf(comparison);
    LLVMRealPredicate predicate = LLVMGetFCmpPredicate(comparison);
    if (predicate == LLVMRealPredicateFalse || predicate == LLVMRealPredicateTrue)
        return integer(type, predicate == LLVMRealPredicateTrue);
    Value either =
        bit_or(p, is_nan(p, operand(comparison, 0), type), is_nan(p, operand(comparison, 1), type));
    return with_constant(p, LLVMXor, either, predicate == LLVMRealORD);
}

static Value extract_at_once(struct pass *p, Value extract)
{
    Value atomic = LLVMIsAAtomicCmpXchgInst(operand(extract, 0));
    if (!atomic || LLVMGetInstructionParent(atomic) == LLVMGetInstructionParent(extract))
        return NULL;
    build_before(p, LLVMGetNextInstruction(atomic));
    return copy_instruction(p, extract);
}

static Value choose_by_opposite(struct pass *p, Value select)
{
    /* A predicate is a set of the four outcomes of a comparison. */
    Value test = operand(select, 0);
    Value opposite = float_compare(p, LLVMGetFCmpPredicate(test) ^ LLVMRealPredicateTrue,
                                   operand(test, 0), operand(test, 1));
    return choose(p, opposite, operand(select, 2), operand(select, 1));
}

static Value measure_distance(struct pass *p, Value length)
{
    Value difference = operand(length, 0);
    return call_shader_intrinsic(p, "distance", LLVMTypeOf(length),
                                 LIST(operand(difference, 0), operand(difference, 1)));
}

static Value legalize_scalar(struct pass *p, Value instruction)
{
    LLVMOpcode opcode = opcode_of(instruction);
    /* Under clang the back end reads `reassoc` as a promise that no value is NaN or infinite. */
    if (LLVMCanValueUseFastMathFlags(instruction))
        ir_set_fast_math(instruction, 0);
    if (opcode == LLVMSRem)
        return avoid_signed_remainder(p, instruction);
    if (opcode == LLVMExtractValue)
        return extract_at_once(p, instruction);
    if (is_combined_wrongly(instruction))
        return (opcode == LLVMSelect ? choose_by_opposite : measure_distance)(p, instruction);
    return tests_order_alone(instruction) ? avoid_order_test(p, instruction) : NULL;
}

void legalize_scalars(struct pass *p)
{
    legalize_integers(p);
    rewrite_instructions(p, legalize_scalar);
    run_stock(p, "function(dce),globaldce");
}
