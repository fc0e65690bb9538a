/* Checks that the module lies in the subset of docs/spirv.md, and reports what does not, so that
 * the back end never meets it. Changes nothing. */
#include "common/arithmetic/expand_intrinsics.h"
#include "common/base/address.h"
#include "common/base/widths.h"
#include "common/flow/finalize_linkage.h"
#include "common/flow/structure.h"
#include "common/memory/order_memory.h"
#include "model/binding.h"
#include "model/source.h"
#include "spirv/operations.h"
#include "spirv/passes.h"
#include "spirv/verify_stages.h"
#include "spirv/views.h"

#include <string.h>

enum { MAX_CONSTITUENTS = 65532 }; /* What fits in an OpConstantComposite. */

#define UNFINISHED "; run 'spirv-legalize'"

static bool is_number_type(struct pass *p, Type type)
{
    return strchr("bwilhfd", type_letter(scalar_of(type))) &&
           (!is_vector(type) || is_legal_vector(p, type));
}

static bool is_flat_array(Type type)
{
    return is_array(type) && member_count(type) && !is_vector(member_type(type, 0)) &&
           strchr("wilhfd", type_letter(member_type(type, 0)));
}

static bool is_beside(Value value, Value user)
{
    return LLVMIsAInstruction(value) &&
           LLVMGetInstructionParent(value) == LLVMGetInstructionParent(user);
}

/* What a legal pointer points to; else null. */
static Type pointee_of(Value pointer)
{
    if (is_resource_pointer(pointer)) {
        Value handle = operand(pointer, 0);
        return is_typed(type_of_handle(handle).kind) ? type_of_handle(handle).contents
                                                     : view_element(LLVMTypeOf(handle));
    }
    if (!LLVMIsAGetElementPtrInst(pointer) || operand_count(pointer) != 3 ||
        !LLVMIsNull(operand(pointer, 1)) || integer_width(LLVMTypeOf(operand(pointer, 2))) != 32 ||
        !is_pointer(LLVMTypeOf(pointer)))
        return NULL;
    Value base = operand(pointer, 0);
    Type type = LLVMGetGEPSourceElementType(pointer);
    if (is_resource_pointer(base))
        return is_beside(base, pointer) && is_vector(type) && type == pointee_of(base)
                   ? scalar_of(type)
                   : NULL;
    return variable_type(base) == type && is_flat_array(type) ? member_type(type, 0) : NULL;
}

static const char *atomic_problem(Value atomic, Value root)
{
    if (!is_resource_pointer(root) &&
        LLVMGetPointerAddressSpace(LLVMTypeOf(root)) != GROUPSHARED_SPACE)
        return "only groupshared variables and writable resources take atomic operations";
    bool is_known =
        LLVMIsAAtomicCmpXchgInst(atomic) || atomic_opcode(LLVMGetAtomicRMWBinOp(atomic));
    return is_known && strchr("il", type_letter(accessed_type(atomic))) &&
                   !is_vector(accessed_type(atomic))
               ? NULL
               : "Vulkan has no such atomic operation; use a compare-exchange loop";
}

static const char *access_problem(Value access)
{
    Value pointer = accessed_pointer(access);
    Value root = root_of(pointer);
    if (pointee_of(pointer) != accessed_type(access) || !is_beside(pointer, access))
        return "cannot tell which variable this accesses; a pointer cannot be stored in memory, "
               "made from an integer, or point to an external variable";
    bool is_plain = LLVMIsALoadInst(access) || LLVMIsAStoreInst(access);
    struct handle_type resource =
        is_resource_pointer(root) ? type_of_handle(operand(root, 0)) : (struct handle_type){0};
    bool is_read_only = resource.kind
                            ? resource.class != CLASS_UAV
                            : LLVMGetPointerAddressSpace(LLVMTypeOf(root)) == PUSH_CONSTANT_SPACE;
    if (is_read_only && !LLVMIsALoadInst(access))
        return "this writes to read-only memory";
    if (is_ordered(access))
        return "'volatile' and atomic orderings must be barriers" UNFINISHED;
    if (is_plain && is_typed(resource.kind))
        return "a texel must be accessed whole" UNFINISHED;
    return is_plain ? NULL : atomic_problem(access, root);
}

static const char *binding_problem(struct pass *p, Value call)
{
    struct binding binding;
    if (!read_binding(p->faults, call, &binding))
        return NULL;
    if (is_buffer_handle(binding.handle) && !view_element(binding.handle))
        return "a buffer must have a flat view" UNFINISHED;
    if (is_typed(binding.type.kind) && binding.type.contents == p->f64)
        return "Vulkan has no typed resources of doubles; use a structured buffer";
    return LLVMGetFirstUse(call) ? NULL : "this handle is unused" UNFINISHED;
}

static const char *handle_use_problem(Value call)
{
    Value handle = operand_count(call) ? operand(call, 0) : call;
    if (!is_binding(handle) || !is_beside(handle, call))
        return LLVMIsAConstant(handle)
                   ? "this uses a resource variable that is never given a resource"
                   : "a handle must come straight from a binding in the same block" UNFINISHED;
    struct handle_type type = type_of_handle(handle);
    bool is_store = is_shader_call(call, "resource.store.typedbuffer");
    if (is_store || is_shader_call(call, "resource.load.typedbuffer")) {
        Type texel = LLVMTypeOf(is_store ? operand(call, 2) : call);
        if (type.kind != KIND_TYPED_BUFFER && type.kind != KIND_TEXTURE_1D)
            return "only a typed buffer or a 1D texture takes a texel's index";
        if (scalar_of(texel) != type.contents)
            return "a texel must have the scalar type of its resource";
        return is_store && type.class != CLASS_UAV ? "this writes to read-only memory" : NULL;
    }
    bool has_size = type.kind != KIND_CBUFFER && type.kind != KIND_SAMPLER;
    return has_size || !is_shader_call(call, "resource.getdimensions.x")
               ? NULL
               : "this resource has no size to ask for";
}

static const char *call_problem(struct pass *p, struct signature *signature, Value call)
{
    if (!is_supported_call(p, call)) {
        Value callee = LLVMIsAFunction(LLVMGetCalledValue(call));
        const char *name = quoted(p->arena, callee_name(call));
        if (callee && LLVMIsDeclaration(callee) && !LLVMIsAIntrinsicInst(call))
            report(p, call, "this calls %s, which the module does not define", name);

        else
            report(p, call,
                   "Vulkan has no %s for these operands; run 'spirv-legalize', or if that is what "
                   "ran, avoid it",
                   name);
        return NULL;
    }
    if (LLVMGetNumOperandBundles(call))
        return "a call cannot have operand bundles" UNFINISHED;
    if (is_combined_wrongly(call))
        return "the back end would miscompile this length of a difference" UNFINISHED;
    if (is_binding(call))
        return binding_problem(p, call);
    if (is_shader_call(call, "resource.nonuniformindex")) {
        EACH_USE (use, call)
            if (!is_binding(LLVMGetUser(use)) || !is_beside(call, LLVMGetUser(use)))
                return "'nonuniformindex' must stand directly on a binding's index" UNFINISHED;
        return NULL;
    }
    if (strstr(shader_intrinsic(call), ".id") && operand_count(call) &&
        (!is_constant_int(operand(call, 0)) || constant_u32(operand(call, 0)) > 2))
        return "a thread or group ID takes a constant dimension from 0 to 2";
    bool uses_handle =
        after_prefix(shader_intrinsic(call), "resource.") || is_call_to(call, "llvm.fake.use");
    const char *problem = uses_handle ? handle_use_problem(call) : NULL;
    if (!problem && spirv_operation_called(p, call)->expand == expand_texture_call)
        verify_texture_call(p, call);
    return is_stage_access(call) && !element_accessed(signature, call) ? BAD_STAGE_ACCESS : problem;
}

static const char *opcode_problem(struct pass *p, struct signature *signature, Value instruction)
{
    static const bool plain[] = {
        [LLVMRet] = true,           [LLVMBr] = true,           [LLVMFNeg] = true,
        [LLVMICmp] = true,          [LLVMFCmp] = true,         [LLVMPHI] = true,
        [LLVMSelect] = true,        [LLVMBitCast] = true,      [LLVMExtractElement] = true,
        [LLVMInsertElement] = true, [LLVMShuffleVector] = true};
    LLVMOpcode opcode = opcode_of(instruction);
    if (opcode == LLVMCall)
        return call_problem(p, signature, instruction);
    if (accessed_pointer(instruction))
        return access_problem(instruction);
    if (opcode == LLVMPHI && !LLVMCountIncoming(instruction))
        return "a phi needs a value" UNFINISHED;
    if (opcode == LLVMSRem || tests_order_alone(instruction))
        return "Vulkan has no signed remainder and no test for order alone" UNFINISHED;
    if (is_combined_wrongly(instruction))
        return "the back end would miscompile this choice by the sign of a product" UNFINISHED;
    bool is_allowed =
        LLVMIsABinaryOperator(instruction) || (opcode >= LLVMTrunc && opcode <= LLVMFPExt) ||
        (opcode < COUNT(plain) && plain[opcode]) ||
        (opcode == LLVMGetElementPtr && pointee_of(instruction)) ||
        (opcode == LLVMAlloca && is_flat_array(LLVMGetAllocatedType(instruction))) ||
        (opcode == LLVMExtractValue && LLVMIsAAtomicCmpXchgInst(operand(instruction, 0)));
    return is_allowed ? NULL : missing_instruction(p, instruction);
}

/* The opcode's own check has looked at its pointers, handles and structs. */
static bool may_be_other_than_number(Value instruction, unsigned position)
{
    LLVMOpcode opcode = opcode_of(instruction);
    if (opcode == LLVMStore || opcode == LLVMLoad)
        return position != (opcode == LLVMStore);
    if (opcode == LLVMCall)
        return after_prefix(shader_intrinsic(instruction), "resource.") ||
               is_void(LLVMTypeOf(instruction));
    return opcode == LLVMAlloca || opcode == LLVMGetElementPtr || opcode == LLVMExtractValue ||
           opcode == LLVMBr || accessed_pointer(instruction);
}

static const char *type_problem(struct pass *p, Value instruction)
{
    for (unsigned i = 0; i <= operand_count(instruction); i++) {
        Value value = i ? operand(instruction, i - 1) : instruction;
        Type type = LLVMTypeOf(value);
        if (LLVMIsAConstantExpr(value))
            return "a constant expression must be an instruction" UNFINISHED;
        if (!is_void(type) && !is_number_type(p, type) &&
            (scalar_bits(type) || !may_be_other_than_number(instruction, i)))
            return "a value must be a boolean, a number of 16, 32 or 64 bits, or a vector of two "
                   "to four of those";
    }
    return needs_other_widths(&(struct widths){true, true}, instruction)
               ? "booleans take only logical operations" UNFINISHED
               : NULL;
}

static void verify_entry(struct pass *p, Value function)
{
    unsigned threads[3];
    const char *stage = function_attribute(function, "hlsl.shader");
    Type type = LLVMGlobalGetValueType(function);
    if (LLVMCountParamTypes(type) || !is_void(LLVMGetReturnType(type)))
        report(p, function, "an entry point takes no parameters and returns nothing");
    if (!same_text(stage, "compute") && !same_text(stage, "vertex") && !same_text(stage, "pixel"))
        report(p, function, "the stage %s is not supported for Vulkan", quoted(p->arena, stage));
    if (same_text(stage, "compute") &&
        (!read_triple_attribute(function, "hlsl.numthreads", threads) || !threads[0] ||
         !threads[1] || !threads[2]))
        report(p, function, "it needs a thread count, such as \"hlsl.numthreads\"=\"64,1,1\"");
}

static void verify_function(struct pass *p, struct signature *signature, Value function,
                            bool is_trial)
{
    Constructs ignored = {0};
    if (is_entry_point(function))
        verify_entry(p, function);
    else if (!is_export(p, function))
        report(p, function, "only entry points and a library's exports can remain" UNFINISHED);
    if (!find_constructs(p->arena, function, &ignored))
        report(p, function, "its control flow is not structured" UNFINISHED);
    EACH_IN_FUNCTION (instruction, function) {
        const char *problem = opcode_problem(p, signature, instruction);
        if (!problem && (!LLVMIsACallInst(instruction) || is_supported_call(p, instruction)))
            problem = type_problem(p, instruction);
        problem = problem ? problem : stage_problem(instruction);
        if (problem)
            report_once(p, instruction, problem);
        if (is_trial && p->faults->lines.count)
            return;
    }
}

static void verify_globals(struct pass *p)
{
    bool has_push_constants = false;
    EACH_GLOBAL (global, p->module) {
        unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(global));
        bool is_own = space == GROUPSHARED_SPACE || space == p->plugin->target->private_space;
        bool is_accessed = false;
        EACH_USE (use, global)
            is_accessed |= !is_binding(LLVMGetUser(use));
        Value initial = is_accessed ? LLVMGetInitializer(global) : NULL;
        if (initial && is_array(LLVMTypeOf(initial)) && !LLVMIsNull(initial) &&
            !LLVMIsUndef(initial) && member_count(LLVMTypeOf(initial)) > MAX_CONSTITUENTS)
            report(p, global,
                   "an initializer for SPIR-V cannot have more than %d numbers; use a buffer",
                   MAX_CONSTITUENTS);
        if (space == PUSH_CONSTANT_SPACE && has_push_constants)
            report(p, global, "a shader can have only one block of push constants");
        has_push_constants |= space == PUSH_CONSTANT_SPACE;
        if (is_accessed && space != PUSH_CONSTANT_SPACE &&
            (!is_own || LLVMGetLinkage(global) != LLVMInternalLinkage))
            report(p, global,
                   "a variable must be static, groupshared or a push constant, and only be loaded "
                   "and stored");
    }
}

/* A trial needs only the first fault. */
static void verify_module(struct pass *p, bool is_trial)
{
    struct signature *signature = NEW(p->arena, struct signature, 1);
    *signature = read_signature(p->faults, p->module);
    verify_globals(p);
    EACH_FUNCTION (function, p->module)
        if (!LLVMIsDeclaration(function))
            verify_function(p, signature, function, is_trial);
}

void verify_legal(struct pass *p)
{
    verify_module(p, false);
}

bool is_legal(struct pass *p)
{
    struct pass trial = *p;
    trial.faults = &(struct faults){.arena = p->arena};
    trial.reported = trial.row_caches = (struct map){0};
    verify_module(&trial, true);
    return !trial.faults->lines.count;
}
