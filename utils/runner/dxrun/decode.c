/* From LLVM's instructions to the program. Whatever is not implemented is refused here, before
 * anything runs, whether or not it would be reached. */
#include "operations.h"
#include "values.h"

#include <llvm/Config/llvm-config.h>
#include <string.h>

static const Operation *find_operation(const Operation *const *tables, unsigned code)
{
    for (; *tables; tables++)
        for (const Operation *row = *tables; row->run; row++)
            if (row->code == code)
                return row;
    return NULL;
}

static bool calls(LLVMValueRef call, const char *prefix)
{
    size_t length;
    const char *name = LLVMGetValueName2(LLVMGetCalledValue(call), &length);
    return length >= strlen(prefix) && !memcmp(name, prefix, strlen(prefix));
}

static void decode_call(Decoder *decoder, Instruction *instruction)
{
    static const Operation *const tables[] = {
        math_operations,   bit_operations,    handle_operations,
        buffer_operations, texel_operations,  thread_operations,
        wave_operations,   sample_operations, NULL};
    static const Operation *const quad_tables[] = {quad_operations, quad_sample_operations, NULL};
    LLVMValueRef call = instruction->source;
    unsigned count = LLVMGetNumArgOperands(call), first = 1;
    if (calls(call, "llvm.lifetime.")) {
        instruction->operation = &lifetime_marker;
        first = count - 1;
    } else if (calls(call, "dx.op.") && count && LLVMIsAConstantInt(LLVMGetOperand(call, 0))) {
        unsigned code = LLVMConstIntGetZExtValue(LLVMGetOperand(call, 0));
        const Operation *of_quad = find_operation(quad_tables, code);
        instruction->operation = of_quad ? of_quad : find_operation(tables, code);
        decoder->program->uses_quads |= of_quad != NULL;
    }
    if (!instruction->operation) {
        size_t length;
        quit(UNSUPPORTED, "%s", LLVMGetValueName2(LLVMGetCalledValue(call), &length));
    }
    instruction->operand_count = count - first;
    instruction->operands = decode_operands(decoder, call, first, count - first);
}

static enum fold fold_of(LLVMValueRef atomic)
{
    static const struct {
        LLVMAtomicRMWBinOp operation;
        enum fold fold;
    } folds[] = {
        {LLVMAtomicRMWBinOpXchg, FOLD_EXCHANGE},  {LLVMAtomicRMWBinOpAdd, FOLD_ADD},
        {LLVMAtomicRMWBinOpSub, FOLD_SUBTRACT},   {LLVMAtomicRMWBinOpAnd, FOLD_AND},
        {LLVMAtomicRMWBinOpOr, FOLD_OR},          {LLVMAtomicRMWBinOpXor, FOLD_XOR},
        {LLVMAtomicRMWBinOpMax, FOLD_SIGNED_MAX}, {LLVMAtomicRMWBinOpMin, FOLD_SIGNED_MIN},
        {LLVMAtomicRMWBinOpUMax, FOLD_MAX},       {LLVMAtomicRMWBinOpUMin, FOLD_MIN},
    };
    for (size_t i = 0; i < COUNT(folds); i++)
        if (folds[i].operation == LLVMGetAtomicRMWBinOp(atomic))
            return folds[i].fold;
    refuse_value("the atomic", atomic);
}

static void decode_details(const Decoder *decoder, Instruction *instruction)
{
    LLVMValueRef source = instruction->source;
    LLVMOpcode code = LLVMGetInstructionOpcode(source);
    if (code == LLVMAdd || code == LLVMSub || code == LLVMMul || code == LLVMShl) {
        instruction->no_signed_wrap = LLVMGetNSW(source);
        instruction->no_unsigned_wrap = LLVMGetNUW(source);
    } else if (code == LLVMUDiv || code == LLVMSDiv || code == LLVMLShr || code == LLVMAShr) {
        instruction->is_exact = LLVMGetExact(source);
    } else if (code == LLVMICmp || code == LLVMFCmp) {
        instruction->detail = code == LLVMICmp ? (unsigned)LLVMGetICmpPredicate(source)
                                               : (unsigned)LLVMGetFCmpPredicate(source);
    } else if (code == LLVMExtractValue || code == LLVMInsertValue) {
        if (LLVMGetNumIndices(source) != 1)
            refuse_value("a nested field", source);
        instruction->detail = LLVMGetIndices(source)[0];
    } else if (code == LLVMAtomicRMW) {
        instruction->detail = fold_of(source);
    } else if (code == LLVMGetElementPtr) {
        instruction->offset = scale_indices(decoder, source, instruction->operands);
    } else if (code == LLVMLoad || code == LLVMStore) {
        LLVMTypeRef type = LLVMTypeOf(code == LLVMLoad ? source : LLVMGetOperand(source, 0));
        if (count_fields(type) != 1)
            refuse_value("a whole struct in memory", source);
    }
}

static unsigned count_value_operands(LLVMValueRef source)
{
    if (LLVMIsATerminatorInst(source))
        return LLVMIsASwitchInst(source) || LLVMGetNumSuccessors(source) == 2;
    return LLVMGetNumOperands(source);
}

static Instruction decode_instruction(Decoder *decoder, LLVMValueRef source)
{
    static const Operation *const tables[] = {arithmetic_instructions, conversion_instructions,
                                              memory_instructions, flow_instructions, NULL};
    Instruction instruction = {.source = source,
                               .type = scalar_of(source),
                               .result = register_of(decoder, source),
                               .field_count = count_fields(LLVMTypeOf(source))};
    if (LLVMIsACallInst(source)) {
        decode_call(decoder, &instruction);
        return instruction;
    }
    instruction.operation = find_operation(tables, LLVMGetInstructionOpcode(source));
    if (!instruction.operation)
        refuse_value("the instruction", source);
    instruction.operand_count = count_value_operands(source);
    instruction.operands = decode_operands(decoder, source, 0, instruction.operand_count);
    decode_details(decoder, &instruction);
    return instruction;
}

static void add_moves(Decoder *decoder, Edge *edge, LLVMValueRef phi, LLVMBasicBlockRef from)
{
    unsigned incoming = 0;
    while (LLVMGetIncomingBlock(phi, incoming) != from)
        incoming++;
    uint32_t to = register_of(decoder, phi);
    uint32_t value = register_of(decoder, LLVMGetIncomingValue(phi, incoming));
    for (unsigned i = 0; i < count_fields(LLVMTypeOf(phi)); i++)
        APPEND(edge->moves, edge->move_count, (Move){to + i, value + i});
}

/* A branch's first successor is its default, so its second is the case 0. */
static uint64_t case_value(LLVMValueRef terminator, unsigned successor)
{
    if (!successor || !LLVMIsASwitchInst(terminator))
        return 0;
#if LLVM_VERSION_MAJOR >= 22
    return LLVMConstIntGetZExtValue(LLVMGetSwitchCaseValue(terminator, successor));
#else
    return LLVMConstIntGetZExtValue(LLVMGetOperand(terminator, 2 * successor));
#endif
}

static void decode_block(Decoder *decoder, LLVMBasicBlockRef source)
{
    Block *blocks = decoder->program->blocks, *block = &blocks[recall(decoder, source)->number];
    for (LLVMValueRef at = LLVMGetFirstInstruction(source); at; at = LLVMGetNextInstruction(at))
        if (!LLVMIsAPHINode(at) && !LLVMIsAAllocaInst(at))
            APPEND(block->instructions, block->instruction_count, decode_instruction(decoder, at));

    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(source);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++) {
        LLVMBasicBlockRef target = LLVMGetSuccessor(terminator, i);
        Edge edge = {.target = &blocks[recall(decoder, target)->number],
                     .value = case_value(terminator, i)};
        for (LLVMValueRef phi = LLVMGetFirstInstruction(target); LLVMIsAPHINode(phi);
             phi = LLVMGetNextInstruction(phi))
            add_moves(decoder, &edge, phi, source);
        APPEND(block->edges, block->edge_count, edge);
    }
}

Program decode_program(LLVMValueRef entry)
{
    Program program = {.block_count = LLVMCountBasicBlocks(entry)};
    program.blocks = allocate(program.block_count, sizeof(Block));
    /* The null pointer's. */
    APPEND(program.objects, program.object_count, (Object){0});
    Decoder decoder = {.program = &program,
                       .layout = LLVMGetModuleDataLayout(LLVMGetGlobalParent(entry))};
    LLVMBasicBlockRef *sources = allocate(program.block_count, sizeof *sources);
    LLVMGetBasicBlocks(entry, sources);
    for (size_t i = 0; i < program.block_count; i++)
        remember(&decoder, sources[i], i);
    for (size_t i = 0; i < program.block_count; i++)
        decode_block(&decoder, sources[i]);
    rank_blocks(&program);
    return program;
}
