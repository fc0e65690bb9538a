/* Mends the two things in clang 22's output that LLVM's verifier refuses, and then verifies a
 * module that is fresh from clang, which does not. Needs IR as clang wrote it. Leaves valid IR. */
#include "common/flow/convergence.h"
#include "common/handles/cbuffer_access.h"
#include "model/source.h"

/* The number that clang gives a member of a struct in a cbuffer can lie beyond the last. */
static bool names_no_member(Value gep)
{
    Type type = LLVMGetGEPSourceElementType(gep);
    for (unsigned i = 2; i < operand_count(gep); i++) {
        bool is_struct = is_kind(type, LLVMStructTypeKind);
        Value index = operand(gep, i);
        if (is_struct && is_constant_int(index) && constant_u32(index) < member_count(type))
            type = member_type(type, constant_u32(index));
        else if (is_array(type) || is_vector(type))
            type = LLVMGetElementType(type);
        else
            return true;
    }
    return false;
}

static bool has_stray_member_number(Module module)
{
    EACH_INSTRUCTION (instruction, module)
        if (LLVMIsAGetElementPtrInst(instruction) && names_no_member(instruction))
            return true;
    return false;
}

void make_valid(struct pass *p)
{
    /* The loops that copy or construct an array have no token. */
    bool has_tokens = has_convergence_tokens(p);
    EACH_FUNCTION (function, p->module)
        if (has_tokens && !LLVMIsDeclaration(function))
            add_missing_loop_tokens(p, function);
    if (!is_fresh_hlsl(p->arena, p->module))
        return;
    if (has_stray_member_number(p->module))
        lower_cbuffer_members(p);
    const char *problem = verifier_complaint(p->arena, p->module);
    if (problem)
        fail(p, NULL,
             "clang made invalid IR of this shader; see its known faults in docs/hlsl.md: %s",
             problem);
}
