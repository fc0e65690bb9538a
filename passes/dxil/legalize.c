/* Removes the scalar operations that DXIL lacks: `fneg`, `freeze`, integers of other widths than
 * those the module keeps, and an access to an array that names no element. Also turns some switches
 * into branches. Needs scalar code, but for the lanes of parameters and results. Adds no dead code.
 */
#include "common/arithmetic/legalize_integers.h"
#include "common/arithmetic/split_bitcasts.h"
#include "common/base/address.h"
#include "common/base/widths.h"
#include "common/flow/flow_hints.h"
#include "dxil/passes.h"

static Value subtract_instead(struct pass *p, Value negation)
{
    return with_fast_math_of(float_sub(p, real(LLVMTypeOf(negation), -0.0), operand(negation, 0)),
                             negation);
}

static Value narrow_index(struct pass *p, Value access)
{
    unsigned last = operand_count(access) - 1;
    LLVMSetOperand(access, last, resize(p, operand(access, last), p->i32));
    return NULL;
}

/* A lane of an integer that was cast to a vector is some of its bits. */
static Value extract_bits(struct pass *p, Value extract)
{
    Value cast = operand(extract, 0);
    Value index = operand(extract, 1);
    Type type = LLVMTypeOf(extract);
    if (!LLVMIsABitCastInst(cast) || !is_kind(LLVMTypeOf(operand(cast, 0)), LLVMIntegerTypeKind) ||
        !integer_width(type) || !is_constant_int(index) ||
        constant_bits(index) >= lane_count(LLVMTypeOf(cast)))
        return narrow_index(p, extract);
    int64_t first = (int64_t)constant_u32(index) * integer_width(type);
    return resize(p, with_constant(p, LLVMLShr, operand(cast, 0), first), type);
}

static Value name_first_element(struct pass *p, Value access)
{
    Value pointer = accessed_pointer(access);
    Type array = variable_type(pointer);
    if (!array || !is_array(array) || member_type(array, 0) != accessed_type(access))
        return NULL;
    Value element = element_pointer(p, array, pointer, u32(p, 0));
    LLVMGEPSetNoWrapFlags(element, LLVMGEPFlagInBounds | LLVMGEPFlagNUSW | LLVMGEPFlagNUW);
    LLVMSetOperand(access, LLVMIsAStoreInst(access) != NULL, element);
    return NULL;
}

/* `any` and `all` test even truths. */
static Value skip_test_of_truth(struct pass *p, Value comparison)
{
    bool is_idle = LLVMTypeOf(operand(comparison, 0)) == p->i1 &&
                   LLVMGetICmpPredicate(comparison) == LLVMIntNE &&
                   LLVMIsNull(operand(comparison, 1));
    return is_idle ? operand(comparison, 0) : NULL;
}

static Value legalize_instruction(struct pass *p, Value instruction)
{
    static rewrite_rule *const rules[] = {
        [LLVMFNeg] = subtract_instead,      [LLVMExtractElement] = extract_bits,
        [LLVMInsertElement] = narrow_index, [LLVMLoad] = name_first_element,
        [LLVMStore] = name_first_element,   [LLVMICmp] = skip_test_of_truth,
    };
    LLVMOpcode opcode = opcode_of(instruction);
    return opcode < COUNT(rules) && rules[opcode] ? rules[opcode](p, instruction) : NULL;
}

static Value erase_unused_cast(struct pass *p, Value instruction)
{
    (void)p;
    return regroups_lanes(instruction) && !LLVMGetFirstUse(instruction)
               ? LLVMGetPoison(LLVMTypeOf(instruction))
               : NULL;
}

/* Unoptimized, clang takes a `break` or `continue` out of a scope through a switch on a phi.
 * dxil-spirv, and so Proton, fails on one whose default leaves the loop. */
static bool has_dispatch_out_of_loop(struct pass *p, Value function)
{
    BlockInfos blocks = describe_blocks(p->arena, function);
    struct map info_of = info_by_block(p->arena, blocks);
    EACH (info, blocks) {
        Value end = LLVMGetBasicBlockTerminator(info->block);
        if (info->loop && LLVMIsASwitchInst(end) && LLVMIsAPHINode(operand(end, 0)) &&
            !is_in_loop(&info_of, LLVMGetSwitchDefaultDest(end), info->loop))
            return true;
    }
    return false;
}

void legalize_for_dxil(struct pass *p)
{
    drop_hints(p);
    if (rewrite_instructions(p, legalize_instruction))
        rewrite_instructions(p, erase_unused_cast);
    legalize_integers(p);
    EACH_FUNCTION (function, p->module)
        if (has_dispatch_out_of_loop(p, function))
            run_keeping_hints(p, function, "lower-switch,dce");
}
