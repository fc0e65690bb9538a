/* The part of `spirv-verify-legal` about inline SPIR-V. It checks only that the IR can be written;
 * whether the words make sense is for the validator, which the emitter asks. */
#include "model/binding.h"
#include "model/inline_spirv.h"
#include "spirv/verify.h"

#define MALFORMED "the metadata of this inline SPIR-V does not fit it; see docs/inline-spirv.md"
#define BAD_TYPE                                                                                   \
    "inline SPIR-V takes and gives numbers, vectors of two to four, and well-formed inline types"

static const char *operand_problem(struct verifier *v, Value call, const struct inline_operand *o)
{
    if (o->kind < INLINE_VALUE)
        return !o->type || is_spirv_type(o->type) ? NULL : BAD_TYPE;
    Value given = operand(call, o->word);
    if (o->kind == INLINE_QUERY)
        return LLVMTypeOf(given) == v->pass->i32 && LLVMIsAInstruction(given)
                   ? NULL
                   : "this takes no ray query that was allocated";
    if (is_handle(LLVMTypeOf(given))) {
        if (!is_binding(given) || !is_beside(given, call))
            return "a handle must come straight from a binding in the same block" UNFINISHED;
        return o->kind == INLINE_VALUE && is_target_type(LLVMTypeOf(given), "spirv.VulkanBuffer")
                   ? "inline SPIR-V can take a buffer only by reference"
                   : NULL;
    }
    if (o->kind == INLINE_VALUE)
        return is_spirv_type(LLVMTypeOf(given)) ? NULL : BAD_TYPE;
    return is_spirv_type(o->type) ? reference_problem(v, given, o->type, call) : BAD_TYPE;
}

const char *inline_problem(struct verifier *v, Value call)
{
    struct inline_instruction instruction;
    Type result = LLVMTypeOf(call);
    if (!v->is_direct)
        return "LLVM's back end does not know inline SPIR-V in this form";
    if (!is_spirv_type(result) || is_handle(result))
        return BAD_TYPE;
    if (is_inline_variable(call))
        return inline_pointee(result) && read_inline_decorations(v->pass->arena, operand(call, 0),
                                                                 1, &(InlineDecorations){0})
                   ? NULL
                   : MALFORMED;
    if (!read_inline_instruction(v->pass->arena, call, &instruction))
        return MALFORMED;
    EACH (each, instruction.operands) {
        const char *problem = operand_problem(v, call, each);
        if (problem)
            return problem;
    }
    return NULL;
}
