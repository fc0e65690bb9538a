/* Removes the scalar operations that Vulkan lacks or leaves undefined: integers of other widths
 * than those the module keeps, the remainder of a signed division, and tests for order alone.
 * For LLVM's back end, also respells the two patterns that it combines wrongly.
 * Needs vectors legalized. Leaves no dead code, no fast-math flags, and each member of a struct
 * taken out at once. */
#include "common/arithmetic/legalize_integers.h"
#include "common/base/lanes.h"
#include "common/base/widths.h"
#include "spirv/legal/operations.h"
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

/* What a lane was before it was cast to another type of its width; or null. */
static Value lane_before_cast(struct pass *p, Value value, unsigned index, Type wanted)
{
    struct lane_source source = source_of_lane(value, index);
    Value before = LLVMIsABitCastInst(source.value) ? operand(source.value, 0) : NULL;
    return before && scalar_of(LLVMTypeOf(before)) == wanted ? lane(p, before, source.index) : NULL;
}

/* A copy goes through words, and so casts each float there and back. */
static Value undo_cast(struct pass *p, Value cast)
{
    Value lanes[4];
    Type type = LLVMTypeOf(cast);
    if (lane_count(type) > 4 || lane_count(type) != lane_count(LLVMTypeOf(operand(cast, 0))))
        return NULL;
    for (unsigned i = 0; i < lane_count(type); i++)
        if (!(lanes[i] = lane_before_cast(p, operand(cast, 0), i, scalar_of(type))))
            return NULL;
    return from_lanes(p, type, lanes);
}

static Value legalize_scalar(struct pass *p, Value instruction)
{
    LLVMOpcode opcode = opcode_of(instruction);
    /* Under clang the back end reads `reassoc` as a promise that no value is NaN or infinite. */
    if (LLVMCanValueUseFastMathFlags(instruction) && !is_for_our_emitter(p))
        ir_set_fast_math(instruction, 0);
    if (opcode == LLVMSRem)
        return avoid_signed_remainder(p, instruction);
    if (opcode == LLVMBitCast)
        return undo_cast(p, instruction);
    if (opcode == LLVMExtractValue)
        return extract_at_once(p, instruction);
    if (is_combined_wrongly(instruction) && !is_for_our_emitter(p))
        return (opcode == LLVMSelect ? choose_by_opposite : measure_distance)(p, instruction);
    return tests_order_alone(instruction) ? avoid_order_test(p, instruction) : NULL;
}

void legalize_scalars(struct pass *p)
{
    legalize_integers(p);
    rewrite_instructions(p, legalize_scalar);
    run_stock(p, "function(dce),globaldce");
}
