/* Merges what lowering has repeated, such as addresses, and folds its conversions there and back.
 * Needs memory flattened. Leaves each access on a `getelementptr` instruction, as it was. */
#include "common/address.h"
#include "dxil/passes.h"

/* The address of a first element has become its variable's. */
static Value restore_element(struct pass *p, Value access)
{
    Value variable = accessed_pointer(access);
    Type array = variable ? variable_type(variable) : NULL;
    if (array && is_array(array) && member_type(array, 0) == accessed_type(access))
        LLVMSetOperand(access, LLVMIsAStoreInst(access) != NULL,
                       element_pointer(p, array, variable, u32(p, 0)));
    return NULL;
}

void clean_up(struct pass *p)
{
    run_stock(p, "function(early-cse)");
    lower_constant_exprs(p);
    rewrite_instructions(p, restore_element);
}
