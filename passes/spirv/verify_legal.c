/* Checks that the module lies in the subset of docs/spirv.md, and reports what does not, so that
 * neither emitter meets it. With the parameter `direct`, that is the wider subset of ours.
 * Changes nothing. */
#include "common/arithmetic/expand_intrinsics.h"
#include "common/base/lanes.h"
#include "common/base/widths.h"
#include "common/flow/finalize_linkage.h"
#include "common/flow/structure.h"
#include "model/inline_spirv.h"
#include "model/parameters.h"
#include "model/source.h"
#include "model/texture_call.h"
#include "spirv/back_end.h"
#include "spirv/legal/addresses.h"
#include "spirv/legal/blocks.h"
#include "spirv/legal/operations.h"
#include "spirv/legal/payloads.h"
#include "spirv/legal/rays.h"
#include "spirv/passes.h"
#include "spirv/verify.h"

#include <string.h>

static const char *mark_problem(Value mark)
{
    EACH_USE (use, mark)
        if (!is_binding(LLVMGetUser(use)) || !is_beside(mark, LLVMGetUser(use)))
            return "'nonuniformindex' must stand directly on a binding's index" UNFINISHED;
    return NULL;
}

static void report_unsupported(struct pass *p, Value call)
{
    Value callee = LLVMIsAFunction(LLVMGetCalledValue(call));
    const char *name = quoted(p->arena, callee_name(call));
    if (callee && LLVMIsDeclaration(callee) && !LLVMIsAIntrinsicInst(call))
        report(p, call, "this calls %s, which the module does not define", name);
    else if (operation_of(call) && operation_of(call)->spirv.kind == SPIRV_INTERPOLATION &&
             scalar_bits(LLVMTypeOf(call)) == 16)
        report(p, call, "Vulkan cannot evaluate an input of 16 bits elsewhere; declare it 'float'");
    else
        report(p, call,
               "Vulkan has no %s for these operands; run 'spirv-legalize', or if that is what "
               "ran, avoid it",
               name);
}

static const char *operation_problem(struct verifier *v, const struct operation *operation,
                                     Value call)
{
    enum spirv_kind kind = operation->spirv.kind;
    if (is_binding(call))
        return binding_problem(v, call);
    if (is_shader_call(call, "resource.nonuniformindex"))
        return mark_problem(call);
    if (kind == SPIRV_BUILT_IN && operand_count(call) &&
        (!is_constant_int(operand(call, 0)) || constant_u32(operand(call, 0)) > 2))
        return "a thread or group ID takes a constant dimension from 0 to 2";
    if (kind == SPIRV_STAGE_ACCESS || kind == SPIRV_INTERPOLATION || kind == SPIRV_STREAM ||
        kind == SPIRV_MESH)
        return stage_call_problem(v, call);
    if (kind == SPIRV_NUMBERED_BUILT_IN && !numbered_built_in(call))
        return "this built-in variable is not supported in this stage and with this type";
    if (kind == SPIRV_INLINE)
        return inline_problem(v, call);
    if (kind == SPIRV_STATUS && !texel_source(operand(call, 0)))
        return BAD_STATUS;
    if (kind == SPIRV_PRINT && !format_printed(v->pass->arena, call))
        return "this names no format of !" FORMATS_METADATA;
    const char *problem =
        kind == SPIRV_HANDLE || operation->usage ? handle_use_problem(v, call) : NULL;
    if (!problem && is_ray_call(call))
        return vulkan_ray_problem(v->pass->arena, call);
    if (!problem && kind == SPIRV_TEXTURE)
        verify_texture_call(v->pass, call);
    return problem;
}

static const char *call_problem(struct verifier *v, Value call)
{
    if (LLVMGetNumOperandBundles(call))
        return "a call cannot have operand bundles" UNFINISHED;
    if (is_member_pointer(call))
        return legal_pointee(v, call) ? NULL : "these indices lead to no member of a block";
    return operation_of(call) ? operation_problem(v, operation_of(call), call) : NULL;
}

static bool is_plain(const struct verifier *v, Value instruction)
{
    static const bool plain[] = {
        [LLVMRet] = true,           [LLVMBr] = true,           [LLVMFNeg] = true,
        [LLVMICmp] = true,          [LLVMFCmp] = true,         [LLVMPHI] = true,
        [LLVMSelect] = true,        [LLVMBitCast] = true,      [LLVMExtractElement] = true,
        [LLVMInsertElement] = true, [LLVMShuffleVector] = true};
    LLVMOpcode opcode = opcode_of(instruction);
    return LLVMIsABinaryOperator(instruction) || (opcode >= LLVMTrunc && opcode <= LLVMFPExt) ||
           (opcode < COUNT(plain) && plain[opcode]) ||
           (v->is_direct && (opcode == LLVMSwitch || opcode == LLVMUnreachable));
}

static const char *opcode_problem(struct verifier *v, Value instruction)
{
    LLVMOpcode opcode = opcode_of(instruction);
    if (!v->is_direct && is_combined_wrongly(instruction))
        return opcode == LLVMCall
                   ? "the back end would miscompile this length of a difference" UNFINISHED
                   : "the back end would miscompile this choice by the sign of a "
                     "product" UNFINISHED;
    if (opcode == LLVMCall)
        return call_problem(v, instruction);
    if (accessed_pointer(instruction))
        return access_problem(v, instruction);
    if (opcode == LLVMPHI && !LLVMCountIncoming(instruction))
        return "a phi needs a value" UNFINISHED;
    if (opcode == LLVMSRem || tests_order_alone(instruction))
        return "Vulkan has no signed remainder and no test for order alone" UNFINISHED;
    bool is_allowed =
        is_plain(v, instruction) ||
        (opcode == LLVMGetElementPtr && legal_pointee(v, instruction)) ||
        (opcode == LLVMAlloca && is_legal_variable(v, LLVMGetAllocatedType(instruction))) ||
        (opcode == LLVMExtractValue && LLVMIsAAtomicCmpXchgInst(operand(instruction, 0)));
    return is_allowed ? NULL : missing_instruction(v->pass, instruction);
}

/* The opcode's own check has looked at its pointers, handles and structs. */
static bool may_be_other_than_number(Value instruction, unsigned position)
{
    LLVMOpcode opcode = opcode_of(instruction);
    if (opcode == LLVMStore || opcode == LLVMLoad)
        return position != (opcode == LLVMStore);
    if (opcode == LLVMCall)
        return after_prefix(shader_intrinsic(instruction), "resource.") ||
               is_shader_call(instruction, PAYLOAD_LOAD) || is_void(LLVMTypeOf(instruction)) ||
               is_inline_call(instruction);
    return opcode == LLVMAlloca || opcode == LLVMGetElementPtr || opcode == LLVMExtractValue ||
           opcode == LLVMBr || opcode == LLVMSwitch || accessed_pointer(instruction);
}

#define NOT_A_NUMBER                                                                               \
    "must be a boolean, a number of 16, 32 or 64 bits, or a vector of two to four of those"

static bool is_number(const struct verifier *v, Type type, bool takes_any_length)
{
    return is_among(type, OF_I1 | OF_NUMBERS) &&
           (!is_vector(type) || takes_any_length || is_legal_vector(v->pass, type));
}

static const char *type_problem(const struct verifier *v, Value instruction)
{
    bool takes_any_length = v->is_direct && takes_any_lanes(instruction);
    for (unsigned i = 0; i <= operand_count(instruction); i++) {
        Value value = i ? operand(instruction, i - 1) : instruction;
        Type type = LLVMTypeOf(value);
        if (LLVMIsAConstantExpr(value))
            return "a constant expression must be an instruction" UNFINISHED;
        if (foreign_float_problem(type))
            return foreign_float_problem(type);
        if (!is_void(type) && !is_number(v, type, takes_any_length) &&
            !(v->is_direct && is_inline_type(type)) &&
            (scalar_bits(type) || !may_be_other_than_number(instruction, i)))
            return "a value " NOT_A_NUMBER;
    }
    return needs_other_widths(&(struct widths){true, true}, instruction)
               ? "booleans take only logical operations" UNFINISHED
               : NULL;
}

static void verify_instruction(struct verifier *v, Value instruction)
{
    if (is_device_pointer(instruction) && !LLVMIsAConstantExpr(operand(instruction, 0)))
        return;
    bool is_structural =
        v->is_direct && (is_merge_mark(instruction) || is_member_pointer(instruction));
    if (LLVMIsACallInst(instruction) && !is_structural &&
        !is_supported_call(v->pass, instruction)) {
        report_unsupported(v->pass, instruction);
        return;
    }
    const char *problem = opcode_problem(v, instruction);
    problem = problem ? problem : type_problem(v, instruction);
    if (problem)
        report_once(v->pass, instruction, problem);
    else
        verify_stage(v->pass, instruction);
}

static void verify_export(const struct verifier *v, Value function)
{
    Type type = LLVMGlobalGetValueType(function);
    bool are_numbers =
        is_void(LLVMGetReturnType(type)) || is_number(v, LLVMGetReturnType(type), false);
    for (unsigned i = 0; i < LLVMCountParams(function); i++) {
        Value parameter = LLVMGetParam(function, i);
        Type pointee = argument_pointee(v->pass->arena, parameter);
        bool is_private = pointee && !LLVMGetPointerAddressSpace(LLVMTypeOf(parameter));
        are_numbers &= is_number(v, is_private ? pointee : LLVMTypeOf(parameter), false);
    }
    if (!are_numbers)
        report(v->pass, function, "each parameter and result of an export " NOT_A_NUMBER);
}

static void verify_function(struct verifier *v, Value function, bool is_trial)
{
    struct pass *p = v->pass;
    size_t earlier_faults = p->faults->lines.count;
    verify_signature(v, function);
    if (is_entry_point(function))
        verify_entry(p, function);
    else if (!entry_point_of(function) && !is_export(p, function))
        report(p, function, "only entry points and a library's exports can remain" UNFINISHED);
    /* Flow with jumps is made anew before it is written, so no mark can be out of date. */
    if (v->is_direct ? !is_reducible(p->arena, function) : !is_nested(p->arena, function))
        report(p, function, "its control flow is not structured" UNFINISHED);
    EACH_IN_FUNCTION (instruction, function) {
        verify_instruction(v, instruction);
        if (is_trial && p->faults->lines.count)
            return;
    }
    /* The use of a parameter gives a better message. */
    if (!is_entry_point(function) && p->faults->lines.count == earlier_faults)
        verify_export(v, function);
}

/* A trial needs only the first fault. */
static void verify_module(struct pass *p, bool is_trial)
{
    struct verifier v = {p, .is_direct = is_for_our_emitter(p)};
    verify_globals(&v);
    EACH_FUNCTION (function, p->module)
        if (!LLVMIsDeclaration(function) && !same_text(name_of(function), REFUSAL))
            verify_function(&v, function, is_trial);
}

void verify_legal(struct pass *p)
{
    verify_module(p, false);
}

static size_t count_faults(struct pass *p, bool needs_only_one)
{
    struct pass trial = *p;
    trial.faults = &(struct faults){.arena = p->arena};
    trial.reported = trial.row_caches = (struct map){0};
    verify_module(&trial, needs_only_one);
    return trial.faults->lines.count;
}

bool is_legal(struct pass *p)
{
    return !count_faults(p, true);
}

size_t count_illegalities(struct pass *p)
{
    return count_faults(p, false);
}
