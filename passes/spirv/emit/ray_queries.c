/* Ray queries. In the IR a query is a number, which may be copied; in SPIR-V it is a variable,
 * which may not. Each allocation has a variable of its own, but those whose numbers flow through
 * phis or memory share an array. Such a number holds the index, and below that the query's flags.
 */
#include "spirv/emit/descriptors.h"
#include "spirv/emit/rays.h"

enum { FLAG_BITS = 16, FLAG_MASK = (1 << FLAG_BITS) - 1 };

static Values chosen_queries(struct emitter *e)
{
    Values chosen = {0};
    EACH_IN_FUNCTION (call, e->function)
        if (is_shader_call(call, "ray.query.allocate") && is_chosen_query(call))
            PUSH(e->arena, chosen, call);
    return chosen;
}

static Id query_type(struct emitter *e)
{
    return spv_type(e->module, SpvOpTypeRayQueryKHR, NULL, 0);
}

/* Without an allocation, that of the array. */
static Id query_variable(struct emitter *e, Value allocation)
{
    const void *key = allocation ? (const void *)allocation : LLVMGetEntryBasicBlock(e->function);
    size_t id;
    if (map_get_number(&e->globals, key, &id))
        return (Id)id;
    Id type = allocation
                  ? query_type(e)
                  : spv_array_type(e->module, query_type(e), (uint32_t)chosen_queries(e).count);
    struct slot *here = e->slot;
    e->slot = e->slots.at[0];
    id = emit(e, SpvOpVariable, spv_pointer_type(e->module, SpvStorageClassFunction, type),
              WORDS(SpvStorageClassFunction));
    e->slot = here;
    map_put_number(e->arena, &e->globals, key, id);
    return (Id)id;
}

static uint32_t index_of(struct emitter *e, Value allocation)
{
    Values chosen = chosen_queries(e);
    uint32_t index = 0;
    while (chosen.at[index] != allocation)
        index++;
    return index;
}

static bool is_allocation(Value query)
{
    return is_shader_call(query, "ray.query.allocate");
}

Id pointer_to_query(struct emitter *e, Value query)
{
    if (is_allocation(query) && !is_chosen_query(query))
        return query_variable(e, query);
    Id array = query_variable(e, NULL);
    Id index = is_allocation(query)
                   ? spv_word(e->module, index_of(e, query))
                   : emit_with_word(e, SpvOpShiftRightLogical, value_of(e, query), FLAG_BITS);
    return emit_pure(e, SpvOpAccessChain,
                     spv_pointer_type(e->module, SpvStorageClassFunction, query_type(e)),
                     WORDS(array, index));
}

static Id all_flags(struct emitter *e, Value query, Value given)
{
    if (!is_allocation(query)) {
        Id own = emit_with_word(e, SpvOpBitwiseAnd, value_of(e, query), FLAG_MASK);
        return emit_pure(e, SpvOpBitwiseOr, spv_word_type(e->module),
                         WORDS(value_of(e, given), own));
    }
    uint32_t own = constant_u32(operand(query, 0));
    if (is_constant_int(given))
        return spv_word(e->module, constant_u32(given) | own);
    return own ? emit_with_word(e, SpvOpBitwiseOr, value_of(e, given), own) : value_of(e, given);
}

static Id emit_allocation(struct emitter *e, Value call)
{
    if (!is_chosen_query(call))
        return 0;
    return spv_word(e->module,
                    index_of(e, call) << FLAG_BITS | (constant_u32(operand(call, 0)) & FLAG_MASK));
}

static Id emit_query_value(struct emitter *e, Value call, Id pointer)
{
    const struct spirv_form *form = &operation_of(call)->spirv;
    const struct form_operand *which = form->operands.at;
    const Id operands[] = {pointer, which->kind ? spv_word(e->module, which->value) : 0};
    Id type = whole_ray_type(e, call);
    Id whole = emit_in_block(e, form->number, type, operands, which->kind ? 2 : 1);
    if (form->number == SpvOpRayQueryGetIntersectionCandidateAABBOpaqueKHR)
        return emit_pure(e, SpvOpLogicalNot, type, &whole, 1);
    return lane_of_ray_value(e, call, whole);
}

Id emit_ray_query(struct emitter *e, Value call)
{
    const struct operation *operation = operation_of(call);
    if (is_allocation(call))
        return emit_allocation(e, call);
    Id pointer = pointer_to_query(e, query_of(call));
    if (operation->effects == READS_STATE)
        return emit_query_value(e, call, pointer);
    Code operands = {0};
    unsigned next = 1;
    PUSH(e->arena, operands, pointer);
    if (operation->spirv.number == SpvOpRayQueryInitializeKHR) {
        PUSH(e->arena, operands, load_descriptor(e, use_whole_descriptor(e, operand(call, 0))));
        PUSH(e->arena, operands, all_flags(e, query_of(call), operand(call, 2)));
        next = 3;
    }
    for (; next < operand_count(call); next++)
        PUSH(e->arena, operands, value_of(e, operand(call, next)));
    if (is_void(LLVMTypeOf(call))) {
        emit_statement(e, operation->spirv.number, operands.at, operands.count);
        return 0;
    }
    e->writes++;
    return emit(e, operation->spirv.number, type_of(e, LLVMTypeOf(call)), operands.at,
                operands.count);
}
