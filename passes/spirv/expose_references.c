/* Lets the steps that reshape memory see what inline SPIR-V takes by reference: each pointer is
 * replaced by a load through it, which `spirv-legalize-inline` turns back into the pointer that
 * those steps leave. No optimizer may run between the two.
 * Needs no constant expressions. Leaves the control flow alone. */
#include "model/handle_type.h"
#include "model/inline_spirv.h"
#include "spirv/passes.h"

static Value load_referents(struct pass *p, Value call)
{
    struct inline_instruction instruction;
    if (!read_inline_instruction(p->arena, call, &instruction))
        return NULL;
    Values arguments = operands_of(p->arena, call);
    bool has_changed = false;
    EACH (each, instruction.operands) {
        if (each->kind != INLINE_REFERENCE || !is_pointer(LLVMTypeOf(arguments.at[each->word])) ||
            !is_spirv_type(each->type) || is_void(each->type) || is_handle(each->type))
            continue;
        arguments.at[each->word] = load(p, each->type, arguments.at[each->word]);
        LLVMSetAlignment(arguments.at[each->word], MAX(scalar_bits(each->type) / 8, 1));
        has_changed = true;
    }
    return has_changed ? call_like(p, call, LLVMTypeOf(call), arguments.at, arguments.count) : NULL;
}

void expose_references(struct pass *p)
{
    rewrite_calls(p, "inline", load_referents);
}
