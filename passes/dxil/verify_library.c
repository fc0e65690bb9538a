/* What the validator asks of a library. A listing is not held to it, so that it can show any
 * function. */
#include "common/base/address.h"
#include "dxil/container/library.h"
#include "dxil/program/pointees.h"
#include "dxil/verify.h"
#include "model/libraries.h"
#include "model/subobjects.h"

enum { FIRST_LIBRARY_MINOR = 3, MAX_TYPE_DEPTH = 256 };

static bool holds_numbers(struct pass *p, struct map *seen, Type type, unsigned depth)
{
    unsigned bits = scalar_bits(type);
    if (!is_aggregate(type))
        return bits == 1 || bits == 16 || bits == 32 || bits == 64;
    if (!map_add(p->arena, seen, type))
        return true;
    const char *name = is_array(type) ? NULL : LLVMGetStructName(type);
    bool fits =
        depth < MAX_TYPE_DEPTH && LLVMTypeIsSized(type) && !(name && after_prefix(name, "dx."));
    for (uint64_t i = 0; fits && i < (is_array(type) ? 1 : member_count(type)); i++)
        fits = holds_numbers(p, seen, member_type(type, i), depth + 1);
    return fits;
}

static void verify_passed(struct pass *p, Value function, Type type)
{
    if (!is_void(type) && !holds_numbers(p, &(struct map){0}, type, 0))
        report(p, function,
               "it passes a value of type %s, but in a container a library's functions pass only "
               "numbers of 1, 16, 32 or 64 bits, and pointers whose type !shader.pointees states",
               type_text(p->arena, type));
}

static void verify_interface(struct pass *p, Value function)
{
    Type type = LLVMGlobalGetValueType(function);
    for (unsigned i = 0; i < LLVMCountParams(function); i++) {
        Type passed = LLVMTypeOf(LLVMGetParam(function, i));
        Type pointee = is_pointer(passed) ? parameter_pointee(p->arena, function, i) : NULL;
        verify_passed(p, function, pointee ? pointee : passed);
    }
    verify_passed(p, function, LLVMGetReturnType(type));
    if (LLVMIsFunctionVarArg(type))
        report(p, function, "DXIL has no functions with a variable number of arguments");
    if (after_prefix(name_of(function), "dx.") || !*name_of(function))
        report(p, function, "a library's function needs a name that does not start with 'dx.'");
}

static void verify_export(struct pass *p, Value function)
{
    EACH_IN_FUNCTION (call, function) {
        const struct dx_op *op = dx_op_called(call);
        if (op && !may_be_in_export(op))
            report(p, call, "%s needs %s, and cannot be used in a function that a library exports",
                   quoted(p->arena, callee_name(call)),
                   missing_stage(p->arena, op->stages, UNKNOWN_STAGE));
    }
}

static void verify_entry(struct pass *p, const struct program *program,
                         const struct entry_point *entry)
{
    struct root_signature signature;
    Value root = root_signature_of(p->arena, p->module, entry->function);
    const char *problem = root ? read_root_signature(p->arena, root, &signature) : NULL;
    if (problem)
        report(p, entry->function, "%s", problem);
    if (entry->stream_mask > 1)
        report(p, entry->function,
               "the validator refuses several streams in a library; compile the geometry shader "
               "by itself");
    if (root && program->validator < 7)
        report(p, entry->function, "in a library, a root signature needs validator version 1.7");
}

static void verify_variable(struct pass *p, Value global)
{
    unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(global));
    LLVMLinkage linkage = LLVMGetLinkage(global);
    bool is_static = !space && (linkage == LLVMInternalLinkage || linkage == LLVMPrivateLinkage);
    if (after_prefix(name_of(global), "llvm.global_") && !same_text(name_of(global), CONSTRUCTORS))
        report(p, global, "nothing runs a library's destructors; call them from its functions");
    else if (LLVMGetFirstUse(global) && !is_static && space != DX_GROUPSHARED_SPACE)
        report(p, global, "DXIL has no external variables; use a resource or a static variable");
}

static void verify_symbol(struct pass *p, const struct record *record)
{
    enum { MAX_TEXEL_BYTES = 16 };
    Type type = LLVMGlobalGetValueType(record->symbol);
    type = is_array(type) ? member_type(type, 0) : type;
    if (is_typed(record->kind) && is_aggregate(type) && member_count(type) &&
        size_of(p->module, member_type(type, 0)) > MAX_TEXEL_BYTES)
        report(p, record->symbol, "its type must begin with a texel, of at most %d bytes",
               MAX_TEXEL_BYTES);
}

static void verify_constructors(struct pass *p)
{
    Values functions = constructors_of(p->arena, p->module);
    EACH (function, functions)
        if (!*function || LLVMIsDeclaration(*function) || LLVMCountParams(*function) ||
            !is_void(return_type_of(*function)))
            report(p, *function, "a constructor must be a `void ()` function that is defined here");
}

/* What functions pass needs no flat variable, and may be moved whole. */
static bool follows_types(struct pass *p, Value instruction)
{
    Value pointer = accessed_pointer(instruction);
    Value root = root_of(pointer ? pointer : instruction);
    Type held = is_pointer(LLVMTypeOf(root)) ? pointee_of(p->arena, root) : NULL;
    if (!held || LLVMGetPointerAddressSpace(LLVMTypeOf(root)) || LLVMIsACallInst(instruction) ||
        !holds_numbers(p, &(struct map){0}, held, 0))
        return false;
    if (!pointer)
        return is_typed_pointer(p->arena, instruction);
    return (LLVMIsALoadInst(instruction) || LLVMIsAStoreInst(instruction)) &&
           is_typed_pointer(p->arena, pointer) &&
           pointee_of(p->arena, pointer) == accessed_type(instruction);
}

static const char *arguments_problem(struct pass *p, Value call, Value callee)
{
    for (unsigned i = 0; i < operand_count(call); i++) {
        Value argument = operand(call, i);
        if (is_pointer(LLVMTypeOf(argument)) &&
            (!is_typed_pointer(p->arena, argument) ||
             pointee_of(p->arena, argument) != parameter_pointee(p->arena, callee, i)))
            return "a pointer that is passed must be to a variable, a parameter or a part of "
                   "either, of the type that the callee states";
        if (LLVMIsAConstantExpr(argument))
            return "DXIL has no constant expressions; run 'dxil-lower'";
    }
    return NULL;
}

static const char *problem_in_library(struct pass *p, const struct program *program,
                                      Value instruction)
{
    Value callee =
        LLVMIsACallInst(instruction) ? LLVMIsAFunction(LLVMGetCalledValue(instruction)) : NULL;
    if (callee && !is_dx_op_call(instruction))
        return arguments_problem(p, instruction, callee);
    if (follows_types(p, instruction) ||
        (LLVMIsAReturnInst(instruction) && is_aggregate(return_type_of(function_of(instruction)))))
        return NULL;
    return instruction_problem(p, program, instruction);
}

void verify_library(struct pass *p, const struct program *program)
{
    if (program->model.minor < FIRST_LIBRARY_MINOR)
        report(p, NULL, "a library needs shader model 6.3 to be written as a container; raise it");
    EACH_GLOBAL (global, p->module)
        verify_variable(p, global);
    EACH (record, program->records)
        if (record->symbol && LLVMIsAGlobalVariable(record->symbol))
            verify_symbol(p, record);
    verify_constructors(p);
    read_subobjects(p->faults, p->module);
    EACH_FUNCTION (function, p->module) {
        const struct entry_point *entry = entry_for(program, function);
        if (entry->function == function)
            verify_entry(p, program, entry);
        else if (!entry->function)
            verify_export(p, function);
        if (!after_prefix(name_of(function), "dx.op."))
            verify_interface(p, function);
    }
    if (p->faults->lines.count)
        return;
    EACH_INSTRUCTION (instruction, p->module) {
        const char *problem = problem_in_library(p, program, instruction);
        if (problem)
            report_once(p, instruction, problem);
    }
}
