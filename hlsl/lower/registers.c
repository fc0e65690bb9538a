/* The order in which DXC gives DXIL's registers to resources that name none. Plain global ones come
 * as they are declared. Then come those in structs, and then those in each cbuffer, where the plain
 * ones go last and backwards. Within one variable the first that is used comes first. */
#include "hlsl/lower/heaps.h"

/* Tokens lie in one array, so their addresses are in the order of the source. */
struct rank {
    intptr_t group, goes_last, place, first_use;
};

static struct rank rank_of(const struct descriptor *d)
{
    enum { PLAIN, IN_A_STRUCT };
    const struct variable *v = d->variable;
    intptr_t place = (intptr_t)v->label.at;
    bool is_plain = v->label.type && v->label.type->kind == TYPE_OBJECT;
    if (v->declared_in)
        return (struct rank){(intptr_t)v->declared_in->label.at, is_plain,
                             is_plain ? -place : place, (intptr_t)d->first_use};
    if (v->label.type && innermost_element(v->label.type)->kind == TYPE_OBJECT)
        return (struct rank){PLAIN, .place = d->order};
    return (struct rank){IN_A_STRUCT, .place = place, .first_use = (intptr_t)d->first_use};
}

static int compare_descriptors(const void *left, const void *right)
{
    struct rank a = rank_of(*(struct descriptor *const *)left);
    struct rank b = rank_of(*(struct descriptor *const *)right);
    if (a.group != b.group)
        return ORDER(a.group, b.group);
    if (a.goes_last != b.goes_last)
        return ORDER(a.goes_last, b.goes_last);
    return a.place != b.place ? ORDER(a.place, b.place) : ORDER(a.first_use, b.first_use);
}

void order_implicit_registers(struct lowering *l)
{
    name_heap_accesses(l);
    SORT(l->descriptors, compare_descriptors);
    EACH (d, l->descriptors)
        for (size_t i = 0; !(*d)->has_number && i < (*d)->calls.count; i++)
            LLVMSetOperand((*d)->calls.at[i], 0, u32(l->p, (uint32_t)(d - l->descriptors.at)));
}
