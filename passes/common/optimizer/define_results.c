/* Gives a meaning to what LLVM leaves undefined, as docs/semantics.md states it, as far as plain
 * IR can say it: no flag, attribute or assumption promises anything, `undef` and poison are 0,
 * `unreachable` returns, and an operation on constants has its result.
 * Needs calls inlined. Leaves no guards and no convergence tokens. */
#include "common/optimizer/define_results.h"

#include "common/base/widths.h"
#include "common/flow/flow_hints.h"
#include "common/flow/legalize_flow.h"
#include "common/optimizer/guards.h"
#include "common/optimizer/partial.h"
#include "common/reserved.h"
#include "common/target.h"

/* All branches back to one header must share the new node, as they did the old. */
static void allow_endless_loop(struct pass *p, struct map *renewed, Value terminator)
{
    Value old = attached_metadata(terminator, LOOP_METADATA);
    if (!old)
        return;
    if (!map_get(renewed, old)) {
        Values properties = metadata_operands(p->arena, old);
        Values kept = {0};
        for (size_t i = 1; i < properties.count; i++) {
            Values words = metadata_operands(p->arena, properties.at[i]);
            if (!words.count ||
                !same_text(metadata_text(p->arena, words.at[0]), "llvm.loop.mustprogress"))
                PUSH(p->arena, kept, properties.at[i]);
        }
        bool is_same = kept.count + 1 >= properties.count;
        map_put(p->arena, renewed, old,
                is_same ? old : self_referring_node(p, kept.at, kept.count));
    }
    attach_metadata(terminator, LOOP_METADATA, map_get(renewed, old));
}

static void fill_mask(struct pass *p, Value shuffle)
{
    unsigned count = LLVMGetNumMaskElements(shuffle);
    Value *mask = NEW(p->arena, Value, count);
    bool has_gap = false;
    for (unsigned i = 0; i < count; i++) {
        has_gap |= LLVMGetMaskValue(shuffle, i) < 0;
        mask[i] = u32(p, (uint32_t)MAX(LLVMGetMaskValue(shuffle, i), 0));
    }
    if (!has_gap)
        return;
    build_before(p, shuffle);
    replace_instruction(shuffle,
                        LLVMBuildShuffleVector(p->builder, operand(shuffle, 0), operand(shuffle, 1),
                                               LLVMConstVector(mask, count), ""));
}

void drop_promises(struct pass *p, Value function)
{
    struct map renewed = {0};
    ir_drop_promises(function);
    EACH_IN_FUNCTION (instruction, function) {
        ir_drop_promises(instruction);
        if (LLVMIsATerminatorInst(instruction))
            allow_endless_loop(p, &renewed, instruction);
        else if (LLVMIsAShuffleVectorInst(instruction))
            fill_mask(p, instruction);
        else if (is_call_to(instruction, "llvm.assume"))
            LLVMInstructionEraseFromParent(instruction);
        else if (is_call_to(instruction, "llvm.invariant.start"))
            replace_instruction(instruction, LLVMConstNull(LLVMTypeOf(instruction)));
    }
}

/* A store of `undef` leaves the old value, also by way of a `freeze`, and these operations have
 * operands that go unused. */
static bool may_be_undefined(Value instruction, unsigned position)
{
    const char *name = operation_name(instruction);
    bool is_raw =
        same_text(name, "resource.load.rawbuffer") || same_text(name, "resource.store.rawbuffer");
    return LLVMIsAStoreInst(instruction) || LLVMIsAFreezeInst(instruction) ||
           (is_raw && position > 1) || after_prefix(name, "dx.op.") ||
           same_text(name, "load.input") || same_text(name, "store.output");
}

static void zero_undefined_operands(Value instruction)
{
    for (unsigned i = 0, count = operand_count(instruction); i < count; i++) {
        Value old = operand(instruction, i);
        if ((LLVMIsUndef(old) || LLVMIsAConstantVector(old)) && scalar_bits(LLVMTypeOf(old)) &&
            !may_be_undefined(instruction, i))
            LLVMSetOperand(instruction, i, ir_zero_undefined(old));
    }
}

/* Their last operand says whether one input gives poison. */
static const struct {
    const char *name;
} optionally_partial[] = {{"llvm.abs"}, {"llvm.ctlz"}, {"llvm.cttz"}};

/* HLSL's functions agree with these where LLVM can fold them, but for a negative base. */
static const struct {
    const char *name, *generic;
} approximations[] = {{"pow", "llvm.pow"}, {"atan2", "llvm.atan2"}};

static Value define_call(struct pass *p, Value call)
{
    if (ROW_FOR(p, optionally_partial, call) && is_known_call(call))
        LLVMSetOperand(call, 1, integer(p->i1, 0));
    __typeof__(&*approximations) row = ROW_FOR(p, approximations, call);
    if (!row || !is_reserved_call(call))
        return NULL;
    Value a = operand(call, 0);
    Value b = operand(call, 1);
    bool is_power = same_text(row->name, "pow");
    /* As in DXC, a square is right for a negative base too. */
    if (is_power && b == real(LLVMTypeOf(b), 2))
        return with_fast_math_of(float_mul(p, a, a), call);
    if (!LLVMIsAConstant(a) || !LLVMIsAConstant(b) ||
        (is_power && !LLVMIsNull(float_compare(p, LLVMRealOLT, a, real(LLVMTypeOf(a), 0)))))
        return NULL;
    return folded_intrinsic(p, row->generic, LLVMTypeOf(call), LIST(a, b));
}

/* What is left of a guard on an address. */
static bool adds_nothing(struct pass *p, Value gep)
{
    return opcode_of(gep) == LLVMGetElementPtr && LLVMGetGEPSourceElementType(gep) == p->i8 &&
           operand_count(gep) == 2 && LLVMIsNull(operand(gep, 1)) &&
           LLVMTypeOf(gep) == LLVMTypeOf(operand(gep, 0));
}

static Value define_value(struct pass *p, Value instruction)
{
    if (adds_nothing(p, instruction))
        return operand(instruction, 0);
    ir_drop_promises(instruction);
    zero_undefined_operands(instruction);
    Value result = complete_operation(p, instruction);
    if (!result && LLVMIsACallInst(instruction))
        result = define_call(p, instruction);
    if (result || !scalar_bits(LLVMTypeOf(instruction)))
        return result;
    result = ir_fold(instruction);
    return result && !LLVMIsAConstantExpr(result) ? ir_zero_undefined(result) : NULL;
}

/* Definitions come first, so that a chain of constants folds at once. */
void define_values(struct pass *p, Value function)
{
    BlockInfos blocks = describe_blocks(p->arena, function);
    EACH (info, blocks) {
        EACH_IN_BLOCK (instruction, info->block) {
            build_before(p, instruction);
            Value result = define_value(p, instruction);
            if (result)
                replace_instruction(instruction, result);
        }
    }
}

/* The first stops LLVM from doing an integer operation as a float one, and the second from
 * assuming that the hardware keeps denormals. */
static void describe_floats(Value function)
{
    static const char denormals[] = "denormal-fp-math-f32";
    add_attribute(function, "noimplicitfloat", 0);
    if (!function_attribute(function, denormals))
        LLVMAddTargetDependentFunctionAttr(function, denormals, "dynamic,dynamic");
}

/* A front end may have declared one without saying that it is convergent. */
static void describe_if_reserved(Value declaration)
{
    LLVMUseRef use = LLVMGetFirstUse(declaration);
    if (use && LLVMIsACallInst(LLVMGetUser(use)) && is_reserved_call(LLVMGetUser(use)))
        describe_reserved(LLVMGetUser(use));
}

void define_results(struct pass *p)
{
    remove_guards(p);
    make_flow_plain(p);
    EACH_FUNCTION (function, p->module) {
        if (LLVMIsDeclaration(function)) {
            describe_if_reserved(function);
            continue;
        }
        drop_promises(p, function);
        define_values(p, function);
        describe_floats(function);
        note_narrow_arithmetic(p, function);
    }
    /* The optimizer would reason that no barrier can change an internal variable. */
    Values shared = globals_in_space(p->arena, p->module, GROUPSHARED_SPACE);
    EACH (variable, shared) {
        LLVMSetLinkage(*variable, LLVMExternalLinkage);
        LLVMSetVisibility(*variable, LLVMHiddenVisibility);
        LLVMSetDLLStorageClass(*variable, LLVMDefaultStorageClass);
    }
}
