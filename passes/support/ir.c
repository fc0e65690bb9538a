#include "support/ir.h"

#include "support/text.h"

#include <stdlib.h>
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

BlockFacts describe_blocks(struct arena *arena, Value function)
{
    BlockFacts facts = {.capacity = LLVMCountBasicBlocks(function)};
    facts.at = NEW(arena, struct block_facts, facts.capacity);
    facts.count = facts.capacity ? ir_describe_blocks(function, facts.at) : 0;
    return facts;
}

struct map facts_by_block(struct arena *arena, BlockFacts blocks)
{
    struct map facts_of = {0};
    EACH (facts, blocks)
        map_put(arena, &facts_of, facts->block, facts);
    return facts_of;
}

bool is_in_loop(const struct map *facts_of, Block block, Block header)
{
    Block loop = ((const struct block_facts *)map_get(facts_of, block))->loop;
    while (loop && loop != header)
        loop = ((const struct block_facts *)map_get(facts_of, loop))->outer_loop;
    return loop;
}

bool is_reducible(struct arena *arena, Value function)
{
    BlockFacts blocks = describe_blocks(arena, function);
    struct map facts_of = facts_by_block(arena, blocks);
    EACH (facts, blocks) {
        Value terminator = LLVMGetBasicBlockTerminator(facts->block);
        for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++) {
            const struct block_facts *next = map_get(&facts_of, LLVMGetSuccessor(terminator, i));
            if (next <= facts && !is_in_loop(&facts_of, facts->block, next->block))
                return false;
        }
    }
    return true;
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

Values calls_to(struct arena *arena, Module module, const char *prefix)
{
    Values calls = {0};
    EACH_FUNCTION (function, module) {
        const char *name = LLVMIsDeclaration(function) ? ir_base_name(function) : "";
        Values users = after_prefix(without_dialect(name, name), prefix) ? users_of(arena, function)
                                                                         : (Values){0};
        /* The latest use is listed first. */
        for (size_t i = users.count; i--;)
            if (LLVMIsACallInst(users.at[i]) && LLVMGetCalledValue(users.at[i]) == function &&
                (!i || users.at[i] != users.at[i - 1]))
                PUSH(arena, calls, users.at[i]);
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

const char *function_attribute(Value function, const char *name)
{
    LLVMAttributeRef attribute = LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                                                               name, (unsigned)strlen(name));
    unsigned length = 0;
    const char *value = attribute ? LLVMGetStringAttributeValue(attribute, &length) : NULL;
    return attribute && !length ? "" : value;
}

bool read_triple_attribute(Value function, const char *name, unsigned out[3])
{
    const char *text = function_attribute(function, name);
    for (unsigned i = 0; text && i < 3; i++) {
        char *end;
        unsigned long long number = strtoull(text, &end, 10);
        out[i] = (unsigned)number;
        text = end != text && number == out[i] && *end == (i < 2 ? ',' : 0) ? end + 1 : NULL;
    }
    return text;
}

bool is_entry_point(Value function)
{
    return !LLVMIsDeclaration(function) && function_attribute(function, "hlsl.shader");
}

bool has_attribute(Value function, const char *name)
{
    return LLVMGetEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                                       LLVMGetEnumAttributeKindForName(name, strlen(name)));
}

void add_attribute(Value function, const char *name, uint64_t value)
{
    LLVMContextRef context = LLVMGetValueContext(function);
    unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));
    LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                            LLVMCreateEnumAttribute(context, kind, value));
}

void remove_attribute(Value function, const char *name)
{
    LLVMRemoveEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                                   LLVMGetEnumAttributeKindForName(name, strlen(name)));
}

Values named_metadata(struct arena *arena, Module module, const char *name)
{
    size_t count = LLVMGetNamedMetadataNumOperands(module, name);
    Values nodes = {NEW(arena, Value, count), count, count};
    LLVMGetNamedMetadataOperands(module, name, nodes.at);
    return nodes;
}

Values metadata_operands(struct arena *arena, Value node)
{
    size_t count = node && LLVMIsAMDNode(node) ? LLVMGetMDNodeNumOperands(node) : 0;
    Values operands = {NEW(arena, Value, count), count, count};
    if (count)
        LLVMGetMDNodeOperands(node, operands.at);
    return operands;
}

const char *metadata_text(struct arena *arena, Value string)
{
    unsigned length = 0;
    const char *text = string ? LLVMGetMDString(string, &length) : NULL;
    return format(arena, "%.*s", (int)length, text ? text : "");
}

uint64_t metadata_number(Values operands, size_t index)
{
    Value number = index < operands.count ? operands.at[index] : NULL;
    return number && is_constant_int(number) ? LLVMConstIntGetZExtValue(number) : 0;
}

unsigned metadata_kind(Value value, const char *name)
{
    return LLVMGetMDKindIDInContext(LLVMGetValueContext(value), name, (unsigned)strlen(name));
}

bool is_kind(Type type, LLVMTypeKind kind)
{
    return LLVMGetTypeKind(type) == kind;
}

bool is_vector(Type type)
{
    return is_kind(type, LLVMVectorTypeKind);
}

bool is_array(Type type)
{
    return is_kind(type, LLVMArrayTypeKind);
}

bool is_pointer(Type type)
{
    return is_kind(type, LLVMPointerTypeKind);
}

bool is_void(Type type)
{
    return is_kind(type, LLVMVoidTypeKind);
}

bool is_aggregate(Type type)
{
    return is_kind(type, LLVMStructTypeKind) || is_array(type);
}

bool is_float(Type type)
{
    return scalar_bits(type) && !integer_width(type);
}

bool is_target_type(Type type, const char *name)
{
    return is_kind(type, LLVMTargetExtTypeKind) && same_text(LLVMGetTargetExtTypeName(type), name);
}

unsigned integer_width(Type type)
{
    Type scalar = scalar_of(type);
    return is_kind(scalar, LLVMIntegerTypeKind) ? LLVMGetIntTypeWidth(scalar) : 0;
}

unsigned scalar_bits(Type type)
{
    switch (LLVMGetTypeKind(scalar_of(type))) {
    case LLVMHalfTypeKind:
        return 16;
    case LLVMFloatTypeKind:
        return 32;
    case LLVMDoubleTypeKind:
        return 64;
    default:
        return integer_width(type);
    }
}

unsigned lane_count(Type type)
{
    return is_vector(type) ? LLVMGetVectorSize(type) : 1;
}

char type_letter(Type scalar)
{
    unsigned bits = scalar_bits(scalar);
    if (is_float(scalar))
        return "hfd"[bits / 32];
    return bits && bits <= 64 && !(bits & (bits - 1)) ? "b??cwil"[__builtin_ctz(bits)] : '?';
}

Type scalar_of(Type type)
{
    return is_vector(type) ? LLVMGetElementType(type) : type;
}

Type sequence_of(Type scalar, unsigned lanes)
{
    return lanes > 1 ? LLVMVectorType(scalar, lanes) : scalar;
}

Type with_lanes_of(Type shape, Type scalar)
{
    return is_vector(shape) ? LLVMVectorType(scalar, lane_count(shape)) : scalar;
}

Type integer_type(Type any, unsigned bits)
{
    return LLVMIntTypeInContext(LLVMGetTypeContext(any), bits);
}

uint64_t member_count(Type aggregate)
{
    return is_kind(aggregate, LLVMStructTypeKind) ? LLVMCountStructElementTypes(aggregate)
                                                  : LLVMGetArrayLength2(aggregate);
}

Type member_type(Type aggregate, uint64_t index)
{
    return is_kind(aggregate, LLVMStructTypeKind)
               ? LLVMStructGetTypeAtIndex(aggregate, (unsigned)index)
               : LLVMGetElementType(aggregate);
}

uint64_t member_offset(Module module, Type aggregate, uint64_t index)
{
    if (is_kind(aggregate, LLVMStructTypeKind))
        return LLVMOffsetOfElement(LLVMGetModuleDataLayout(module), aggregate, (unsigned)index);
    return index * size_of(module, LLVMGetElementType(aggregate));
}

uint64_t size_of(Module module, Type type)
{
    return LLVMABISizeOfType(LLVMGetModuleDataLayout(module), type);
}

uint64_t store_size_of(Module module, Type type)
{
    return LLVMStoreSizeOfType(LLVMGetModuleDataLayout(module), type);
}

const char *type_text(struct arena *arena, Type type)
{
    if (is_kind(type, LLVMStructTypeKind) && LLVMGetStructName(type))
        return quoted(arena, LLVMGetStructName(type));
    char *printed = LLVMPrintTypeToString(type);
    const char *copy = format(arena, "%s", printed);
    LLVMDisposeMessage(printed);
    return copy;
}
