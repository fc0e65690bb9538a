#include "common/optimizer/local_statics.h"

#include "bridge/io.h"
#include "common/base/address.h"
#include "model/binding.h"
#include "model/stages.h"

/* Its initializer is stored member by member. */
enum { MAX_LOCAL_BYTES = 4096 };
enum { VULKAN_STATIC_SPACE = 10 };

/* A front end may say with these that the variable is seen from outside. */
static bool is_described(Value global)
{
    size_t count;
    LLVMDisposeValueMetadataEntries(LLVMGlobalCopyAllMetadata(global, &count));
    return count || (LLVMGetSection(global) && *LLVMGetSection(global));
}

static bool is_static(struct pass *p, Value global)
{
    LLVMLinkage linkage = LLVMGetLinkage(global);
    unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(global));
    return (!space || space == VULKAN_STATIC_SPACE) &&
           (linkage == LLVMInternalLinkage || linkage == LLVMPrivateLinkage) &&
           !is_described(global) && !LLVMIsGlobalConstant(global) &&
           !LLVMIsExternallyInitialized(global) && LLVMTypeIsSized(variable_type(global)) &&
           size_of(p->module, variable_type(global)) <= MAX_LOCAL_BYTES;
}

static bool is_access_by_entry(Value user)
{
    if (!LLVMIsALoadInst(user) && !LLVMIsAStoreInst(user) && !LLVMIsAMemIntrinsic(user))
        return false;
    if (LLVMIsAStoreInst(user) && is_pointer(accessed_type(user)))
        return false;
    return is_entry_point(function_of(user)) && !LLVMGetFirstUse(function_of(user));
}

static bool should_be_local(Values users, bool is_marked)
{
    unsigned handles = 0;
    EACH (user, users) {
        if (!is_access_by_entry(*user))
            return false;
        handles += LLVMIsAStoreInst(*user) && is_handle(accessed_type(*user));
    }
    return is_marked || handles > 1;
}

static Value local_for(struct pass *p, struct map *locals, Value global, Value function)
{
    if (map_get(locals, function))
        return map_get(locals, function);
    Value local = new_variable(p, function, variable_type(global));
    LLVMSetAlignment(local, MAX(LLVMGetAlignment(local), LLVMGetAlignment(global)));
    build_at_start(p, function);
    store(p, LLVMGetInitializer(global), local);
    map_put(p->arena, locals, function,
            LLVMBuildPointerCast(p->builder, local, LLVMTypeOf(global), ""));
    return map_get(locals, function);
}

static void localize(struct pass *p, Value global, struct map *changed)
{
    struct map locals = {0};
    ir_expand_constant_users(&global, 1);
    Values users = users_of(p->arena, global);
    EACH (user, users) {
        for (unsigned i = 0; LLVMIsAInstruction(*user) && i < operand_count(*user); i++) {
            if (operand(*user, i) != global)
                continue;
            LLVMSetOperand(*user, i, local_for(p, &locals, global, function_of(*user)));
            map_add(p->arena, changed, function_of(*user));
        }
    }
}

void localize_descriptor_statics(struct pass *p)
{
    const struct map marked = marked_non_uniform(p->arena, p->module);
    struct map changed = {0};
    EACH_GLOBAL (global, p->module)
        if (is_static(p, global) &&
            should_be_local(final_users(p->arena, global), map_get(&marked, global)))
            localize(p, global, &changed);
    EACH_FUNCTION (function, p->module)
        if (map_get(&changed, function))
            host_run_stock_on(p->host, function, "sroa<preserve-cfg>");
}
