/* Puts `nonuniformindex` directly on each descriptor index that needs it, and nowhere else.
 * An index needs it if it is computed from a marked value, or if threads choose it differently:
 * the optimizer and the tracing passes make such choices out of code that needed no mark.
 * Needs handles and pointers traced. */
#include "common/handles/mark_non_uniform.h"

#include "common/base/address.h"
#include "common/base/webs.h"
#include "common/flow/divergence.h"
#include "common/handles/chosen_elements.h"
#include "model/binding.h"

static Value choice_behind(Value index)
{
    while (LLVMIsACastInst(index) ||
           (LLVMIsABinaryOperator(index) && LLVMIsAConstant(operand(index, 1))))
        index = operand(index, 0);
    bool is_kept = LLVMIsALoadInst(index) && is_variable(root_of(operand(index, 0)));
    return is_choice(index) || is_kept ? index : NULL;
}

static Values non_uniform_bindings(struct pass *p)
{
    struct map marked = marked_non_uniform(p->arena, p->module);
    struct map divergent = {0};
    bool knows_divergence = false;
    Values bindings = {0};
    Values all = binding_calls(p->arena, p->module);
    EACH (each, all) {
        Value call = *each;
        if (!binds_an_array(call))
            continue;
        bool is_marked = map_get(&marked, operand(call, BINDING_INDEX));
        Value choice = is_marked ? NULL : choice_behind(operand(call, BINDING_INDEX));
        if (choice && !knows_divergence) {
            divergent = divergent_values(p);
            knows_divergence = true;
        }
        if (is_marked || (choice && map_get(&divergent, choice)))
            PUSH(p->arena, bindings, call);
    }
    return bindings;
}

static Value drop_mark(struct pass *p, Value call)
{
    (void)p;
    return is_known_call(call) ? operand(call, 0) : NULL;
}

void mark_non_uniform_indices(struct pass *p)
{
    EACH_FUNCTION (function, p->module)
        if (!LLVMIsDeclaration(function))
            ir_remove_unreachable_blocks(function);
    review_chosen_elements(p);
    Values bindings = non_uniform_bindings(p);
    rewrite_calls(p, "resource.nonuniformindex", drop_mark);
    EACH (call, bindings) {
        build_before(p, *call);
        LLVMSetOperand(*call, BINDING_INDEX,
                       call_shader_intrinsic(p, "resource.nonuniformindex", p->i32,
                                             LIST(operand(*call, BINDING_INDEX))));
    }
}
