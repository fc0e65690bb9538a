#include "support/ir.h"

#include "support/text.h"

#include <string.h>

static Value first_from_block(Block block)
{
    for (; block; block = LLVMGetNextBasicBlock(block))
        if (LLVMGetFirstInstruction(block))
            return LLVMGetFirstInstruction(block);
    return NULL;
}

static Value first_from_function(Value function)
{
    for (; function; function = LLVMGetNextFunction(function))
        if (first_in_function(function))
            return first_in_function(function);
    return NULL;
}

Value first_in_function(Value function)
{
    return first_from_block(LLVMGetFirstBasicBlock(function));
}

Value next_in_function(Value instruction)
{
    Value next = LLVMGetNextInstruction(instruction);
    return next ? next
                : first_from_block(LLVMGetNextBasicBlock(LLVMGetInstructionParent(instruction)));
}

Value first_in_module(Module module)
{
    return first_from_function(LLVMGetFirstFunction(module));
}

Value next_in_module(Value instruction)
{
    Value next = next_in_function(instruction);
    return next ? next : first_from_function(LLVMGetNextFunction(function_of(instruction)));
}

Value first_after_phis(Block block)
{
    Value instruction = LLVMGetFirstInstruction(block);
    while (LLVMIsAPHINode(instruction))
        instruction = LLVMGetNextInstruction(instruction);
    return instruction;
}

Value function_of(Value instruction)
{
    return LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction));
}

Values globals_in_space(struct arena *arena, Module module, unsigned address_space)
{
    Values globals = {0};
    EACH_GLOBAL (global, module)
        if (LLVMGetPointerAddressSpace(LLVMTypeOf(global)) == address_space &&
            LLVMTypeIsSized(LLVMGlobalGetValueType(global)))
            PUSH(arena, globals, global);
    return globals;
}

Values users_of(struct arena *arena, Value value)
{
    Values users = {0};
    EACH_USE (use, value)
        PUSH(arena, users, LLVMGetUser(use));
    return users;
}

Value condition_of(Value terminator)
{
    if (LLVMIsABranchInst(terminator))
        return LLVMIsConditional(terminator) ? LLVMGetCondition(terminator) : NULL;
    return LLVMIsASwitchInst(terminator) ? operand(terminator, 0) : NULL;
}

BlockInfos describe_blocks(struct arena *arena, Value function)
{
    BlockInfos info = {.capacity = LLVMCountBasicBlocks(function)};
    info.at = NEW(arena, struct block_info, info.capacity);
    info.count = info.capacity ? ir_describe_blocks(function, info.at) : 0;
    return info;
}

struct map info_by_block(struct arena *arena, BlockInfos blocks)
{
    struct map info_of = {0};
    EACH (info, blocks)
        map_put(arena, &info_of, info->block, info);
    return info_of;
}

bool is_in_loop(const struct map *info_of, Block block, Block header)
{
    Block loop = ((const struct block_info *)map_get(info_of, block))->loop;
    while (loop && loop != header)
        loop = ((const struct block_info *)map_get(info_of, loop))->outer_loop;
    return loop;
}

Block outer_loop(const struct map *info_of, Block header)
{
    return ((const struct block_info *)map_get(info_of, header))->outer_loop;
}

bool dominates(const struct map *info_of, Block above, Block block)
{
    while (block && block != above)
        block = ((const struct block_info *)map_get(info_of, block))->dominator;
    return block;
}

bool is_reducible(struct arena *arena, Value function)
{
    BlockInfos blocks = describe_blocks(arena, function);
    struct map info_of = info_by_block(arena, blocks);
    EACH (info, blocks) {
        Value terminator = LLVMGetBasicBlockTerminator(info->block);
        for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++) {
            const struct block_info *next = map_get(&info_of, LLVMGetSuccessor(terminator, i));
            if (next <= info && !is_in_loop(&info_of, info->block, next->block))
                return false;
        }
    }
    return true;
}

Type return_type_of(Value function)
{
    return LLVMGetReturnType(LLVMGlobalGetValueType(function));
}

const char *name_of(Value value)
{
    size_t length;
    const char *name = LLVMGetValueName2(value, &length);
    return length ? name : "";
}

Value operand(Value user, unsigned index)
{
    return LLVMGetOperand(user, index);
}

unsigned operand_count(Value user)
{
    return LLVMIsACallInst(user) ? LLVMGetNumArgOperands(user) : (unsigned)LLVMGetNumOperands(user);
}

LLVMOpcode opcode_of(Value value)
{
    return LLVMIsAConstantExpr(value) ? LLVMGetConstOpcode(value) : LLVMGetInstructionOpcode(value);
}

bool is_constant_int(Value value)
{
    return LLVMIsAConstantInt(value) && integer_width(LLVMTypeOf(value)) <= 64;
}

bool is_compound_constant(Value value)
{
    return LLVMIsAConstantExpr(value) || LLVMIsAConstantVector(value) ||
           LLVMIsAConstantStruct(value) || LLVMIsAConstantArray(value);
}

uint32_t constant_u32(Value value)
{
    return (uint32_t)LLVMConstIntGetZExtValue(value);
}

uint64_t constant_bits(Value number)
{
    Type type = LLVMTypeOf(number);
    return LLVMConstIntGetZExtValue(
        LLVMConstBitCast(number, integer_type(type, scalar_bits(type))));
}

const char *callee_name(Value value)
{
    Value callee = LLVMIsACallInst(value) ? LLVMIsAFunction(LLVMGetCalledValue(value)) : NULL;
    return callee ? ir_base_name(callee) : "";
}

bool is_call_to(Value value, const char *base_name)
{
    return same_text(callee_name(value), base_name);
}

bool is_known_call(Value value)
{
    return LLVMIsAIntrinsicInst(value) && ir_is_intrinsic(LLVMGetCalledValue(value));
}

static const char *without_dialect(const char *name, const char *otherwise)
{
    const char *rest = after_prefix(name, "llvm.dx.");
    rest = rest ? rest : after_prefix(name, "llvm.spv.");
    return rest ? rest : otherwise;
}

const char *shader_intrinsic(Value value)
{
    return without_dialect(callee_name(value), "");
}

bool is_shader_call(Value value, const char *name)
{
    return same_text(shader_intrinsic(value), name);
}

const char *operation_name(Value value)
{
    const char *name = callee_name(value);
    return without_dialect(name, name);
}

void add_calls_of(struct arena *arena, Value function, Values *calls)
{
    Values users = users_of(arena, function);
    /* The latest use is listed first. */
    for (size_t i = users.count; i--;)
        if (LLVMIsACallInst(users.at[i]) && LLVMGetCalledValue(users.at[i]) == function &&
            (!i || users.at[i] != users.at[i - 1]))
            PUSH(arena, *calls, users.at[i]);
}

Values calls_to(struct arena *arena, Module module, const char *prefix)
{
    Values calls = {0};
    EACH_FUNCTION (function, module) {
        const char *name = LLVMIsDeclaration(function) ? ir_base_name(function) : "";
        if (after_prefix(without_dialect(name, name), prefix))
            add_calls_of(arena, function, &calls);
    }
    return calls;
}

Values operands_of(struct arena *arena, Value user)
{
    size_t count = operand_count(user);
    Values operands = {NEW(arena, Value, count), count, count};
    for (unsigned i = 0; i < count; i++)
        operands.at[i] = operand(user, i);
    return operands;
}

Type passed_type(Value call, unsigned position)
{
    static const char *const names[] = {"byval", "sret"};
    EACH_ROW (name, names) {
        LLVMAttributeRef attribute = LLVMGetCallSiteEnumAttribute(
            call, position + 1, LLVMGetEnumAttributeKindForName(*name, strlen(*name)));
        if (attribute)
            return LLVMGetTypeAttributeValue(attribute);
    }
    return NULL;
}

bool copies_memory(Value value)
{
    return LLVMIsAMemIntrinsic(value) && !LLVMIsAMemSetInst(value);
}

Value accessed_pointer(Value value)
{
    LLVMOpcode opcode = LLVMGetInstructionOpcode(value);
    if (opcode == LLVMLoad || opcode == LLVMAtomicRMW || opcode == LLVMAtomicCmpXchg)
        return operand(value, 0);
    return opcode == LLVMStore ? operand(value, 1) : NULL;
}

Type accessed_type(Value access)
{
    if (LLVMIsALoadInst(access))
        return LLVMTypeOf(access);
    return LLVMTypeOf(operand(access, LLVMIsAStoreInst(access) ? 0 : 1));
}
