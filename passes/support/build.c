#include "support/build.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

void build_before(struct pass *p, Value instruction)
{
    LLVMPositionBuilderBefore(p->builder, instruction);
    LLVMSetCurrentDebugLocation2(p->builder, LLVMInstructionGetDebugLoc(instruction));
}

void build_after(struct pass *p, Value instruction)
{
    build_before(p, LLVMIsAPHINode(instruction)
                        ? first_after_phis(LLVMGetInstructionParent(instruction))
                        : LLVMGetNextInstruction(instruction));
}

void build_at_end(struct pass *p, Block block)
{
    LLVMPositionBuilderAtEnd(p->builder, block);
}

void build_at_start(struct pass *p, Value function)
{
    Value first = first_in_function(function);
    while (LLVMIsAAllocaInst(first) || is_call_to(first, "llvm.experimental.convergence.entry"))
        first = LLVMGetNextInstruction(first);
    build_before(p, first);
}

Block new_block_before(struct pass *p, Block next)
{
    return LLVMInsertBasicBlockInContext(p->context, next, "");
}

Value u32(struct pass *p, uint32_t value)
{
    return LLVMConstInt(p->i32, value, false);
}

Value integer(Type type, int64_t value)
{
    unsigned bits = integer_width(type);
    uint64_t truncated = bits < 64 ? (uint64_t)value & ((1ULL << bits) - 1) : (uint64_t)value;
    return ir_constant_integer(type, truncated, bits > 64);
}

Value real(Type type, double value)
{
    return LLVMConstReal(type, value);
}

static bool is_identity(LLVMOpcode opcode, Value value)
{
    if (opcode == LLVMMul || opcode == LLVMUDiv)
        return is_constant_int(value) && LLVMConstIntGetZExtValue(value) == 1;
    return LLVMIsNull(value) &&
           (opcode == LLVMAdd || opcode == LLVMSub || opcode == LLVMOr || opcode == LLVMXor ||
            opcode == LLVMShl || opcode == LLVMLShr || opcode == LLVMAShr);
}

Value binary(struct pass *p, LLVMOpcode opcode, Value a, Value b)
{
    if (is_identity(opcode, b))
        return a;
    if ((opcode == LLVMAdd || opcode == LLVMOr) && is_identity(opcode, a))
        return b;
    return LLVMBuildBinOp(p->builder, opcode, a, b, "");
}

#define DEFINE_BUILDER(name, opcode)                                                               \
    Value name(struct pass *p, Value a, Value b)                                                   \
    {                                                                                              \
        return binary(p, LLVM##opcode, a, b);                                                      \
    }
BINARY_BUILDERS(DEFINE_BUILDER)

Value with_constant(struct pass *p, LLVMOpcode opcode, Value value, int64_t constant)
{
    return binary(p, opcode, value, integer(LLVMTypeOf(value), constant));
}

Value compare(struct pass *p, LLVMIntPredicate predicate, Value a, Value b)
{
    return LLVMBuildICmp(p->builder, predicate, a, b, "");
}

Value compare_to(struct pass *p, LLVMIntPredicate predicate, Value value, int64_t constant)
{
    return compare(p, predicate, value, integer(LLVMTypeOf(value), constant));
}

Value float_compare(struct pass *p, LLVMRealPredicate predicate, Value a, Value b)
{
    return LLVMBuildFCmp(p->builder, predicate, a, b, "");
}

Value choose(struct pass *p, Value condition, Value if_true, Value if_false)
{
    if (if_true == if_false)
        return if_true;
    if (is_constant_int(condition))
        return LLVMIsNull(condition) ? if_false : if_true;
    return LLVMBuildSelect(p->builder, condition, if_true, if_false, "");
}

Value with_fast_math_of(Value value, Value model)
{
    if (LLVMIsAInstruction(value))
        LLVMSetFastMathFlags(value, LLVMGetFastMathFlags(model));
    return value;
}

Value convert(struct pass *p, LLVMOpcode opcode, Value value, Type type)
{
    return LLVMBuildCast(p->builder, opcode, value, type, "");
}

Value resize(struct pass *p, Value value, Type type)
{
    return LLVMBuildIntCast2(p->builder, value, type, false, "");
}

Value resize_signed(struct pass *p, Value value, Type type)
{
    return LLVMBuildIntCast2(p->builder, value, type, true, "");
}

Value bitcast(struct pass *p, Value value, Type type)
{
    Value cast = convert(p, LLVMBitCast, value, type);
    /* The builder does not fold a constant into another number of lanes. */
    Value folded = LLVMIsAConstantExpr(cast) && scalar_bits(type) >= 8
                       ? ir_read_constant(p->module, value, type, 0)
                       : NULL;
    return folded ? folded : cast;
}

Value as_integer(struct pass *p, Value value)
{
    Type type = LLVMTypeOf(value);
    return bitcast(p, value, with_lanes_of(type, integer_type(type, scalar_bits(type))));
}

Type memory_type(struct pass *p, Type type)
{
    return integer_width(type) == 1 ? with_lanes_of(type, p->i32) : type;
}

Value lane(struct pass *p, Value value, unsigned index)
{
    if (!is_vector(LLVMTypeOf(value)))
        return value;
    /* Looking into a vector just built keeps scalar code free of vectors. */
    for (; LLVMIsAInsertElementInst(value) && is_constant_int(operand(value, 2));
         value = operand(value, 0))
        if (constant_u32(operand(value, 2)) == index)
            return operand(value, 1);
    return LLVMBuildExtractElement(p->builder, value, u32(p, index), "");
}

Value from_lanes(struct pass *p, Type type, const Value *lanes)
{
    if (!is_vector(type))
        return lanes[0];
    Value vector = LLVMGetPoison(type);
    for (unsigned i = 0; i < lane_count(type); i++)
        vector = LLVMBuildInsertElement(p->builder, vector, lanes[i], u32(p, i), "");
    return vector;
}

Value splat(struct pass *p, Type type, Value scalar)
{
    Value *lanes = NEW(p->arena, Value, lane_count(type));
    for (unsigned i = 0; i < lane_count(type); i++)
        lanes[i] = scalar;
    return from_lanes(p, type, lanes);
}

Value pick(struct pass *p, Value index, const Value *values, size_t count)
{
    if (is_constant_int(index))
        return values[constant_u32(index) < count ? constant_u32(index) : 0];
    Value picked = values[0];
    for (size_t i = 1; i < count; i++)
        picked = choose(p, compare_to(p, LLVMIntEQ, index, (int64_t)i), values[i], picked);
    return picked;
}

Value member(struct pass *p, Value aggregate, unsigned index)
{
    for (; LLVMIsAInsertValueInst(aggregate) && LLVMGetNumIndices(aggregate) == 1;
         aggregate = operand(aggregate, 0))
        if (LLVMGetIndices(aggregate)[0] == index)
            return operand(aggregate, 1);
    return LLVMBuildExtractValue(p->builder, aggregate, index, "");
}

Value from_members(struct pass *p, Type type, const Value *members, size_t count)
{
    Value aggregate = LLVMGetPoison(type);
    for (unsigned i = 0; i < count; i++)
        aggregate = LLVMBuildInsertValue(p->builder, aggregate, members[i], i, "");
    return aggregate;
}

Value element_pointer(struct pass *p, Type sequence, Value pointer, Value index)
{
    Value gep = ir_build_gep(p->builder, sequence, pointer, LIST(u32(p, 0), index));
    LLVMSetIsInBounds(gep, true);
    return gep;
}

Value byte_pointer(struct pass *p, Value pointer, Value offset)
{
    return LLVMIsNull(offset) ? pointer : ir_build_gep(p->builder, p->i8, pointer, &offset, 1);
}

Value load(struct pass *p, Type type, Value pointer)
{
    return LLVMBuildLoad2(p->builder, type, pointer, "");
}

Value store(struct pass *p, Value value, Value pointer)
{
    return LLVMBuildStore(p->builder, value, pointer);
}

Value unaligned(Value access)
{
    LLVMSetAlignment(access, 1);
    return access;
}

Value new_variable(struct pass *p, Value function, Type type)
{
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(p->context);
    Block entry = LLVMGetEntryBasicBlock(function);
    LLVMPositionBuilder(builder, entry, LLVMGetFirstInstruction(entry));
    Value variable = LLVMBuildAlloca(builder, type, "");
    LLVMDisposeBuilder(builder);
    return variable;
}

Value copy_instruction(struct pass *p, Value instruction)
{
    Value copy = LLVMInstructionClone(instruction);
    /* The old location may belong to another function; the builder supplies its own. */
    LLVMInstructionSetDebugLoc(copy, NULL);
    LLVMInsertIntoBuilder(p->builder, copy);
    return copy;
}

void add_incoming(Value phi, Value value, Block from)
{
    LLVMAddIncoming(phi, &value, &from, 1);
}

Value string_constant(struct pass *p, const char *text)
{
    Value bytes = LLVMConstStringInContext2(p->context, text, strlen(text), false);
    Value global = LLVMAddGlobalInAddressSpace(p->module, LLVMTypeOf(bytes), ".str", 0);
    LLVMSetInitializer(global, bytes);
    LLVMSetGlobalConstant(global, true);
    LLVMSetLinkage(global, LLVMPrivateLinkage);
    return global;
}

Value string_node(struct pass *p, const char *text)
{
    return LLVMMetadataAsValue(p->context, LLVMMDStringInContext2(p->context, text, strlen(text)));
}

Value node_of(struct pass *p, const Value *operands, size_t count)
{
    LLVMMetadataRef *parts = NEW(p->arena, LLVMMetadataRef, count);
    for (size_t i = 0; i < count; i++) {
        LLVMMetadataRef part = operands[i] ? LLVMValueAsMetadata(operands[i]) : NULL;
        /* As a value, LLVM shows a node of one constant as just that. It must be a node again. */
        bool was_node = part && LLVMIsAValueAsMetadata(operands[i]);
        parts[i] = was_node ? LLVMMDNodeInContext2(p->context, &part, 1) : part;
    }
    return LLVMMetadataAsValue(p->context, LLVMMDNodeInContext2(p->context, parts, count));
}

Value self_referring_node(struct pass *p, const Value *operands, size_t count)
{
    LLVMMetadataRef self = LLVMTemporaryMDNode(p->context, NULL, 0);
    LLVMMetadataRef *parts = NEW(p->arena, LLVMMetadataRef, count + 1);
    parts[0] = self;
    for (size_t i = 0; i < count; i++)
        parts[i + 1] = operands[i] ? LLVMValueAsMetadata(operands[i]) : NULL;
    LLVMMetadataRef node = LLVMMDNodeInContext2(p->context, parts, count + 1);
    LLVMMetadataReplaceAllUsesWith(self, node);
    return LLVMMetadataAsValue(p->context, node);
}
