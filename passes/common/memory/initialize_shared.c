/* Neither target gives groupshared memory an initial value. So the threads of an entry point share
 * the stores of each initializer that it needs, and then wait for each other.
 * Needs calls inlined and memory flat, which leaves no variable that nothing reads. Leaves an
 * initializer only where a library's export uses the variable. */
#include "common/memory/initialize_shared.h"

#include "common/base/address.h"
#include "common/target.h"
#include "model/source.h"

struct group {
    Value thread;
    uint32_t size;
    Value rest; /* The first instruction after the stores. */
};

static bool has_initial_value(struct pass *p, Value global)
{
    Value value = LLVMGetInitializer(global);
    /* For HLSL, that clang writes zeros where it means nothing. */
    return value && !LLVMIsUndef(value) &&
           !(LLVMIsNull(value) && is_from_clang(p->arena, p->module, 21));
}

static Value initial_cell(struct pass *p, Value global, Value index)
{
    Value value = LLVMGetInitializer(global);
    Type array = LLVMTypeOf(value);
    if (LLVMIsNull(value) || member_count(array) == 1)
        return LLVMGetAggregateElement(value, 0);
    Value table = LLVMAddGlobalInAddressSpace(p->module, array,
                                              format(p->arena, "%s.initial", name_of(global)),
                                              p->plugin->target->private_space);
    LLVMSetInitializer(table, value);
    LLVMSetGlobalConstant(table, true);
    LLVMSetLinkage(table, LLVMInternalLinkage);
    LLVMSetAlignment(table, LLVMGetAlignment(global));
    return load(p, member_type(array, 0), element_pointer(p, array, table, index));
}

static void store_in_turns(struct pass *p, const struct group *group, Value global)
{
    Type array = variable_type(global);
    int64_t length = (int64_t)member_count(array);
    Block head = LLVMGetInstructionParent(group->rest);
    Block tail = ir_split_block(group->rest);
    Block body = new_block_before(p, tail);
    build_at_end(p, head);
    if (length < group->size)
        LLVMBuildCondBr(p->builder, compare_to(p, LLVMIntULT, group->thread, length), body, tail);
    else
        LLVMBuildBr(p->builder, body);
    build_at_end(p, body);
    Value index = length > group->size ? LLVMBuildPhi(p->builder, p->i32, "") : group->thread;
    Value cell = initial_cell(p, global, index);
    store(p, cell, element_pointer(p, array, global, index));
    if (index == group->thread) {
        LLVMBuildBr(p->builder, tail);
        return;
    }
    Value next = add(p, index, u32(p, group->size));
    LLVMBuildCondBr(p->builder, compare_to(p, LLVMIntULT, next, length), body, tail);
    add_incoming(index, group->thread, head);
    add_incoming(index, next, body);
}

/* 0 if the function does not start a group. */
static uint32_t group_size(Value function)
{
    struct entry_attributes entry = entry_attributes(function);
    bool is_known =
        is_entry_point(function) && entry.has_threads && stage_has(stage_of(function), HAS_GROUPS);
    return is_known ? entry.threads[0] * entry.threads[1] * entry.threads[2] : 0;
}

static void initialize_in(struct pass *p, Value entry, Values globals)
{
    build_at_start(p, entry);
    struct group group = {
        call_shader_intrinsic(p, "flattened.thread.id.in.group", p->i32, NULL, 0),
        group_size(entry),
        call_shader_intrinsic(p, "group.memory.barrier.with.group.sync", p->void_type, NULL, 0)};
    EACH (global, globals)
        store_in_turns(p, &group, *global);
}

/* Adds the variable to the list of each entry point that uses it. Tells whether only those do. */
static bool note_needs(struct pass *p, struct map *needs, Value global)
{
    bool is_served = true;
    struct map seen = {0};
    Values users = final_users(p->arena, global);
    EACH (user, users) {
        Value function = LLVMIsAInstruction(*user) ? function_of(*user) : NULL;
        if (!function || !group_size(function)) {
            is_served = false;
        } else if (map_add(p->arena, &seen, function)) {
            if (!map_get(needs, function))
                map_put(p->arena, needs, function, NEW(p->arena, Values, 1));
            PUSH(p->arena, *(Values *)map_get(needs, function), global);
        }
    }
    return is_served;
}

static bool is_flat(Type type)
{
    return is_array(type) && member_count(type) && scalar_bits(member_type(type, 0));
}

void initialize_shared(struct pass *p)
{
    struct map needs = {0};
    Values served = {0};
    Values globals = globals_in_space(p->arena, p->module, GROUPSHARED_SPACE);
    EACH (global, globals)
        if (is_flat(variable_type(*global)) &&
            (!has_initial_value(p, *global) || note_needs(p, &needs, *global)))
            PUSH(p->arena, served, *global);
    EACH_FUNCTION (function, p->module)
        if (map_get(&needs, function))
            initialize_in(p, function, *(Values *)map_get(&needs, function));
    EACH (global, served)
        if (!LLVMIsDeclaration(*global))
            LLVMSetInitializer(*global, LLVMGetUndef(variable_type(*global)));
}
