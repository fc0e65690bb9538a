/* Merges what lowering has repeated, such as addresses, and folds its conversions there and back.
 * Needs memory flattened. Leaves each access on a `getelementptr` instruction, as it was. */
#include "common/base/address.h"
#include "common/optimizer/guarded.h"
#include "dxil/passes.h"

/* The address of a constant element has been folded into an offset, or into its variable. */
static void restore_element(struct pass *p, struct map *restored, Value access)
{
    Value pointer = accessed_pointer(access);
    Type array =
        pointer && !LLVMIsAGetElementPtrInst(pointer) ? variable_type(root_of(pointer)) : NULL;
    if (!array || !is_array(array) || member_type(array, 0) != accessed_type(access))
        return;
    if (!map_get(restored, pointer)) {
        struct address address = address_of(p, pointer);
        if (address.terms.count)
            return;
        Value after = LLVMIsAAllocaInst(address.root);
        while (after && LLVMIsAAllocaInst(after))
            after = LLVMGetNextInstruction(after);
        after ? build_before(p, after) : build_at_start(p, function_of(access));
        Value index = distance_in(p, &address, (uint32_t)size_of(p->module, accessed_type(access)));
        map_put(p->arena, restored, pointer, element_pointer(p, array, address.root, index));
    }
    LLVMSetOperand(access, LLVMIsAStoreInst(access) != NULL, map_get(restored, pointer));
}

void clean_up(struct pass *p)
{
    if (may_optimize(p))
        run_guarded(p, "function(early-cse)");
    EACH_FUNCTION (function, p->module) {
        struct map restored = {0};
        EACH_IN_FUNCTION (instruction, function)
            restore_element(p, &restored, instruction);
    }
    lower_constant_exprs(p);
}
