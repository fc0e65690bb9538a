/* What the validator asks of a library that is to be signed. `dxil-verify` leaves these rules out,
 * so that a listing can show any function. */
#include "dxil/verify.h"

enum { FIRST_LIBRARY_MINOR = 3 };

static bool can_pass(Type type)
{
    unsigned bits = scalar_bits(type);
    return is_void(type) || bits == 1 || bits == 16 || bits == 32 || bits == 64;
}

static void verify_interface(struct pass *p, Value function)
{
    Type type = LLVMGlobalGetValueType(function);
    unsigned count = LLVMCountParams(function);
    for (unsigned i = 0; i <= count; i++) {
        Type passed = i < count ? LLVMTypeOf(LLVMGetParam(function, i)) : LLVMGetReturnType(type);
        if (!can_pass(passed))
            report(p, function,
                   "it passes a value of type %s, but in a container a library's functions take "
                   "and return only scalars and vectors of 1, 16, 32 or 64 bits",
                   type_text(p->arena, passed));
    }
    if (LLVMIsFunctionVarArg(type))
        report(p, function, "DXIL has no functions with a variable number of arguments");
    if (after_prefix(name_of(function), "dx.") || !*name_of(function))
        report(p, function, "a library's function needs a name that does not start with 'dx.'");
}

/* An export's callers are unknown, so it may use only what several kinds of stage have. */
static void verify_export(struct pass *p, Value function)
{
    EACH_IN_FUNCTION (call, function) {
        const struct dx_op *op = dx_op_called(call);
        if (op && op->stages != ANY_STAGE && !(op->traits & (DERIVES | WAVE)))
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
    if (root && program->validator < 7)
        report(p, entry->function, "in a library, a root signature needs validator version 1.7");
    if (entry->stage != STAGE_COMPUTE)
        report(p, entry->function,
               "a library with a %s shader cannot be written as a container; its entry points "
               "must be compute shaders",
               stage_name(entry->stage));
    struct map seen = {0};
    uint64_t shared = 0;
    EACH_IN_FUNCTION (instruction, entry->function) {
        Value global = LLVMIsAGetElementPtrInst(instruction)
                           ? LLVMIsAGlobalVariable(operand(instruction, 0))
                           : NULL;
        if (global && LLVMGetPointerAddressSpace(LLVMTypeOf(global)) == DX_GROUPSHARED_SPACE &&
            map_add(p->arena, &seen, global))
            shared += size_of(p->module, LLVMGlobalGetValueType(global));
    }
    if (shared > MAX_GROUPSHARED)
        report(p, entry->function, "its groupshared memory takes %llu bytes, but DXIL allows %d",
               (unsigned long long)shared, MAX_GROUPSHARED);
}

static void verify_variable(struct pass *p, Value global)
{
    unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(global));
    LLVMLinkage linkage = LLVMGetLinkage(global);
    bool is_static = !space && (linkage == LLVMInternalLinkage || linkage == LLVMPrivateLinkage);
    if (after_prefix(name_of(global), "llvm.global_"))
        report(p, global,
               "a library with constructors or destructors cannot be written as a "
               "container; call them from its functions");
    else if (LLVMGetFirstUse(global) && !is_static && space != DX_GROUPSHARED_SPACE)
        report(p, global, "DXIL has no external variables; use a resource or a static variable");
}

void verify_library(struct pass *p, const struct program *program)
{
    if (program->model.minor < FIRST_LIBRARY_MINOR)
        report(p, NULL, "a library needs shader model 6.3 to be written as a container; raise it");
    EACH_GLOBAL (global, p->module)
        verify_variable(p, global);
    EACH_FUNCTION (function, p->module) {
        const struct entry_point *entry = entry_for(program, function);
        if (entry->function)
            verify_entry(p, program, entry);
        else
            verify_export(p, function);
        if (!after_prefix(name_of(function), "dx.op."))
            verify_interface(p, function);
    }
    if (p->faults->lines.count)
        return;
    EACH_INSTRUCTION (instruction, p->module) {
        const char *problem = instruction_problem(p, program, instruction);
        if (problem)
            report_once(p, instruction, problem);
    }
}
