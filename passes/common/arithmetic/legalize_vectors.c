/* Leaves only the vectors that the target has: none for DXIL; two to four lanes of a kept type
 * for SPIR-V, where a function with any other vector is scalarized whole. With the parameter
 * `direct`, only the instructions that have one are split.
 * Needs memory lowered and intrinsics expanded. Leaves no bitcast that regroups lanes, but those
 * that are one instruction for our SPIR-V emitter. */
#include "common/arithmetic/expand_intrinsics.h"
#include "common/arithmetic/split_bitcasts.h"
#include "common/arithmetic/split_vectors.h"
#include "common/base/limits.h"
#include "common/base/widths.h"
#include "common/optimizer/define_results.h"
#include "common/optimizer/partial.h"
#include "model/value_types.h"

/* Integers of 16 or 64 bits may yet be computed in words, which takes shifts. */
static bool is_emitted_whole(struct pass *p, Type type)
{
    return is_for_our_emitter(p) && is_among(type, OF_FLOATS | OF_I32) &&
           (!is_vector(type) || is_legal_vector(p, type));
}

static Value regroup(struct pass *p, Value cast)
{
    bool stays =
        is_emitted_whole(p, LLVMTypeOf(cast)) && is_emitted_whole(p, LLVMTypeOf(operand(cast, 0)));
    return stays ? NULL : split_bitcast(p, cast);
}

/* A choice of constants keeps the vector, where arithmetic on `i1` would not. */
static Value choose_instead(struct pass *p, Value instruction)
{
    LLVMOpcode opcode = opcode_of(instruction);
    Type type = LLVMTypeOf(instruction);
    if ((opcode != LLVMUIToFP && opcode != LLVMSIToFP) || !is_for_our_emitter(p) ||
        integer_width(LLVMTypeOf(operand(instruction, 0))) != 1)
        return NULL;
    return choose(p, operand(instruction, 0), real(type, opcode == LLVMUIToFP ? 1 : -1),
                  real(type, 0));
}

static Value simplify(struct pass *p, Value instruction)
{
    if (lane_count(LLVMTypeOf(instruction)) > MAX_LANES)
        return fail(p, instruction, "a vector cannot have more than %d lanes", MAX_LANES);
    if (LLVMIsAExtractElementInst(instruction) || LLVMIsAInsertElementInst(instruction)) {
        unsigned last = operand_count(instruction) - 1;
        LLVMSetOperand(instruction, last, resize(p, operand(instruction, last), p->i32));
    }
    return regroups_lanes(instruction) ? regroup(p, instruction) : choose_instead(p, instruction);
}

static bool needs_scalarizing(struct pass *p, const struct widths *widths, Value instruction)
{
    bool has_vector = false;
    if (is_for_our_emitter(p))
        return !has_emitted_vectors(p, widths, instruction);
    for (unsigned i = 0; i <= operand_count(instruction); i++) {
        Type type = LLVMTypeOf(i ? operand(instruction, i - 1) : instruction);
        if (is_vector(type) && !is_legal_vector(p, type))
            return true;
        has_vector |= is_vector(type);
    }
    return has_vector && needs_other_widths(widths, instruction);
}

static void scalarize(struct pass *p, Value function)
{
    rewrite_function(p, function, split_operation);
    /* DXIL keeps loads and stores only for the parameters of a library's functions. */
    host_run_stock_on(p->host, function,
                      targets_dxil(p) ? "scalarizer<load-store>,dce" : "scalarizer,dce");
    define_values(p, function);
    host_run_stock_on(p->host, function, "dce");
}

void legalize_vectors(struct pass *p)
{
    split_calls(p);
    rewrite_instructions(p, simplify);
    if (p->stopped)
        return;
    /* LLVM's scalarizer would index its own memory with a lane that is missing. */
    rewrite_instructions(p, complete_operation);
    run_stock(p, "function(dce)");
    if (!targets_dxil(p))
        rewrite_instructions(p, bound_lane);
    struct widths widths = kept_widths(p, true);
    EACH_FUNCTION (function, p->module) {
        bool is_needed = false;
        if (is_for_our_emitter(p) && !LLVMIsDeclaration(function))
            split_vectors(p, &widths, function);
        EACH_IN_FUNCTION (instruction, function)
            is_needed = is_needed || needs_scalarizing(p, &widths, instruction);
        if (is_needed)
            scalarize(p, function);
    }
}
