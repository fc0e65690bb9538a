/* The part of `dxil-verify` about LLVM's own instructions and types. */
#include "common/base/address.h"
#include "common/target.h"
#include "dxil/program/pointees.h"
#include "dxil/verify.h"

static const char *type_problem(Type type, const struct program *program)
{
    unsigned bits = scalar_bits(type);
    if (is_vector(type))
        return "DXIL has no vectors; run 'dxil-lower'";
    if (bits == 16 && program->model.minor < 2 && !program->has_minimum_precision)
        return "16-bit types need shader model 6.2; raise it, or use 32 bits";
    if (bits == 1 || bits == 16 || bits == 32 || bits == 64 || is_void(type) || is_pointer(type) ||
        is_kind(type, LLVMLabelTypeKind))
        return NULL;
    if (foreign_float_problem(type))
        return foreign_float_problem(type);
    return "DXIL has only integers of 1, 16, 32 and 64 bits, and half, float and double";
}

/* The array type that a pointer is to an element of, or null. */
static Type array_behind(Value pointer)
{
    if (!LLVMIsAGetElementPtrInst(pointer) || operand_count(pointer) != 3 ||
        !LLVMIsNull(operand(pointer, 1)))
        return NULL;
    Type type = variable_type(operand(pointer, 0));
    bool is_flat = type == LLVMGetGEPSourceElementType(pointer) && is_array(type) &&
                   scalar_bits(member_type(type, 0)) && !is_vector(member_type(type, 0));
    return is_flat ? type : NULL;
}

/* A payload is a parameter, or a struct that an operation takes or gives. */
static bool is_in_payload(struct arena *arena, Value pointer)
{
    Value root = root_of(pointer);
    return is_typed_pointer(arena, pointer) &&
           (LLVMIsAArgument(root) || is_kind(pointee_of(arena, root), LLVMStructTypeKind));
}

static const char *access_problem(struct arena *arena, Value access,
                                  const struct shader_model *model, bool is_lenient)
{
    Value pointer = accessed_pointer(access);
    Type array = array_behind(pointer);
    if (is_lenient && !array)
        return NULL;
    if ((!array && !is_in_payload(arena, pointer)) ||
        pointee_of(arena, pointer) != accessed_type(access))
        return "cannot tell which variable this accesses; it must be defined in this module";
    if (array && is_constant_int(operand(pointer, 2)) &&
        LLVMConstIntGetZExtValue(operand(pointer, 2)) >= member_count(array))
        return "this index is beyond the end of the array";
    if (LLVMIsALoadInst(access) || LLVMIsAStoreInst(access))
        return NULL;
    if (LLVMGetPointerAddressSpace(LLVMTypeOf(pointer)) != GROUPSHARED_SPACE)
        return "only groupshared variables and writable resources take atomic operations";
    LLVMAtomicRMWBinOp kind =
        LLVMIsAAtomicRMWInst(access) ? LLVMGetAtomicRMWBinOp(access) : LLVMAtomicRMWBinOpXchg;
    if (is_float(accessed_type(access)) || kind > LLVMAtomicRMWBinOpUMin ||
        kind == LLVMAtomicRMWBinOpNand)
        return "DXIL has no such atomic operation; use a compare-exchange loop";
    if (scalar_bits(accessed_type(access)) < 32)
        return "groupshared memory takes atomic operations on 32 and 64 bits only";
    return scalar_bits(accessed_type(access)) == 64 && model->minor < 6
               ? "64-bit atomics need shader model 6.6; raise it"
               : NULL;
}

/* Without a group, a barrier can only order the accesses to resources. */
static const char *barrier_problem(Value mode, enum stage stage)
{

    if (!is_constant_int(mode))
        return "a barrier's mode must be constant";
    uint32_t resources = constant_u32(mode) & (DX_FENCE_DEVICE | DX_FENCE_GROUP);
    if (resources == (DX_FENCE_DEVICE | DX_FENCE_GROUP) ||
        (!resources && !(constant_u32(mode) & DX_FENCE_SHARED)))
        return "a barrier's mode must have a fence, and at most one for resources";
    return constant_u32(mode) == DX_FENCE_DEVICE || stage_has(stage, HAS_GROUPS) ||
                   stage == STAGE_LIBRARY
               ? NULL
               : "this barrier needs a compute, mesh or amplification shader";
}

static const char *call_problem(Value call, const struct program *program)
{
    Value callee = LLVMIsAFunction(LLVMGetCalledValue(call));
    if (!callee || !LLVMIsDeclaration(callee) || LLVMIsAIntrinsicInst(call))
        return "this call has not been inlined or lowered; run 'dxil-lower'";
    if (opcode_called(call) == OP_BARRIER)
        return barrier_problem(operand(call, 1), entry_for(program, function_of(call))->stage);
    return is_dx_op_call(call) || program->model.stage == STAGE_LIBRARY
               ? NULL
               : "this calls a function that the module does not define";
}

static bool is_allowed(Value instruction)
{
    static const bool others[] = {[LLVMRet] = true,           [LLVMBr] = true,
                                  [LLVMSwitch] = true,        [LLVMAlloca] = true,
                                  [LLVMGetElementPtr] = true, [LLVMICmp] = true,
                                  [LLVMFCmp] = true,          [LLVMPHI] = true,
                                  [LLVMSelect] = true,        [LLVMExtractValue] = true,
                                  [LLVMBitCast] = true};
    LLVMOpcode opcode = opcode_of(instruction);
    return LLVMIsABinaryOperator(instruction) || (opcode >= LLVMTrunc && opcode <= LLVMFPExt) ||
           (opcode < COUNT(others) && others[opcode]);
}

static bool moves_a_lane(Value instruction)
{
    return LLVMIsAExtractElementInst(instruction) || LLVMIsAInsertElementInst(instruction);
}

/* A library's functions take and return vectors, but compute on their lanes. */
static bool passes_vectors(Value instruction, const struct program *program)
{
    return program->model.stage == STAGE_LIBRARY &&
           (moves_a_lane(instruction) || LLVMIsAReturnInst(instruction) ||
            (LLVMIsACallInst(instruction) && !is_dx_op_call(instruction)));
}

static const char *opcode_problem(struct pass *p, Value instruction, const struct program *program,
                                  bool is_lenient)
{
    const struct shader_model *model = &program->model;
    LLVMOpcode opcode = opcode_of(instruction);
    if (opcode == LLVMCall)
        return call_problem(instruction, program);
    if (accessed_pointer(instruction))
        return access_problem(p->arena, instruction, model, is_lenient);
    if ((opcode == LLVMUDiv || opcode == LLVMSDiv) && LLVMIsNull(operand(instruction, 1)))
        return "this divides by zero";
    if (opcode == LLVMFRem && scalar_bits(LLVMTypeOf(instruction)) == 64)
        return "DXIL has no remainder of doubles";
    if (model->stage == STAGE_LIBRARY && moves_a_lane(instruction))
        return NULL;
    const struct dx_op *before =
        opcode == LLVMUnreachable && LLVMGetPreviousInstruction(instruction)
            ? dx_op_called(LLVMGetPreviousInstruction(instruction))
            : NULL;
    if (before && before->traits & ENDS_SHADER)
        return NULL;
    if (is_lenient)
        return opcode == LLVMUnreachable ? "DXIL has no 'unreachable'; run 'dxil-legalize-flow'"
                                         : NULL;
    return is_allowed(instruction) ? NULL : missing_instruction(p, instruction);
}

static const char *value_problem(struct arena *arena, Value instruction, Value value,
                                 const struct program *program)
{
    Type type = LLVMTypeOf(value);
    LLVMOpcode opcode = opcode_of(instruction);
    if (LLVMIsPoison(value) || LLVMIsAConstantExpr(value))
        return "DXIL has no poison and no constant expressions; run 'dxil-lower'";
    if (is_aggregate(type))
        return opcode == LLVMCall || opcode == LLVMAtomicCmpXchg ||
                       (opcode == LLVMExtractValue && value != instruction &&
                        !LLVMIsAConstant(value))
                   ? NULL
                   : "a handle or a struct cannot pass through this instruction; run 'dxil-lower'";
    bool is_address = accessed_pointer(instruction) == value || opcode == LLVMAlloca ||
                      (opcode == LLVMGetElementPtr && array_behind(instruction));
    if (is_pointer(type) && (opcode == LLVMGetElementPtr || opcode == LLVMCall))
        is_address |= is_in_payload(arena, opcode == LLVMCall ? value : instruction);
    if (is_pointer(type) && !is_address)
        return "a pointer can only be to an element of a variable, and only be loaded or stored "
               "through";
    bool is_immediate = opcode == LLVMCall && LLVMIsAConstant(value) && integer_width(type) == 8;
    if (is_vector(type) && passes_vectors(instruction, program))
        type = scalar_of(type);
    return is_immediate ? NULL : type_problem(type, program);
}

const char *instruction_problem(struct pass *p, const struct program *program, Value instruction)
{
    const char *problem = opcode_problem(p, instruction, program, false);
    for (unsigned i = 0; !problem && i <= operand_count(instruction); i++)
        problem = value_problem(p->arena, instruction,
                                i ? operand(instruction, i - 1) : instruction, program);
    return problem;
}

void verify_instruction(struct pass *p, const struct program *program, Value instruction)
{
    /* Until a library is to be signed, its functions may take any type. */
    bool is_lenient = program->model.stage == STAGE_LIBRARY && !is_dx_op_call(instruction);
    const char *problem = is_lenient ? opcode_problem(p, instruction, program, true)
                                     : instruction_problem(p, program, instruction);
    if (problem)
        report_once(p, instruction, problem);
}
