/* Functions, their blocks and their branches. Needs marked flow; see common/flow/structure.h. */
#include "common/base/lanes.h"
#include "common/flow/flow_hints.h"
#include "common/flow/structure.h"
#include "model/parameters.h"
#include "model/source.h"
#include "spirv/emit/interface.h"
#include "spirv/legal/endings.h"

static struct label *label_of(struct emitter *e, Block block)
{
    return map_get(&e->labels, block);
}

/* Numbers the dominator tree in preorder. A block that nothing reaches keeps 0, and has no code. */
static void number_blocks(struct emitter *e)
{
    BlockInfos blocks = describe_blocks(e->arena, e->function);
    unsigned *sizes = NEW(e->arena, unsigned, blocks.count);
    struct map info_of = info_by_block(e->arena, blocks);
    for (size_t i = blocks.count; --i;) {
        const struct block_info *above = map_get(&info_of, blocks.at[i].dominator);
        sizes[above - blocks.at] += sizes[i] + 1;
    }
    /* Until all are numbered, `last` is the last that has been given out. */
    for (size_t i = 1; i < blocks.count; i++) {
        struct label *above = label_of(e, blocks.at[i].dominator);
        struct label *own = label_of(e, blocks.at[i].block);
        own->first = own->last = above->last + 1;
        above->last += sizes[i] + 1;
    }
}

static struct slot *new_slot(struct emitter *e, const struct label *block)
{
    e->slot = NEW(e->arena, struct slot, 1);
    *e->slot = (struct slot){.block = block, .position = e->slots.count};
    PUSH(e->arena, e->slots, e->slot);
    return e->slot;
}

static void emit_merge(struct emitter *e, Block header)
{
    static const SpvLoopControlMask loop_controls[] = {[KEEP_LOOP] = SpvLoopControlDontUnrollMask,
                                                       [UNROLL_LOOP] = SpvLoopControlUnrollMask};
    static const SpvSelectionControlMask controls[] = {
        [KEEP_BRANCH] = SpvSelectionControlDontFlattenMask,
        [FLATTEN_BRANCH] = SpvSelectionControlFlattenMask,
        [FORCE_CASES] = SpvSelectionControlDontFlattenMask};
    struct construct construct = marked_construct(header);
    if (construct.resume) {
        enum loop_hint hint = loop_hint_of(e->pass, LLVMGetBasicBlockTerminator(construct.resume));
        emit_statement(e, SpvOpLoopMerge,
                       WORDS(label_of(e, construct.merge)->id, label_of(e, construct.resume)->id,
                             loop_controls[hint]));
    } else if (construct.merge) {
        enum branch_hint hint = branch_hint_of(e->pass, LLVMGetBasicBlockTerminator(header));
        emit_statement(e, SpvOpSelectionMerge,
                       WORDS(label_of(e, construct.merge)->id, controls[hint]));
    }
}

static SpvOp ending_opcode(Value end)
{
    Value before = LLVMGetPreviousInstruction(end);
    if (LLVMIsAReturnInst(end))
        return operand_count(end) ? SpvOpReturnValue : SpvOpReturn;
    if (LLVMIsAUnreachableInst(end))
        return before && is_shader_call(before, "discard") ? SpvOpKill : SpvOpUnreachable;
    if (LLVMIsASwitchInst(end))
        return SpvOpSwitch;
    return LLVMIsConditional(end) ? SpvOpBranchConditional : SpvOpBranch;
}

static void emit_ending(struct emitter *e, Block block)
{
    Value end = LLVMGetBasicBlockTerminator(block);
    if (LLVMGetPreviousInstruction(end) &&
        is_terminator_call(e->arena, LLVMGetPreviousInstruction(end)))
        return;
    Value tested =
        LLVMIsAReturnInst(end) && operand_count(end) ? operand(end, 0) : condition_of(end);
    Code operands = {0};
    if (tested)
        PUSH(e->arena, operands, value_of(e, tested));
    for (unsigned i = 0; i < LLVMGetNumSuccessors(end); i++) {
        if (i && LLVMIsASwitchInst(end))
            PUSH(e->arena, operands, constant_u32(LLVMGetSwitchCaseValue(end, i)));
        PUSH(e->arena, operands, label_of(e, LLVMGetSuccessor(end, i))->id);
    }
    new_slot(e, label_of(e, block));
    if (LLVMIsAReturnInst(end) && is_entry_point(e->function) &&
        stage_of(e->function) == STAGE_AMPLIFICATION && dispatch_nothing(e))
        return;
    emit_merge(e, block);
    emit_statement(e, ending_opcode(end), operands.at, operands.count);
}

/* Its operands are added when all values have their IDs. */
static Id reserve_phi(struct emitter *e, Value phi)
{
    (void)phi;
    return spv_new_id(e->module);
}

static void emit_phi(struct emitter *e, Value phi)
{
    const struct result *result = result_of(e, phi);
    Id type = type_of(e, LLVMTypeOf(phi));
    Code operands = {0};
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
        const struct label *from = label_of(e, LLVMGetIncomingBlock(phi, i));
        Value value = LLVMGetIncomingValue(phi, i);
        e->slot = from->end;
        PUSH(e->arena, operands,
             LLVMIsUndef(value) ? spv_constant(e->module, SpvOpUndef, type, NULL, 0)
                                : value_of(e, value));
        PUSH(e->arena, operands, from->id);
    }
    spv_put_result(e->module, &result->slot->code, SpvOpPhi, type, result->number.id, operands.at,
                   operands.count);
}

static instruction_emitter *emitter_for(Value instruction)
{
    static instruction_emitter *const emitters[] = {
        [LLVMFNeg] = emit_negation,
        [LLVMICmp] = emit_comparison,
        [LLVMFCmp] = emit_comparison,
        [LLVMSelect] = emit_select,
        [LLVMExtractElement] = emit_varying_lane,
        [LLVMInsertElement] = emit_varying_lane,
        [LLVMAlloca] = emit_variable,
        [LLVMLoad] = emit_load,
        [LLVMStore] = emit_store,
        [LLVMAtomicRMW] = emit_atomic,
        [LLVMAtomicCmpXchg] = emit_atomic,
        [LLVMExtractValue] = emit_exchanged,
        [LLVMCall] = emit_call,
        [LLVMPHI] = reserve_phi,
    };
    LLVMOpcode opcode = opcode_of(instruction);
    if (LLVMIsABinaryOperator(instruction))
        return emit_binary;
    if (LLVMIsACastInst(instruction))
        return emit_conversion;
    return opcode < COUNT(emitters) && !moves_lanes(instruction) ? emitters[opcode] : NULL;
}

static void emit_block(struct emitter *e, Block block, Value ordered_from)
{
    struct label *label = label_of(e, block);
    const struct entry_attributes asked = entry_attributes(e->function);
    new_slot(e, label);
    emit_statement(e, SpvOpLabel, &label->id, 1);
    EACH_IN_BLOCK (instruction, block) {
        struct result *result = result_of(e, instruction);
        instruction_emitter *emitter = emitter_for(instruction);
        result->slot = new_slot(e, label);
        if (instruction == ordered_from)
            emit_statement(e, SpvOpBeginInvocationInterlockEXT, NULL, 0);
        if (ordered_from && LLVMIsAReturnInst(instruction))
            emit_statement(e, SpvOpEndInvocationInterlockEXT, NULL, 0);
        e->keeps_special_floats = asked.keeps_special_floats;
        e->is_precise =
            asked.is_precise ||
            (asked.has_precise_values && (is_exact(instruction) || (asked.keeps_special_floats &&
                                                                    LLVMIsACastInst(instruction))));
        Id id = emitter ? emitter(e, instruction) : 0;
        if (id)
            result->number = (struct number){id, LLVMTypeOf(instruction), false};
    }
    label->end = e->slot;
    emit_ending(e, block);
}

static Id parameter_type(struct emitter *e, Value parameter)
{
    Type pointee = argument_pointee(e->arena, parameter);
    return pointee ? spv_pointer_type(e->module, SpvStorageClassFunction, type_of(e, pointee))
                   : type_of(e, LLVMTypeOf(parameter));
}

static void emit_head(struct emitter *e, Id own_id, Code *out)
{
    struct spv_module *m = e->module;
    Code types = {0};
    PUSH(e->arena, types, type_of(e, LLVMGetReturnType(LLVMGlobalGetValueType(e->function))));
    for (unsigned i = 0; i < LLVMCountParams(e->function); i++)
        PUSH(e->arena, types, parameter_type(e, LLVMGetParam(e->function, i)));
    spv_put_result(
        m, out, SpvOpFunction, types.at[0], own_id,
        WORDS(SpvFunctionControlMaskNone, spv_type(m, SpvOpTypeFunction, types.at, types.count)));
    for (unsigned i = 0; i < LLVMCountParams(e->function); i++) {
        Value parameter = LLVMGetParam(e->function, i);
        Id id = spv_new_id(m);
        result_of(e, parameter)->number = (struct number){id, LLVMTypeOf(parameter), false};
        spv_put_result(m, out, SpvOpFunctionParameter, types.at[i + 1], id, NULL, 0);
    }
}

void emit_function(struct emitter *e, Id own_id)
{
    Code *out = &e->module->sections[FUNCTIONS];
    Value ordered_from = begin_interlock(e);
    emit_head(e, own_id, out);
    EACH_BLOCK (block, e->function) {
        struct label *label = NEW(e->arena, struct label, 1);
        label->id = spv_new_id(e->module);
        map_put(e->arena, &e->labels, block, label);
    }
    number_blocks(e);
    EACH_BLOCK (block, e->function)
        emit_block(e, block, ordered_from);
    EACH_IN_FUNCTION (phi, e->function)
        if (LLVMIsAPHINode(phi))
            emit_phi(e, phi);
    EACH (slot, e->slots)
        EACH (word, (*slot)->code)
            PUSH(e->arena, *out, *word);
    spv_put(e->module, out, SpvOpFunctionEnd, NULL, 0);
}
