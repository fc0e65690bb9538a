#include "mutate.h"

/* The instruction that is changed, or before which code is added. */
struct site {
    struct mutator *m;
    Module module;
    LLVMContextRef context;
    LLVMBuilderRef builder;
    Value at;
};

static Type any_integer_type(struct site *s)
{
    static const unsigned widths[] = {1, 8, 16, 16, 32, 32, 32, 64, 64, 3, 24, 48, 128};
    return LLVMIntTypeInContext(s->context, ANY_OF(s->m, widths));
}

static Type any_scalar_type(struct site *s)
{
    static Type (*const floats[])(LLVMContextRef) = {LLVMHalfTypeInContext, LLVMFloatTypeInContext,
                                                     LLVMDoubleTypeInContext};
    return BELOW(s->m, 3) ? any_integer_type(s) : ANY_OF(s->m, floats)(s->context);
}

static Type any_type(struct site *s)
{
    uint64_t choice = BELOW(s->m, 12);
    if (choice < 3)
        return LLVMVectorType(any_scalar_type(s), 1 + BELOW(s->m, choice ? 4 : 17));
    if (choice == 3)
        return LLVMArrayType2(any_type(s), BELOW(s->m, 5));
    if (choice != 4)
        return any_scalar_type(s);
    Type members[] = {any_type(s), any_type(s)};
    return LLVMStructTypeInContext(s->context, members, BELOW(s->m, 3), (LLVMBool)BELOW(s->m, 2));
}

static Value any_constant(struct site *s, Type type)
{
    static const double floats[] = {-0.0, 0.5, -1, 1e30, 1e-40, __builtin_inf(), __builtin_nan("")};
    if (is_kind(type, LLVMTokenTypeKind))
        return LLVMConstNull(type);
    if (is_kind(type, LLVMTargetExtTypeKind) || !BELOW(s->m, 12))
        return BELOW(s->m, 2) ? LLVMGetPoison(type) : LLVMGetUndef(type);
    if (integer_width(type))
        return ir_constant_integer(type, (uint64_t)mutate_number(s->m, 0), true);
    return is_float(type) ? LLVMConstReal(type, ANY_OF(s->m, floats)) : LLVMConstNull(type);
}

/* Globals, arguments, and what comes earlier in the instruction's block or in its dominators. */
static Values values_before(struct site *s, Value instruction)
{
    struct arena *arena = s->m->arena;
    Value function = function_of(instruction);
    struct map info_of = info_by_block(arena, describe_blocks(arena, function));
    Values values = {0};
    EACH_GLOBAL (global, s->module)
        PUSH(arena, values, global);
    EACH_LINKED(Value, argument, LLVMGetFirstParam(function), LLVMGetNextParam)
    PUSH(arena, values, argument);
    for (Block block = LLVMGetInstructionParent(instruction); block;) {
        for (Value i = LLVMGetFirstInstruction(block); i && i != instruction;
             i = LLVMGetNextInstruction(i))
            PUSH(arena, values, i);
        const struct block_info *info = map_get(&info_of, block);
        block = info ? info->dominator : NULL;
    }
    return values;
}

/* A null type stands for any pointer. */
static Value any_value_before(struct site *s, Value instruction, Type type)
{
    Values values = values_before(s, instruction);
    Value chosen = NULL;
    uint64_t seen = 0;
    EACH (value, values)
        if ((type ? LLVMTypeOf(*value) == type : is_pointer(LLVMTypeOf(*value))) &&
            !BELOW(s->m, ++seen))
            chosen = *value;
    if (chosen && (!type || BELOW(s->m, 6)))
        return chosen;
    return type ? any_constant(s, type) : LLVMBuildAlloca(s->builder, any_type(s), "");
}

static Value any_value(struct site *s, Type type)
{
    return any_value_before(s, s->at, type);
}

static Value any_pointer(struct site *s)
{
    return any_value(s, NULL);
}

static Value any_index(struct site *s)
{
    return any_value(s, LLVMInt32TypeInContext(s->context));
}

/* Loaded, since a constant would fold whatever is built on it. */
static Value any_unknown(struct site *s, Type type)
{
    Value value = any_value(s, type);
    return LLVMIsAConstant(value) ? LLVMBuildLoad2(s->builder, type, any_pointer(s), "") : value;
}

static Value any_condition(struct site *s)
{
    Value index = any_unknown(s, LLVMInt32TypeInContext(s->context));
    return LLVMBuildICmp(s->builder, LLVMIntEQ + BELOW(s->m, 10), index, any_index(s), "");
}

static Value convert(struct site *s, Value value, Type to)
{
    LLVMOpcode cast =
        LLVMGetCastOpcode(value, (LLVMBool)BELOW(s->m, 2), to, (LLVMBool)BELOW(s->m, 2));
    return LLVMBuildCast(s->builder, cast, value, to, "");
}

/* Each of these gives a value of the old one's type. */

static Value another(struct site *s, Value old)
{
    return any_value(s, LLVMTypeOf(old));
}

static Value constant(struct site *s, Value old)
{
    if (!is_constant_int(old))
        return any_constant(s, LLVMTypeOf(old));
    return ir_constant_integer(LLVMTypeOf(old), (uint64_t)mutate_number(s->m, constant_u32(old)),
                               true);
}

static Value selected(struct site *s, Value old)
{
    Value condition = any_condition(s);
    return BELOW(s->m, 8) ? LLVMBuildSelect(s->builder, condition, old, another(s, old), "")
                          : LLVMBuildFreeze(s->builder, old, "");
}

static Value stored_and_loaded(struct site *s, Value old)
{
    Type type = LLVMTypeOf(old);
    Type array = LLVMArrayType2(type, 1 + BELOW(s->m, 4));
    Value memory = BELOW(s->m, 2) ? any_pointer(s) : LLVMBuildAlloca(s->builder, array, "");
    LLVMBuildStore(s->builder, old, memory);
    if (BELOW(s->m, 2))
        memory = ir_build_gep(s->builder, type, memory, (Value[]){any_index(s)}, 1);
    return LLVMBuildLoad2(s->builder, type, memory, "");
}

static Value in_a_composite(struct site *s, Value old)
{
    Type type = LLVMTypeOf(old);
    if (is_vector(type) || !(scalar_bits(type) || is_pointer(type)) || BELOW(s->m, 2)) {
        Value array = any_unknown(s, LLVMArrayType2(type, 2));
        array = LLVMBuildInsertValue(s->builder, array, old, 1, "");
        return LLVMBuildExtractValue(s->builder, array, BELOW(s->m, 2), "");
    }
    Value vector = any_value(s, LLVMVectorType(type, 1 + BELOW(s->m, 6)));
    vector = LLVMBuildInsertElement(s->builder, vector, old, any_index(s), "");
    return LLVMBuildExtractElement(s->builder, vector, any_index(s), "");
}

static Value moved_pointer(struct site *s, Value old)
{
    Type type = LLVMTypeOf(old);
    if (BELOW(s->m, 6)) {
        Value index = any_value(s, any_integer_type(s));
        return ir_build_gep(s->builder, any_type(s), old, &index, 1);
    }
    if (BELOW(s->m, 2))
        return LLVMBuildPointerCast(s->builder, any_pointer(s), type, "");
    return LLVMBuildIntToPtr(s->builder, convert(s, old, any_integer_type(s)), type, "");
}

static Value any_intrinsic(struct site *s, Value x, Value y)
{
    static const char *const names[] = {
        "ctpop",        "bswap",         "bitreverse", "smax",     "umin",      "uadd.sat",
        "ssub.sat",     "sshl.sat",      "fshl",       "fshr",     "sqrt",      "fabs",
        "exp",          "log10",         "pow",        "copysign", "fma",       "fmuladd",
        "minimum",      "maxnum",        "tanh",       "round",    "roundeven", "atan2",
        "ldexp",        "scmp",          "fptosi.sat", "lrint",    "powi",      "expect",
        "canonicalize", "vector.reverse"};
    const char *name = format(s->m->arena, "llvm.%s", ANY_OF(s->m, names));
    Value call = NULL;
    for (size_t count = 1; !call && count <= 3; count++)
        call = ir_call_intrinsic(s->builder, name, LLVMTypeOf(x), (Value[]){x, y, x}, count);
    return call ? call : x;
}

/* Computes in another type. */
static Value computed(struct site *s, Value old)
{
    static const LLVMOpcode for_floats[] = {LLVMFAdd, LLVMFSub, LLVMFMul, LLVMFDiv, LLVMFRem};
    static const LLVMOpcode for_integers[] = {LLVMAdd,  LLVMSub,  LLVMMul, LLVMUDiv, LLVMSDiv,
                                              LLVMURem, LLVMSRem, LLVMShl, LLVMLShr, LLVMAShr,
                                              LLVMAnd,  LLVMOr,   LLVMXor};
    Type type = LLVMTypeOf(old);
    if (!scalar_bits(type))
        return is_pointer(type) ? moved_pointer(s, old) : selected(s, old);
    Type other = with_lanes_of(type, any_scalar_type(s));
    Value x = convert(s, old, other);
    Value y = convert(s, another(s, old), other);
    LLVMOpcode opcode = is_float(other) ? ANY_OF(s->m, for_floats) : ANY_OF(s->m, for_integers);
    return convert(
        s, BELOW(s->m, 2) ? any_intrinsic(s, x, y) : LLVMBuildBinOp(s->builder, opcode, x, y, ""),
        type);
}

static Value reinterpreted(struct site *s, Value old)
{
    Type type = LLVMTypeOf(old);
    Type lane = any_scalar_type(s);
    unsigned bits = scalar_bits(type) * lane_count(type);
    if (!bits || bits % scalar_bits(lane))
        return computed(s, old);
    Value cast = LLVMBuildBitCast(s->builder, old, sequence_of(lane, bits / scalar_bits(lane)), "");
    return LLVMBuildBitCast(s->builder, computed(s, cast), type, "");
}

/* A phi for the block's predecessors as they are now, with the values of `old` where it has any. */
static Value new_phi(struct site *s, Block block, Type type, Value old)
{
    LLVMPositionBuilder(s->builder, block, LLVMGetFirstInstruction(block));
    LLVMSetCurrentDebugLocation2(s->builder, NULL);
    Value phi = LLVMBuildPhi(s->builder, type, "");
    struct map values = {0};
    for (unsigned i = 0; old && i < LLVMCountIncoming(old); i++)
        map_put(s->m->arena, &values, LLVMGetIncomingBlock(old, i), LLVMGetIncomingValue(old, i));
    EACH_USE (use, LLVMBasicBlockAsValue(block)) {
        Value branch = LLVMIsAInstruction(LLVMGetUser(use));
        Block from = branch ? LLVMGetInstructionParent(branch) : NULL;
        if (from && !map_get(&values, from))
            map_put(s->m->arena, &values, from, any_value_before(s, branch, type));
        if (from)
            LLVMAddIncoming(phi, (Value[]){map_get(&values, from)}, &from, 1);
    }
    return phi;
}

static Value merged(struct site *s, Value old)
{
    return new_phi(s, LLVMGetInstructionParent(s->at), LLVMTypeOf(old), NULL);
}

static void change_operand(struct site *s)
{
    static Value (*const changes[])(struct site *, Value) = {
        another,           another,        another,  constant, constant,      selected,
        stored_and_loaded, in_a_composite, computed, computed, reinterpreted, merged};
    unsigned index = BELOW(s->m, MAX(operand_count(s->at), 1));
    Value old = index < operand_count(s->at) ? operand(s->at, index) : NULL;
    if (!old || LLVMValueIsBasicBlock(old) || is_kind(LLVMTypeOf(old), LLVMMetadataTypeKind))
        return;
    /* LLVM takes these operands for constants without looking. */
    bool is_fixed = LLVMIsAConstant(old) && ((LLVMIsASwitchInst(s->at) && index) ||
                                             (LLVMIsAGetElementPtrInst(s->at) && index > 1));
    if (!is_fixed)
        LLVMSetOperand(
            s->at, index,
            (LLVMTypeIsSized(LLVMTypeOf(old)) ? ANY_OF(s->m, changes) : another)(s, old));
}

static void delete_instruction(struct site *s)
{
    if (LLVMIsATerminatorInst(s->at))
        return;
    if (LLVMGetFirstUse(s->at))
        LLVMReplaceAllUsesWith(s->at, another(s, s->at));
    LLVMInstructionEraseFromParent(s->at);
}

/* Repeats an earlier instruction, on other operands. */
static void repeat_instruction(struct site *s)
{
    Values values = values_before(s, s->at);
    Value model = values.count ? values.at[BELOW(s->m, values.count)] : s->at;
    if (!LLVMIsAInstruction(model) || LLVMIsATerminatorInst(model) || LLVMIsAPHINode(model))
        return;
    Value copy = LLVMInstructionClone(model);
    LLVMInsertIntoBuilder(s->builder, copy);
    if (!is_void(LLVMTypeOf(copy)) && LLVMTypeIsSized(LLVMTypeOf(copy)) && BELOW(s->m, 2))
        LLVMBuildStore(s->builder, copy, any_pointer(s));
    LLVMPositionBuilderBefore(s->builder, s->at = copy);
    change_operand(s);
}

static void change_callee(struct site *s)
{
    uint64_t seen = 0;
    EACH_FUNCTION (function, s->module)
        if (LLVMIsACallInst(s->at) &&
            LLVMGlobalGetValueType(function) == LLVMGetCalledFunctionType(s->at) &&
            !BELOW(s->m, ++seen))
            LLVMSetOperand(s->at, LLVMGetNumOperands(s->at) - 1, function);
}

static void add_access(struct site *s)
{
    Value from = any_pointer(s);
    Value value = LLVMBuildLoad2(s->builder, any_type(s), from, "");
    if (BELOW(s->m, 2))
        LLVMSetAlignment(value, 1U << BELOW(s->m, 5));
    value = BELOW(s->m, 2) ? computed(s, value) : value;
    LLVMBuildStore(s->builder, value, any_pointer(s));
}

static void add_atomic(struct site *s)
{
    const LLVMAtomicOrdering order = LLVMAtomicOrderingMonotonic;
    Value pointer = any_pointer(s);
    Value x = any_value(s, any_scalar_type(s));
    Value result =
        BELOW(s->m, 3)
            ? LLVMBuildAtomicRMW(s->builder, BELOW(s->m, LLVMAtomicRMWBinOpUSubSat + 1), pointer, x,
                                 order, false)
            : LLVMBuildAtomicCmpXchg(s->builder, pointer, x, another(s, x), order, order, false);
    LLVMBuildStore(s->builder, result, any_pointer(s));
}

static void add_copy(struct site *s)
{
    Value to = any_pointer(s);
    Value size = any_value(s, BELOW(s->m, 2) ? LLVMInt32TypeInContext(s->context)
                                             : LLVMInt64TypeInContext(s->context));
    unsigned alignment = 1U << BELOW(s->m, 4);
    if (BELOW(s->m, 3))
        (BELOW(s->m, 2) ? LLVMBuildMemCpy : LLVMBuildMemMove)(s->builder, to, alignment,
                                                              any_pointer(s), alignment, size);
    else
        LLVMBuildMemSet(s->builder, to, any_value(s, LLVMInt8TypeInContext(s->context)), size,
                        alignment);
}

/* Never the entry, which can have no predecessor. */
static Block any_block(struct site *s, Block fallback)
{
    uint64_t seen = 0;
    EACH_BLOCK (block, LLVMGetBasicBlockParent(fallback))
        if (LLVMGetPreviousBasicBlock(block) && !BELOW(s->m, ++seen))
            fallback = block;
    return fallback;
}

static void mend_phis(struct site *s, Value function)
{
    EACH_IN_FUNCTION (phi, function) {
        if (!LLVMIsAPHINode(phi))
            continue;
        LLVMReplaceAllUsesWith(phi,
                               new_phi(s, LLVMGetInstructionParent(phi), LLVMTypeOf(phi), phi));
        LLVMInstructionEraseFromParent(phi);
    }
}

/* Splits the block, and lets its first half branch to the second and elsewhere. */
static void add_branch(struct site *s)
{
    Value condition = any_condition(s);
    Value selector = any_unknown(s, any_integer_type(s));
    Block first = LLVMGetInstructionParent(s->at);
    Block second = ir_split_block(s->at);
    LLVMPositionBuilderAtEnd(s->builder, first);
    if (BELOW(s->m, 3)) {
        LLVMBuildCondBr(s->builder, condition, second, any_block(s, second));
    } else {
        Value choice = LLVMBuildSwitch(s->builder, selector, second, 2);
        for (uint64_t i = BELOW(s->m, 4); i--;)
            LLVMAddCase(choice, ir_constant_integer(LLVMTypeOf(selector), i, false),
                        any_block(s, second));
    }
    mend_phis(s, LLVMGetBasicBlockParent(first));
}

static void retarget_branch(struct site *s)
{
    Block block = LLVMGetInstructionParent(s->at);
    Value branch = LLVMGetBasicBlockTerminator(block);
    if (LLVMGetNumSuccessors(branch) && BELOW(s->m, 8)) {
        unsigned index = BELOW(s->m, LLVMGetNumSuccessors(branch));
        LLVMSetSuccessor(branch, index, any_block(s, block));
    } else {
        LLVMInstructionEraseFromParent(branch);
        LLVMPositionBuilderAtEnd(s->builder, block);
        BELOW(s->m, 2) ? LLVMBuildUnreachable(s->builder)
                       : LLVMBuildBr(s->builder, any_block(s, block));
    }
    mend_phis(s, LLVMGetBasicBlockParent(block));
}

void mutate_module(struct mutator *m, Module module)
{
    static void (*const changes[])(struct site *) = {
        change_operand, change_operand,     change_operand,     change_operand, change_operand,
        change_operand, delete_instruction, repeat_instruction, change_callee,  add_access,
        add_access,     add_atomic,         add_copy,           add_branch,     retarget_branch};
    struct site s = {m, module, .context = LLVMGetModuleContext(module)};
    uint64_t seen = 0;
    EACH_INSTRUCTION (instruction, module)
        if (!LLVMIsAPHINode(instruction) && !BELOW(m, ++seen))
            s.at = instruction;
    if (!s.at)
        return;
    s.builder = LLVMCreateBuilderInContext(s.context);
    LLVMPositionBuilderBefore(s.builder, s.at);
    ANY_OF(m, changes)(&s);
    LLVMDisposeBuilder(s.builder);
}
