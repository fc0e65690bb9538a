/* Function bodies. An operand is written as its distance back from the instruction. */
#include "dxil/container/bitcode.h"

enum instruction_code {
    DECLARE_BLOCKS = 1,
    CODE_BINARY,
    CODE_CAST,
    CODE_EXTRACT_LANE = 6,
    CODE_INSERT_LANE,
    CODE_RETURN = 10,
    CODE_BRANCH,
    CODE_SWITCH,
    CODE_UNREACHABLE = 15,
    CODE_PHI,
    CODE_ALLOCA = 19,
    CODE_LOAD,
    CODE_EXTRACT_VALUE = 26,
    CODE_COMPARE = 28,
    CODE_SELECT,
    CODE_CALL = 34,
    CODE_ATOMIC = 38,
    CODE_GEP = 43,
    CODE_STORE,
    CODE_COMPARE_EXCHANGE = 46,
};

/* DXIL's atomics are all relaxed, whatever they say; DXC writes these. */
enum { SEQUENTIALLY_CONSISTENT = 6, ALL_THREADS = 1 };
enum { ALL_FAST_MATH = 0x1F, ALLOCA_HAS_TYPE = 1 << 6, CALL_HAS_TYPE = 1 << 15 };

struct body {
    struct bitcode *b;
    uint32_t next_id;
};

static uint32_t id_of(struct body *f, const void *value_or_block)
{
    return number_in(&f->b->value_ids, value_or_block);
}

static void put_number(struct body *f, uint64_t number)
{
    put(&f->b->bits, number);
}

static void put_value(struct body *f, Value value)
{
    put_number(f, f->next_id - id_of(f, value));
}

/* The reader cannot know the type of a value that it has not met yet. */
static void put_typed_value(struct body *f, Value value)
{
    put_value(f, value);
    if (id_of(f, value) >= f->next_id)
        put_number(f, type_id_of(f->b, value));
}

static void put_pair(struct body *f, Value instruction, unsigned first)
{
    put_typed_value(f, operand(instruction, first));
    put_value(f, operand(instruction, first + 1));
}

/* DXIL has one switch for all fast math: an instruction without it is `precise`. */
static void put_fast_math(struct body *f, Value instruction)
{
    const unsigned needed =
        LLVMFastMathAllowReassoc | LLVMFastMathNoSignedZeros | LLVMFastMathAllowReciprocal;
    if (LLVMCanValueUseFastMathFlags(instruction) &&
        (LLVMGetFastMathFlags(instruction) & needed) == needed)
        put_number(f, ALL_FAST_MATH);
}

static void put_binary(struct body *f, Value instruction, unsigned operation)
{
    put_pair(f, instruction, 0);
    put_number(f, operation);
    put_fast_math(f, instruction);
}

static void put_cast(struct body *f, Value cast, unsigned operation)
{
    put_typed_value(f, operand(cast, 0));
    put_number(f, type_id_of(f->b, cast));
    put_number(f, operation);
}

static void put_compare(struct body *f, Value comparison, unsigned is_float)
{
    put_binary(f, comparison,
               is_float ? LLVMGetFCmpPredicate(comparison) : LLVMGetICmpPredicate(comparison));
}

/* The rest take no number from their row. */
#define PUT_FUNCTION(name)                                                                         \
    static void name(struct body *f, Value instruction, __attribute__((unused)) unsigned none)

PUT_FUNCTION(put_select)
{
    put_pair(f, instruction, 1);
    put_typed_value(f, operand(instruction, 0));
}

PUT_FUNCTION(put_return)
{
    if (operand_count(instruction))
        put_typed_value(f, operand(instruction, 0));
}

PUT_FUNCTION(put_branch)
{
    for (unsigned i = 0; i < LLVMGetNumSuccessors(instruction); i++)
        put_number(f, id_of(f, LLVMGetSuccessor(instruction, i)));
    if (LLVMIsConditional(instruction))
        put_value(f, LLVMGetCondition(instruction));
}

PUT_FUNCTION(put_switch)
{
    put_number(f, type_id_of(f->b, operand(instruction, 0)));
    put_value(f, operand(instruction, 0));
    for (unsigned i = 0; i < LLVMGetNumSuccessors(instruction); i++) {
        if (i)
            put_number(f, id_of(f, LLVMGetSwitchCaseValue(instruction, i)));
        put_number(f, id_of(f, LLVMGetSuccessor(instruction, i)));
    }
}

PUT_FUNCTION(put_phi)
{
    put_number(f, type_id_of(f->b, instruction));
    for (unsigned i = 0; i < LLVMCountIncoming(instruction); i++) {
        put_signed(&f->b->bits, (int64_t)f->next_id - id_of(f, operand(instruction, i)));
        put_number(f, id_of(f, LLVMGetIncomingBlock(instruction, i)));
    }
}

PUT_FUNCTION(put_alloca)
{
    put_number(f, type_id(f->b, LLVMGetAllocatedType(instruction)));
    put_number(f, type_id_of(f->b, operand(instruction, 0)));
    put_number(f, id_of(f, operand(instruction, 0)));
    put_number(f, encoded_alignment(instruction) | ALLOCA_HAS_TYPE);
}

PUT_FUNCTION(put_gep)
{
    put_number(f, LLVMIsInBounds(instruction));
    put_number(f, type_id(f->b, LLVMGetGEPSourceElementType(instruction)));
    for (unsigned i = 0; i < operand_count(instruction); i++)
        put_typed_value(f, operand(instruction, i));
}

PUT_FUNCTION(put_access)
{
    put_typed_value(f, accessed_pointer(instruction));
    if (LLVMIsALoadInst(instruction))
        put_number(f, type_id_of(f->b, instruction));
    else
        put_typed_value(f, operand(instruction, 0));
    put_number(f, encoded_alignment(instruction));
    put_number(f, LLVMGetVolatile(instruction));
}

PUT_FUNCTION(put_atomic)
{
    put_pair(f, instruction, 0);
    put_number(f, LLVMGetAtomicRMWBinOp(instruction));
    put_number(f, LLVMGetVolatile(instruction));
    put_number(f, SEQUENTIALLY_CONSISTENT);
    put_number(f, ALL_THREADS);
}

PUT_FUNCTION(put_compare_exchange)
{
    put_typed_value(f, operand(instruction, 0));
    put_pair(f, instruction, 1);
    put_number(f, LLVMGetVolatile(instruction));
    put_number(f, SEQUENTIALLY_CONSISTENT);
    put_number(f, ALL_THREADS);
    put_number(f, SEQUENTIALLY_CONSISTENT);
    put_number(f, LLVMGetWeak(instruction));
}

PUT_FUNCTION(put_extract)
{
    put_typed_value(f, operand(instruction, 0));
    for (unsigned i = 0; i < LLVMGetNumIndices(instruction); i++)
        put_number(f, LLVMGetIndices(instruction)[i]);
}

PUT_FUNCTION(put_extract_lane)
{
    put_typed_value(f, operand(instruction, 0));
    put_typed_value(f, operand(instruction, 1));
}

PUT_FUNCTION(put_insert_lane)
{
    put_pair(f, instruction, 0);
    put_typed_value(f, operand(instruction, 2));
}

PUT_FUNCTION(put_call)
{
    put_number(f, 0); /* No attributes. */
    put_number(f, CALL_HAS_TYPE);
    put_number(f, type_id(f->b, contents_of_global(f->b, LLVMGetCalledValue(instruction))));
    put_typed_value(f, LLVMGetCalledValue(instruction));
    for (unsigned i = 0, count = operand_count(instruction); i < count; i++)
        put_value(f, operand(instruction, i));
}

static const struct encoding {
    enum instruction_code code;
    void (*put)(struct body *, Value, unsigned);
    unsigned number;
} encodings[] = {
    [LLVMAdd] = {CODE_BINARY, put_binary, 0},
    [LLVMFAdd] = {CODE_BINARY, put_binary, 0},
    [LLVMSub] = {CODE_BINARY, put_binary, 1},
    [LLVMFSub] = {CODE_BINARY, put_binary, 1},
    [LLVMMul] = {CODE_BINARY, put_binary, 2},
    [LLVMFMul] = {CODE_BINARY, put_binary, 2},
    [LLVMUDiv] = {CODE_BINARY, put_binary, 3},
    [LLVMSDiv] = {CODE_BINARY, put_binary, 4},
    [LLVMFDiv] = {CODE_BINARY, put_binary, 4},
    [LLVMURem] = {CODE_BINARY, put_binary, 5},
    [LLVMSRem] = {CODE_BINARY, put_binary, 6},
    [LLVMFRem] = {CODE_BINARY, put_binary, 6},
    [LLVMShl] = {CODE_BINARY, put_binary, 7},
    [LLVMLShr] = {CODE_BINARY, put_binary, 8},
    [LLVMAShr] = {CODE_BINARY, put_binary, 9},
    [LLVMAnd] = {CODE_BINARY, put_binary, 10},
    [LLVMOr] = {CODE_BINARY, put_binary, 11},
    [LLVMXor] = {CODE_BINARY, put_binary, 12},
    [LLVMTrunc] = {CODE_CAST, put_cast, 0},
    [LLVMZExt] = {CODE_CAST, put_cast, 1},
    [LLVMSExt] = {CODE_CAST, put_cast, 2},
    [LLVMFPToUI] = {CODE_CAST, put_cast, 3},
    [LLVMFPToSI] = {CODE_CAST, put_cast, 4},
    [LLVMUIToFP] = {CODE_CAST, put_cast, 5},
    [LLVMSIToFP] = {CODE_CAST, put_cast, 6},
    [LLVMFPTrunc] = {CODE_CAST, put_cast, 7},
    [LLVMFPExt] = {CODE_CAST, put_cast, 8},
    [LLVMBitCast] = {CODE_CAST, put_cast, 11},
    [LLVMICmp] = {CODE_COMPARE, put_compare, false},
    [LLVMFCmp] = {CODE_COMPARE, put_compare, true},
    [LLVMSelect] = {CODE_SELECT, put_select, 0},
    [LLVMRet] = {CODE_RETURN, put_return, 0},
    [LLVMUnreachable] = {CODE_UNREACHABLE, NULL, 0},
    [LLVMBr] = {CODE_BRANCH, put_branch, 0},
    [LLVMSwitch] = {CODE_SWITCH, put_switch, 0},
    [LLVMPHI] = {CODE_PHI, put_phi, 0},
    [LLVMAlloca] = {CODE_ALLOCA, put_alloca, 0},
    [LLVMGetElementPtr] = {CODE_GEP, put_gep, 0},
    [LLVMLoad] = {CODE_LOAD, put_access, 0},
    [LLVMStore] = {CODE_STORE, put_access, 0},
    [LLVMAtomicRMW] = {CODE_ATOMIC, put_atomic, 0},
    [LLVMAtomicCmpXchg] = {CODE_COMPARE_EXCHANGE, put_compare_exchange, 0},
    [LLVMExtractValue] = {CODE_EXTRACT_VALUE, put_extract, 0},
    [LLVMExtractElement] = {CODE_EXTRACT_LANE, put_extract_lane, 0},
    [LLVMInsertElement] = {CODE_INSERT_LANE, put_insert_lane, 0},
    [LLVMCall] = {CODE_CALL, put_call, 0},
};

void number_operands(struct bitcode *b, Value function)
{
    EACH_IN_FUNCTION (instruction, function) {
        type_id_of(b, instruction);
        for (unsigned i = 0, count = operand_count(instruction); i < count; i++)
            if (LLVMIsAConstant(operand(instruction, i)))
                number_constant(b, operand(instruction, i));
        for (unsigned i = 1;
             LLVMIsASwitchInst(instruction) && i < LLVMGetNumSuccessors(instruction); i++)
            number_constant(b, LLVMGetSwitchCaseValue(instruction, i));
    }
}

static void number_body(struct bitcode *b, Value function)
{
    size_t values = b->values.count;
    size_t blocks = 0;
    for (unsigned i = 0; i < LLVMCountParams(function); i++)
        set_number(b, &b->value_ids, LLVMGetParam(function, i), values++);
    EACH_BLOCK (block, function) {
        set_number(b, &b->value_ids, block, blocks++);
        EACH_IN_BLOCK (instruction, block)
            if (!is_void(LLVMTypeOf(instruction)))
                set_number(b, &b->value_ids, instruction, values++);
    }
}

void write_function(struct bitcode *b, Value function)
{
    struct body f = {b, (uint32_t)b->values.count + LLVMCountParams(function)};
    number_body(b, function);
    struct open_block block = enter_block(&b->bits, FUNCTION_BLOCK);
    RECORD(&b->bits, DECLARE_BLOCKS, LLVMCountBasicBlocks(function));
    EACH_IN_FUNCTION (instruction, function) {
        const struct encoding *encoding = &encodings[LLVMGetInstructionOpcode(instruction)];
        if (encoding->put)
            encoding->put(&f, instruction, encoding->number);
        end_record(&b->bits, encoding->code);
        f.next_id += !is_void(LLVMTypeOf(instruction));
    }
    write_attachments(b, function);
    exit_block(&b->bits, block);
}
