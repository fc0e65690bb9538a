#include "spirv/members.h"

#include "common/base/block_indices.h"
#include "common/memory/cells.h"
#include "model/resources.h"
#include "spirv/legal/blocks.h"
#include "spirv/pieces.h"

struct planned_access {
    Value access, owner, replacement;
    Pieces pieces;
};

/* The accesses to one resource or to the push constants. */
struct plan {
    const struct contents *block;
    bool is_declared;
    VEC(struct planned_access) accesses;
};

struct map typed_indices_of(struct pass *p, Value pointer)
{
    struct map indices = {0};
    for (; derived_from(pointer); pointer = derived_from(pointer))
        if (operand_count(pointer) > 2 && follows_block_type(p, pointer))
            for (unsigned i = 2; i < operand_count(pointer); i++)
                map_add(p->arena, &indices, operand(pointer, i));
    return indices;
}

/* Whether the owner has been given a flat view since its contents were declared. */
static bool is_view_of(struct pass *p, const struct plan *plan, Value owner)
{
    if (!is_binding(owner))
        return plan->is_declared && push_constant_view(owner);
    return plan->is_declared && view_element(LLVMTypeOf(owner)) &&
           element_stride(p, owner) != plan->block->stride;
}

static bool plan_access(struct pass *p, struct plan *plan, Value owner, Value access)
{
    Value pointer = accessed_pointer(access);
    if (!pointer || !scalar_bits(accessed_type(access)) ||
        (is_binding(owner) ? resource_access_problem(p, access, owner) != NULL
                           : !LLVMIsALoadInst(access)))
        return false;
    struct address address = address_of(p, pointer);
    bool is_view = is_view_of(p, plan, owner);
    struct search search = {plan->block, NULL,
                            plan->is_declared && !is_view && are_block_indices_trusted(p),
                            is_view ? (struct map){0} : typed_indices_of(p, pointer)};
    if (is_binding(owner) && plan->block->stride == element_stride(p, owner))
        search.element = operand(address.root, 1);
    else if (is_binding(owner) && !add_root_offset(p, &address, accessed_type(access)))
        return false;
    if (is_view)
        address = peeled(p, address);
    struct planned_access planned = {access, .owner = owner};
    bool is_served = find_pieces(p, &search, address, access, plan->is_declared, &planned.pieces);
    PUSH(p->arena, plan->accesses, planned);
    return is_served;
}

static bool plan_pointer(struct pass *p, struct plan *plan, Value owner, Value root)
{
    Values users = final_users(p->arena, root);
    EACH (user, users) {
        if (is_member_pointer(*user))
            continue;
        if (!accessed_pointer(*user) || root_of(accessed_pointer(*user)) != root ||
            !plan_access(p, plan, owner, *user))
            return false;
    }
    return true;
}

static bool plan_owner(struct pass *p, struct plan *plan, Value owner)
{
    if (!is_binding(owner))
        return plan_pointer(p, plan, owner, owner);
    EACH_USE (use, owner) {
        Value user = LLVMGetUser(use);
        if (is_resource_pointer(user) && !plan_pointer(p, plan, owner, user))
            return false;
        if (is_shader_call(user, "resource.getdimensions.x") &&
            plan->block->stride != element_stride(p, owner))
            return false;
    }
    return true;
}

static void try_members(struct pass *p, Values owners, struct map *callees, struct map *done)
{
    struct plan plan = {block_contents(p, owners.at[0]),
                        .is_declared = declared_contents(p->faults, contents_holder(owners.at[0]))};
    EACH (owner, owners)
        if (!plan.block || !plan_owner(p, &plan, *owner))
            return;
    /* One access may be the index in the plan of another, so none goes until all are built. */
    EACH (planned, plan.accesses) {
        build_before(p, planned->access);
        planned->replacement = access_pieces(p, (struct member_source){planned->owner, callees},
                                             planned->pieces, planned->access);
    }
    EACH (planned, plan.accesses)
        replace_access(planned->access, planned->replacement);
    EACH (owner, owners)
        map_add(p->arena, done, *owner);
}

struct map access_by_members(struct pass *p)
{
    struct map callees = {0};
    struct map done = {0};
    struct resources resources =
        find_resources(&(struct faults){.arena = p->arena}, p->module, VULKAN_BINDINGS);
    EACH (each, resources.all) {
        const struct binding *binding = &(*each)->binding;
        if (is_buffer_handle(binding->handle) && binding->type.kind != KIND_RAW_BUFFER)
            try_members(p, (*each)->calls, &callees, &done);
    }
    EACH_GLOBAL (global, p->module)
        if (is_push_constant_block(global))
            try_members(p, (Values){&global, 1, 1}, &callees, &done);
    return done;
}
