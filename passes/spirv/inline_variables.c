/* Moves values of inline types into variables of their own, of one value or of an array of them.
 * The numbers beside them stay where they are.
 * Needs references exposed, and no constant expressions. Leaves the control flow alone. */
#include "common/base/address.h"
#include "model/inline_spirv.h"
#include "spirv/passes.h"

static bool moves_inline_value(Value access)
{
    return accessed_pointer(access) && is_inline_type(accessed_type(access));
}

static Value variable_like(struct pass *p, Value old, Type type)
{
    if (LLVMIsAAllocaInst(old))
        return new_variable(p, function_of(old), type);
    Value global = LLVMAddGlobalInAddressSpace(p->module, type, name_of(old),
                                               LLVMGetPointerAddressSpace(LLVMTypeOf(old)));
    LLVMSetInitializer(global, LLVMGetPoison(type));
    LLVMSetLinkage(global, LLVMInternalLinkage);
    return global;
}

static void retarget(Value access, Value pointer)
{
    LLVMSetOperand(access, LLVMIsAStoreInst(access) != NULL, pointer);
}

static void split_by_offsets(struct pass *p, Value root, Values accesses)
{
    struct map parts = {0};
    EACH (access, accesses) {
        Type type = accessed_type(*access);
        Value offset = integer(p->i64, address_of(p, accessed_pointer(*access)).offset);
        const void *key = node_of(p, LIST(offset, LLVMGetPoison(type)));
        if (!map_get(&parts, key))
            map_put(p->arena, &parts, key, variable_like(p, root, type));
        retarget(*access, map_get(&parts, key));
    }
}

/* Each type gets an array that spans the variable, so that any index into that stays right. */
static void split_by_types(struct pass *p, Value root, Values accesses)
{
    struct map arrays = {0};
    EACH (access, accesses) {
        Type type = accessed_type(*access);
        struct address address = address_of(p, accessed_pointer(*access));
        uint32_t unit = power_of_two_in(MAX(size_of(p->module, type), 1));
        if (address_factor(p, &address) < unit) {
            fail(p, *access, "a value of an inline type must be aligned to its size");
            return;
        }
        Type array = LLVMArrayType2(type, MAX(size_of(p->module, variable_type(root)) / unit, 1));
        if (!map_get(&arrays, type))
            map_put(p->arena, &arrays, type, variable_like(p, root, array));
        build_before(p, *access);
        retarget(*access,
                 element_pointer(p, array, map_get(&arrays, type), distance_in(p, &address, unit)));
    }
}

static void split_variable(struct pass *p, Value root)
{
    Values users = final_users(p->arena, root);
    Values accesses = {0};
    bool is_indexed = false;
    EACH (user, users) {
        if (!accessed_pointer(*user)) {
            fail(p, *user, "a variable that holds an inline type can only be loaded and stored");
            return;
        }
        if (!moves_inline_value(*user))
            continue;
        PUSH(p->arena, accesses, *user);
        is_indexed |= address_of(p, accessed_pointer(*user)).terms.count;
    }
    (is_indexed ? split_by_types : split_by_offsets)(p, root, accesses);
}

void split_inline_variables(struct pass *p)
{
    Values roots = {0};
    struct map seen = {0};
    EACH_INSTRUCTION (access, p->module) {
        Value root = moves_inline_value(access) ? root_of(accessed_pointer(access)) : NULL;
        if (root && (!is_variable(root) || is_in_block(root)))
            fail(p, access, "a value of an inline type can lie only in a variable");
        else if (root && map_add(p->arena, &seen, root))
            PUSH(p->arena, roots, root);
    }
    EACH (root, roots)
        split_variable(p, *root);
}
