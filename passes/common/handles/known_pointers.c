#include "common/handles/known_pointers.h"

#include "common/base/address.h"
#include "common/target.h"
#include "model/resources.h"

static bool is_object(struct pass *p, Value root)
{
    if (!is_resource_pointer(root))
        return is_variable(root) || LLVMIsNull(root);
    return is_binding(operand(root, 0)) && has_constant_range(operand(root, 0)) &&
           has_element_offset(p, root);
}

static bool same_object(Value a, Value b)
{
    if (!is_resource_pointer(a) || !is_resource_pointer(b))
        return a == b;
    return same_resource(operand(a, 0), operand(b, 0));
}

/* A pointer may step out of the element that it started in, so the element counts as bytes. */
static Value position_of(struct pass *p, const struct address *address)
{
    Value offset = distance_in(p, address, 1);
    return is_resource_pointer(address->root)
               ? add(p, offset_of_element(p, address->root, p->i32), offset)
               : offset;
}

/* By the sign of the difference, so that a pointer just before its object is the lower one. */
static Value compare_positions(struct pass *p, LLVMIntPredicate predicate, Value a, Value b)
{
    if (predicate <= LLVMIntNE)
        return compare(p, predicate, a, b);
    unsigned as_signed = predicate < LLVMIntSGT ? predicate + LLVMIntSGT - LLVMIntUGT : predicate;
    return compare_to(p, as_signed, sub(p, a, b), 0);
}

static Value compare_pointers(struct pass *p, Value comparison)
{
    struct address a = address_of(p, operand(comparison, 0));
    struct address b = address_of(p, operand(comparison, 1));
    LLVMIntPredicate predicate = LLVMGetICmpPredicate(comparison);
    if (a.root == b.root)
        return compare_positions(p, predicate, distance_in(p, &a, 1), distance_in(p, &b, 1));
    if (!is_object(p, a.root) || !is_object(p, b.root))
        return NULL;
    if (!same_object(a.root, b.root))
        return predicate > LLVMIntNE ? NULL : integer(p->i1, predicate == LLVMIntNE);
    Value within = compare_positions(p, predicate, position_of(p, &a), position_of(p, &b));
    Value first = operand(operand(a.root, 0), BINDING_INDEX);
    Value second = operand(operand(b.root, 0), BINDING_INDEX);
    return first == second ? within
                           : choose(p, compare(p, LLVMIntEQ, first, second), within,
                                    compare(p, predicate, first, second));
}

static bool is_logical_null(struct pass *p, Value pointer)
{
    return is_logical_pointer(p, LLVMTypeOf(pointer)) && LLVMIsNull(root_of(pointer));
}

/* Code that an optimizer has not seen has such accesses behind a test for null. */
static bool accesses_null(struct pass *p, Value access)
{
    if (LLVMIsAMemIntrinsic(access))
        return is_logical_null(p, operand(access, 0)) || is_logical_null(p, operand(access, 1));
    return accessed_pointer(access) && is_logical_null(p, accessed_pointer(access));
}

Value resolve_known_pointers(struct pass *p, Value instruction)
{
    Type type = LLVMTypeOf(instruction);
    if (LLVMIsAICmpInst(instruction) && is_pointer(LLVMTypeOf(operand(instruction, 0))))
        return compare_pointers(p, instruction);
    if (!accesses_null(p, instruction))
        return NULL;
    return is_void(type) ? instruction : LLVMConstNull(type);
}
