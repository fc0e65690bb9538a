/* Redoes arithmetic on `i1` and on every integer width that the module does not keep (see
 * widths.h) in 32-bit limbs.
 * Needs such integers scalar, and out of memory and intrinsics. Leaves no code on them. */
#include "common/arithmetic/legalize_integers.h"
#include "common/arithmetic/limbs.h"
#include "common/base/limits.h"
#include "common/base/webs.h"
#include "common/base/widths.h"
#include "common/flow/flow_hints.h"

/* An instruction is replaced by its limbs joined again, which dies once its users are redone. */
struct legalizer {
    struct widths widths;
    struct map limbs; /* Of each joined value. */
    Values phis;      /* The old ones, whose operands are needed last. */
};

static struct limbs limbs_of(struct pass *p, struct legalizer *l, Value value)
{
    const struct limbs *known = map_get(&l->limbs, value);
    return known ? *known : split_into_limbs(p, value);
}

static struct limbs input(struct pass *p, struct legalizer *l, Value instruction, unsigned index)
{
    return limbs_of(p, l, operand(instruction, index));
}

static Value output(struct pass *p, struct legalizer *l, struct limbs limbs)
{
    Value joined = join_limbs(p, limbs);
    struct limbs *kept = NEW(p->arena, struct limbs, 1);
    *kept = limbs;
    if (LLVMIsAInstruction(joined) && !is_kept_width(&l->widths, LLVMTypeOf(joined)))
        map_put(p->arena, &l->limbs, joined, kept);
    return joined;
}

static unsigned width_of(Value value)
{
    return integer_width(LLVMTypeOf(value));
}

static Value redo_binary(struct pass *p, struct legalizer *l, Value instruction)
{
    LLVMOpcode opcode = opcode_of(instruction);
    if (opcode >= LLVMUDiv && opcode <= LLVMSRem && width_of(instruction) > 64)
        return fail(p, instruction, "a division of more than 64 bits needs the early steps first");
    return output(
        p, l, combine_limbs(p, opcode, input(p, l, instruction, 0), input(p, l, instruction, 1)));
}

static Value redo_compare(struct pass *p, struct legalizer *l, Value comparison)
{
    return compare_limbs(p, LLVMGetICmpPredicate(comparison), input(p, l, comparison, 0),
                         input(p, l, comparison, 1));
}

static Value redo_select(struct pass *p, struct legalizer *l, Value select)
{
    struct limbs if_true = input(p, l, select, 1);
    struct limbs if_false = input(p, l, select, 2);
    struct limbs result = new_limbs(p, if_true.bits);
    for (unsigned i = 0; i < result.count; i++)
        result.at[i] = choose(p, operand(select, 0), if_true.at[i], if_false.at[i]);
    return output(p, l, result);
}

static Value redo_resize(struct pass *p, struct legalizer *l, Value cast)
{
    return output(p, l,
                  resize_limbs(p, input(p, l, cast, 0), width_of(cast), LLVMIsASExtInst(cast)));
}

static Value redo_conversion(struct pass *p, struct legalizer *l, Value cast)
{
    LLVMOpcode opcode = opcode_of(cast);
    if (MAX(width_of(cast), width_of(operand(cast, 0))) > 64)
        return fail(p, cast, "a conversion of more than 64 bits needs intrinsics expanded first");
    if (!width_of(cast))
        return convert(p, opcode, widened(p, input(p, l, cast, 0), opcode == LLVMSIToFP),
                       LLVMTypeOf(cast));
    Value wide = convert(p, opcode, operand(cast, 0), width_of(cast) > 32 ? p->i64 : p->i32);
    return output(p, l, resize_limbs(p, split_into_limbs(p, wide), width_of(cast), false));
}

/* Between a double and its two words. */
static Value redo_bitcast(struct pass *p, struct legalizer *l, Value cast)
{
    Value from = operand(cast, 0);
    Type pair = LLVMVectorType(p->i32, 2);
    if (LLVMTypeOf(cast) == p->f64) {
        const Value *words = limbs_of(p, l, from).at;
        return targets_dxil(p) ? call_shader_intrinsic(p, "asdouble", p->f64, words, 2)
                               : bitcast(p, from_lanes(p, pair, words), p->f64);
    }
    if (LLVMTypeOf(from) != p->f64)
        return LLVMTypeOf(from) == LLVMTypeOf(cast) ? from : NULL;
    Type two = LLVMStructTypeInContext(p->context, (Type[]){p->i32, p->i32}, 2, false);
    Value words = targets_dxil(p) ? call_shader_intrinsic(p, "splitdouble", two, &from, 1)
                                  : bitcast(p, from, pair);
    struct limbs limbs = new_limbs(p, 64);
    for (unsigned i = 0; i < 2; i++)
        limbs.at[i] = (targets_dxil(p) ? member : lane)(p, words, i);
    return output(p, l, limbs);
}

static Value redo_gep(struct pass *p, struct legalizer *l, Value gep)
{
    for (unsigned i = 1; i < operand_count(gep); i++)
        LLVMSetOperand(gep, i, resize_limbs(p, input(p, l, gep, i), 32, true).at[0]);
    return NULL;
}

/* A switch on a wide value becomes one on the number of its case. */
static Value redo_switch(struct pass *p, struct legalizer *l, Value old)
{
    struct limbs value = input(p, l, old, 0);
    unsigned count = LLVMGetNumSuccessors(old);
    Value selector = value.count > 1 ? u32(p, 0) : value.at[0];
    Value *labels = NEW(p->arena, Value, count);
    for (unsigned i = 1; i < count; i++) {
        struct limbs label = limbs_of(p, l, LLVMGetSwitchCaseValue(old, i));
        labels[i] = value.count > 1 ? u32(p, i) : label.at[0];
        if (value.count > 1)
            selector = choose(p, compare_limbs(p, LLVMIntEQ, value, label), labels[i], selector);
    }
    Value fresh = LLVMBuildSwitch(p->builder, selector, LLVMGetSuccessor(old, 0), count);
    for (unsigned i = 1; i < count; i++)
        LLVMAddCase(fresh, labels[i], LLVMGetSuccessor(old, i));
    copy_hints(fresh, old);
    return fresh;
}

static Value redo_phi(struct pass *p, struct legalizer *l, Value phi)
{
    struct limbs limbs = new_limbs(p, width_of(phi));
    for (unsigned i = 0; i < limbs.count; i++)
        limbs.at[i] = LLVMBuildPhi(p->builder, p->i32, "");
    build_after(p, phi);
    Value joined = output(p, l, limbs);
    LLVMReplaceAllUsesWith(phi, joined);
    map_put(p->arena, &l->limbs, phi, map_get(&l->limbs, joined));
    PUSH(p->arena, l->phis, phi);
    return NULL;
}

typedef Value limb_rule(struct pass *, struct legalizer *, Value instruction);

static limb_rule *rule_for(Value instruction)
{
    static limb_rule *const rules[] = {
        [LLVMICmp] = redo_compare,      [LLVMSelect] = redo_select,
        [LLVMTrunc] = redo_resize,      [LLVMZExt] = redo_resize,
        [LLVMSExt] = redo_resize,       [LLVMFPToUI] = redo_conversion,
        [LLVMFPToSI] = redo_conversion, [LLVMUIToFP] = redo_conversion,
        [LLVMSIToFP] = redo_conversion, [LLVMBitCast] = redo_bitcast,
        [LLVMGetElementPtr] = redo_gep, [LLVMSwitch] = redo_switch,
        [LLVMPHI] = redo_phi,
    };
    LLVMOpcode opcode = opcode_of(instruction);
    for (unsigned i = 0; i <= operand_count(instruction); i++) {
        Value value = i ? operand(instruction, i - 1) : instruction;
        if (is_vector(LLVMTypeOf(value)) || width_of(value) > MAX_WIDTH)
            return NULL;
    }
    if (LLVMIsABinaryOperator(instruction))
        return redo_binary;
    return opcode < COUNT(rules) ? rules[opcode] : NULL;
}

static void legalize_function(struct pass *p, struct legalizer *l, Value function)
{
    Values work = {0};
    ir_remove_unreachable_blocks(function);
    BlockInfos blocks = describe_blocks(p->arena, function);
    EACH (info, blocks)
        EACH_IN_BLOCK (instruction, info->block)
            if (needs_other_widths(&l->widths, instruction) && rule_for(instruction))
                PUSH(p->arena, work, instruction);
    EACH (instruction, work)
        REWRITE(p, *instruction, rule_for(*instruction)(p, l, *instruction));
    EACH (phi, l->phis)
        for (unsigned i = 0; i < limbs_of(p, l, *phi).count; i++)
            FILL_PHI(p, limbs_of(p, l, *phi).at[i], *phi, option, limbs_of(p, l, option).at[i]);
    if (work.count)
        host_run_stock_on(p->host, function, "adce");
}

void legalize_integers(struct pass *p)
{
    struct widths widths = kept_widths(p, true);
    EACH_FUNCTION (function, p->module) {
        struct legalizer l = {.widths = widths};
        if (!LLVMIsDeclaration(function))
            legalize_function(p, &l, function);
    }
}
