#include "spirv/legal/rays.h"

#include "common/base/address.h"
#include "common/base/webs.h"
#include "spirv/legal/environment.h"

bool has_older_rays(struct arena *arena, Module module)
{
    return names_extension(arena, module, "SPV_NV_ray_tracing");
}

bool is_chosen_query(Value allocation)
{
    EACH_USE (use, allocation)
        if (query_of(LLVMGetUser(use)) != allocation)
            return true;
    return false;
}

static bool is_used_in(Value value, Block block, Value after)
{
    EACH_USE (use, value) {
        Value user = LLVMGetUser(use);
        for (unsigned i = 0; LLVMIsAPHINode(user) && i < LLVMCountIncoming(user); i++)
            if (LLVMGetIncomingValue(user, i) == value && LLVMGetIncomingBlock(user, i) == block)
                return true;
    }
    for (Value user = after ? after : first_after_phis(block); user;
         user = LLVMGetNextInstruction(user))
        for (unsigned i = 0; i < operand_count(user); i++)
            if (operand(user, i) == value)
                return true;
    return false;
}

/* Whether a phi's value is still needed when `place` runs. */
static bool is_live_at(struct arena *arena, Value phi, Value place)
{
    VEC(Block) work = {0};
    struct map seen = {0};
    PUSH(arena, work, LLVMGetInstructionParent(place));
    map_add(arena, &seen, LLVMGetInstructionParent(phi));
    for (size_t i = 0; i < work.count; i++) {
        if (is_used_in(phi, work.at[i], i ? NULL : place))
            return true;
        Value end = LLVMGetBasicBlockTerminator(work.at[i]);
        for (unsigned k = 0; k < LLVMGetNumSuccessors(end); k++)
            if (map_add(arena, &seen, LLVMGetSuccessor(end, k)))
                PUSH(arena, work, LLVMGetSuccessor(end, k));
    }
    return false;
}

/* A query is a variable there, which each trip of a loop would start anew. */
static bool outlives_its_trip(struct arena *arena, Value allocation)
{
    BlockInfos blocks = describe_blocks(arena, function_of(allocation));
    struct map info_of = info_by_block(arena, blocks);
    const struct block_info *info = map_get(&info_of, LLVMGetInstructionParent(allocation));
    Values holders = {0};
    struct map seen = {0};
    PUSH(arena, holders, allocation);
    for (size_t i = 0; info && info->loop && i < holders.count; i++) {
        if (LLVMIsAPHINode(holders.at[i]) && is_live_at(arena, holders.at[i], allocation))
            return true;
        EACH_USE (use, holders.at[i]) {
            Value user = LLVMGetUser(use);
            Value element = LLVMIsAStoreInst(user) ? operand(user, 1) : NULL;
            if (LLVMIsAGetElementPtrInst(element) &&
                !is_constant_int(operand(element, operand_count(element) - 1)))
                return true;
            if (is_choice(user) && map_add(arena, &seen, user))
                PUSH(arena, holders, user);
        }
    }
    return false;
}

static bool reports_other_attributes(struct arena *arena, Value call)
{
    Values reports = calls_to(arena, LLVMGetGlobalParent(function_of(call)), "ray.report.hit");
    EACH (other, reports)
        if (function_of(*other) == function_of(call) && is_ray_call(*other) &&
            operand(*other, 2) != operand(call, 2))
            return true;
    return false;
}

static bool has_chosen_queries(struct arena *arena, Value function)
{
    Values queries = calls_to(arena, LLVMGetGlobalParent(function), "ray.query.allocate");
    EACH (query, queries)
        if (function_of(*query) == function && is_chosen_query(*query))
            return true;
    return false;
}

static const char *query_problem(struct arena *arena, Value call)
{
    Value query = query_of(call);
    if (query)
        return is_shader_call(query, "ray.query.allocate") ||
                       has_chosen_queries(arena, function_of(call))
                   ? NULL
                   : "on Vulkan a ray query cannot come from outside its entry point or export";
    return is_chosen_query(call) && outlives_its_trip(arena, call)
               ? "on Vulkan a ray query cannot be kept while its declaration runs again; declare "
                 "each query before the loop"
               : NULL;
}

/* Its variable's class would be one that only some stages have. */
static const char *access_problem(struct arena *arena, Value call)
{
    struct ray_data data = ray_data_of(arena, call);
    struct ray_parameters given = ray_parameters_of(arena, function_of(call));
    return is_ray_parameter(&given, data.position) ||
                   stages_handing_on(data.kind) >> stage_of(function_of(call)) & 1 ||
                   hands_on(arena, function_of(call), data)
               ? NULL
               : "this stage is not given such ray data, and cannot hand it on";
}

const char *vulkan_ray_problem(struct arena *arena, Value call)
{
    const char *problem = ray_call_problem(arena, call);
    if (problem || !is_ray_call(call))
        return problem;
    bool traces = is_shader_call(call, "ray.trace") || is_shader_call(call, "ray.query.trace");
    problem = traces ? ray_flags_problem(operand(call, query_of(call) ? 2 : 1)) : NULL;
    if (problem)
        return problem;
    if (after_prefix(shader_intrinsic(call), "ray.query."))
        return query_problem(arena, call);
    if (!is_entry_point(function_of(call)))
        return "on Vulkan only a ray shader can do this, and no export";
    if (after_prefix(shader_intrinsic(call), "ray.data."))
        return access_problem(arena, call);
    if (is_shader_call(call, "ray.hit.kind") && stage_of(function_of(call)) == STAGE_INTERSECTION)
        return "on Vulkan an intersection shader has no kind of hit";
    return is_shader_call(call, "ray.report.hit") && reports_other_attributes(arena, call)
               ? "on Vulkan all the hits that a shader reports must have attributes of one type"
               : NULL;
}

static bool is_read_in(struct pass *p, Value global, Value function)
{
    Values users = final_users(p->arena, global);
    EACH (user, users)
        if (LLVMIsAInstruction(*user) && function_of(*user) == function)
            return true;
    return false;
}

static bool reads_an_earlier_record(struct pass *p, Value global, Value function)
{
    while ((global = LLVMGetPreviousGlobal(global)))
        if (is_shader_record(global) && is_read_in(p, global, function))
            return true;
    return false;
}

void verify_shader_record(struct pass *p, Value global)
{
    struct map seen = {0};
    Values users = final_users(p->arena, global);
    EACH (user, users) {
        Value function = LLVMIsAInstruction(*user) ? function_of(*user) : NULL;
        if (!function || !map_add(p->arena, &seen, function))
            continue;
        const char *name = quoted(p->arena, name_of(global));
        if (!is_entry_point(function) || !stage_has(stage_of(function), TRACES_RAYS))
            report(p, *user, "%s is a shader record, which only ray tracing has", name);
        else if (reads_an_earlier_record(p, global, function))
            report(p, *user, "a shader can read only one shader record, and %s is another", name);
    }
}
