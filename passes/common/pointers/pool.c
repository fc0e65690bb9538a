#include "common/pointers/pool.h"

#include "common/base/address.h"
#include "model/binding.h"

/* A large table stays apart, and so keeps cells of its own type. */
enum { MAX_POOLED_SIZE = 1024 };

static bool is_pointed_to(struct pass *p, Value global)
{
    bool is_in_initializer = false;
    Values users = final_users(p->arena, global);
    EACH (user, users) {
        if (is_binding(*user))
            return false;
        is_in_initializer |= LLVMIsAConstant(*user) != NULL;
    }
    return is_in_initializer;
}

static bool can_be_pooled(struct pass *p, Value global)
{
    ir_remove_dead_constant_users(global);
    return LLVMIsGlobalConstant(global) && LLVMGetInitializer(global) &&
           !LLVMGetPointerAddressSpace(LLVMTypeOf(global)) &&
           size_of(p->module, variable_type(global)) <= MAX_POOLED_SIZE && is_pointed_to(p, global);
}

void pool_constants(struct pass *p)
{
    Values members = {0};
    Values contents = {0};
    VEC(uint64_t) offsets = {0};
    uint64_t size = 0;
    unsigned widest = 1;
    EACH_GLOBAL (global, p->module) {
        if (!can_be_pooled(p, global))
            continue;
        unsigned alignment =
            LLVMPreferredAlignmentOfGlobal(LLVMGetModuleDataLayout(p->module), global);
        uint64_t offset = ROUND_UP(size, alignment);
        PUSH(p->arena, contents, LLVMConstNull(LLVMArrayType2(p->i8, offset - size)));
        PUSH(p->arena, contents, LLVMGetInitializer(global));
        PUSH(p->arena, members, global);
        PUSH(p->arena, offsets, offset);
        size = offset + size_of(p->module, variable_type(global));
        widest = MAX(widest, alignment);
    }
    if (members.count < 2)
        return;
    Value all = LLVMConstStructInContext(p->context, contents.at, (unsigned)contents.count, true);
    Value pool = LLVMAddGlobalInAddressSpace(p->module, LLVMTypeOf(all), "constants", 0);
    LLVMSetInitializer(pool, all);
    LLVMSetGlobalConstant(pool, true);
    LLVMSetLinkage(pool, LLVMInternalLinkage);
    LLVMSetAlignment(pool, widest);
    for (size_t i = 0; i < members.count; i++) {
        Value offset = u32(p, (uint32_t)offsets.at[i]);
        LLVMReplaceAllUsesWith(members.at[i], LLVMConstGEP2(p->i8, pool, &offset, 1));
        LLVMDeleteGlobal(members.at[i]);
    }
}
