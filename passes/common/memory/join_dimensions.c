/* Gives each array of arrays one dimension, and makes one GEP of each chain of them.
 * Needs nothing. Leaves every variable, linkage, load and store, as a fragment may have users that
 * are not in it. */
#include "common/memory/join_dimensions.h"

#include "common/memory/retyping.h"

/* The GEPs from a variable on, each before those that start from it. */
static Values geps_from(struct pass *p, Value variable)
{
    Values geps = {0};
    for (size_t next = 0; variable; variable = next < geps.count ? geps.at[next++] : NULL) {
        EACH_USE (use, variable)
            if (is_plain_gep(p, LLVMGetUser(use)))
                PUSH(p->arena, geps, LLVMGetUser(use));
    }
    return geps;
}

static bool ends_a_chain(struct pass *p, Value gep)
{
    EACH_USE (use, gep)
        if (!is_plain_gep(p, LLVMGetUser(use)))
            return true;
    return !LLVMGetFirstUse(gep);
}

static bool is_claimed_aligned(Value gep, int64_t size)
{
    EACH_USE (use, gep)
        if (accessed_pointer(LLVMGetUser(use)) != gep || LLVMGetAlignment(LLVMGetUser(use)) < size)
            return false;
    return true;
}

/* Null if the address may lie within an element. */
static Value element_number(struct pass *p, Value gep, int64_t size)
{
    struct address address = address_of(p, gep);
    bool counts_bytes = !steps_by(&address, size);
    if (address.offset % size ||
        (counts_bytes && (address.offset || address.terms.count > 1 ||
                          power_of_two_in(size) != size || !is_claimed_aligned(gep, size))))
        return NULL;
    Value number = integer(p->i32, address.offset / size);
    EACH (term, address.terms) {
        Value scale = integer(p->i32, counts_bytes ? term->scale : term->scale / size);
        Value steps = LLVMBuildMul(p->builder, resize_signed(p, term->index, p->i32), scale, "");
        steps = counts_bytes ? with_constant(p, LLVMLShr, steps, __builtin_ctzll(size)) : steps;
        number = LLVMBuildAdd(p->builder, number, steps, "");
    }
    return number;
}

static bool is_direct(Value gep, Value variable)
{
    return operand(gep, 0) == variable && operand_count(gep) == 3 &&
           LLVMGetGEPSourceElementType(gep) == variable_type(variable);
}

static void join_chains(struct pass *p, Value variable)
{
    Type array = variable_type(variable);
    int64_t size = (int64_t)size_of(p->module, member_type(array, 0));
    Values geps = geps_from(p, variable);
    bool *is_end = NEW(p->arena, bool, geps.count);
    for (size_t i = 0; i < geps.count; i++)
        is_end[i] = ends_a_chain(p, geps.at[i]);
    for (size_t i = geps.count; i--;) {
        Value gep = geps.at[i];
        bool is_instruction = LLVMIsAInstruction(gep);
        if (!is_end[i] && is_instruction && !LLVMGetFirstUse(gep))
            erase_instruction(gep);
        if (!is_end[i] || is_direct(gep, variable))
            continue;
        if (is_instruction)
            build_before(p, gep);
        Value number = element_number(p, gep, size);
        if (number)
            replace_gep(p, gep, array, variable, LIST(u32(p, 0), number));
    }
}

void join_dimensions(struct pass *p)
{
    Values variables = arrays_of_numbers(p);
    EACH (variable, variables) {
        Type type = variable_type(*variable);
        Type element = innermost_element(type);
        Type flat = LLVMArrayType2(element, size_of(p->module, type) / size_of(p->module, element));
        if (LLVMIsAGlobalVariable(*variable))
            ir_remove_dead_constant_users(*variable);
        if (is_array(type) && (type == flat || retype_variable(p, *variable, flat, ".1dim")))
            join_chains(p, *variable);
    }
}
