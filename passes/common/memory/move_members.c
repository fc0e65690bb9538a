/* Gives each cbuffer, structured buffer and push constant block the layout that DXC gives it, and
 * moves every access to match. The parameter `rule` names the layout. A matrix counts as an array.
 * Needs handles traced, and is surest before the optimizer has run. */
#include "common/base/relayout.h"
#include "common/handles/trace_pointers.h"
#include "common/memory/cells.h"
#include "common/memory/mem_intrinsics.h"
#include "common/target.h"
#include "model/dxc_layout.h"
#include "model/padded_type.h"
#include "model/resources.h"
#include "model/source.h"

struct plan {
    struct relayout relayout;
    Type type; /* Of the new handle or variable. */
    bool is_cbuffer;
    Value variable;
};

struct planner {
    const char *rule;
    bool is_optimized;
    struct map plans; /* By binding call or by variable. */
    Values planned;
};

struct move {
    const struct plan *plan;
    Value root;
    unsigned found;
    bool is_ambiguous;
};

static struct relayout relayout_of(struct pass *p, const struct planner *planner,
                                   const struct binding *binding, Type contents)
{
    const struct layout *from = layout_of(p->arena, p->module, contents, AS_STATED);
    const struct layout *to = dxc_layout(
        p->arena, from, packing_named(planner->rule, binding->type.kind == KIND_CBUFFER));
    return (struct relayout){from, to, .is_optimized = planner->is_optimized};
}

static struct plan *plan_for(struct pass *p, Value place, const struct binding *binding,
                             Type contents, struct relayout relayout)
{
    struct plan *plan = NEW(p->arena, struct plan, 1);
    const struct layout *to = relayout.to;
    plan->is_cbuffer = binding->type.kind == KIND_CBUFFER;
    plan->relayout = relayout;
    if (same_layout(relayout.from, to) &&
        (plan->is_cbuffer || to->size == size_of(p->module, contents)))
        return NULL;
    plan->type = padded_type(p, to);
    if (!plan->type)
        fail(p, place, "the members of %s overlap", binding_label(p->arena, binding));
    return plan->type ? plan : NULL;
}

static void add_plan(struct pass *p, struct planner *planner, Value key, const struct plan *plan)
{
    map_put(p->arena, &planner->plans, key, plan);
    PUSH(p->arena, planner->planned, key);
}

static void plan_resources(struct pass *p, struct planner *planner)
{
    struct faults ignored = {.arena = p->arena};
    struct resources resources =
        find_resources(&ignored, p->module, targets_dxil(p) ? DIRECTX_REGISTERS : VULKAN_BINDINGS);
    EACH (each, resources.all) {
        const struct binding *binding = &(*each)->binding;
        if (binding->type.kind != KIND_CBUFFER && binding->type.kind != KIND_STRUCTURED_BUFFER)
            continue;
        Type contents = binding->type.contents;
        struct relayout relayout = relayout_of(p, planner, binding, contents);
        struct plan *plan = plan_for(p, (*each)->calls.at[0], binding, contents, relayout);
        if (plan)
            plan->type = handle_with(p, binding->handle, plan->type, plan->is_cbuffer);
        for (size_t i = 0; plan && i < (*each)->calls.count; i++)
            add_plan(p, planner, (*each)->calls.at[i], plan);
    }
}

static void plan_push_constants(struct pass *p, struct planner *planner)
{
    Values blocks = globals_in_space(p->arena, p->module, PUSH_CONSTANT_SPACE);
    EACH (block, blocks) {
        Type type = LLVMGlobalGetValueType(*block);
        if (layout_problem(type))
            continue;
        const struct binding binding = {.name = name_of(*block)};
        struct relayout relayout = relayout_of(p, planner, &binding, type);
        struct plan *plan = plan_for(p, *block, &binding, type, relayout);
        if (!plan)
            continue;
        plan->variable =
            LLVMAddGlobalInAddressSpace(p->module, plan->type, "", PUSH_CONSTANT_SPACE);
        add_plan(p, planner, *block, plan);
    }
}

static const struct plan *plan_behind(struct planner *planner, Value pointer)
{
    Value root = root_of(pointer);
    return map_get(&planner->plans, is_resource_pointer(root) ? operand(root, 0) : root);
}

/* False for padding. */
static bool moved_cell(struct pass *p, const struct cells *cells, struct address address,
                       unsigned index, struct address *out)
{
    struct move *move = (struct move *)cells->memory;
    *out = advanced(address, (int64_t)index * cell_size(cells));
    unsigned answers = relayout_address(p, &move->plan->relayout, out, cell_size(cells));
    move->found += answers == 1;
    move->is_ambiguous |= answers > 1;
    out->root = move->root;
    return answers == 1;
}

/* How many cells from `first` on stay next to each other, and where they start; 0 for padding. */
static unsigned run_at(struct pass *p, const struct cells *cells, struct address address,
                       unsigned first, unsigned count, struct address *start)
{
    struct address next;
    unsigned length = moved_cell(p, cells, address, first, start);
    while (length && length < MIN(count - first, 4) &&
           moved_cell(p, cells, address, first + length, &next) &&
           same_address(advanced(*start, (int64_t)length * cell_size(cells)), next))
        length++;
    return length;
}

static void read_moved(struct pass *p, const struct cells *cells, struct address address,
                       unsigned count, Value *out)
{
    for (unsigned i = 0; i < count;) {
        struct address start;
        unsigned length = run_at(p, cells, address, i, count, &start);
        Value value =
            length ? unaligned(load(p, sequence_of(cells->type, length), pointer_to(p, &start)))
                   : LLVMConstNull(cells->type);
        for (unsigned k = 0; k < MAX(length, 1); k++)
            out[i++] = lane(p, value, k);
    }
}

static void write_moved(struct pass *p, const struct cells *cells, struct address address,
                        unsigned count, const Value *values)
{
    for (unsigned i = 0; i < count;) {
        struct address start;
        unsigned length = run_at(p, cells, address, i, count, &start);
        if (length)
            unaligned(store(p, from_lanes(p, sequence_of(cells->type, length), values + i),
                            pointer_to(p, &start)));
        i += MAX(length, 1);
    }
}

/* The access's own scalars if each lies within a member, else the narrowest that there are. */
static Type cell_for(struct pass *p, const struct plan *plan, struct address address, Type accessed)
{
    uint32_t size = scalar_bits(accessed) / 8;
    bool fits = size && size * 8 == scalar_bits(accessed) && power_of_two_in(size) == size;
    for (unsigned i = 0; fits && i < lane_count(accessed); i++) {
        struct address cell = advanced(address, (int64_t)i * size);
        fits = relayout_address(p, &plan->relayout, &cell, size) == 1;
    }
    if (fits)
        return scalar_of(accessed);
    Type narrowest = narrowest_scalar(plan->relayout.from->type);
    uint64_t bytes =
        store_size_of(p->module, accessed) | (narrowest && scalar_bits(narrowest) == 16 ? 2 : 4);
    return integer_type(accessed, 8 * power_of_two_in(bytes));
}

static Value rebound(struct pass *p, Value binding, Type handle)
{
    Values arguments = operands_of(p->arena, binding);
    return call_intrinsic(p, callee_name(binding), handle, arguments.at, arguments.count);
}

/* Makes the address count from the start of the element or cbuffer, and returns its new start. */
static Value new_root(struct pass *p, const struct plan *plan, struct address *address)
{
    Value root = address->root;
    if (plan->variable)
        return plan->variable;
    Value index = operand(root, 1);
    Type contents = plan->relayout.from->type;
    if (plan->is_cbuffer && targets_dxil(p))
        *address = with_term(p, *address, index, 1);
    else if (plan->is_cbuffer && is_constant_int(index) && is_aggregate(contents) &&
             constant_u32(index) < member_count(contents))
        address->offset += (int64_t)member_offset(p->module, contents, constant_u32(index));
    else if (plan->is_cbuffer)
        fail(p, root, "a cbuffer's member must be chosen by a constant");
    return call_intrinsic(
        p, callee_name(root), LLVMTypeOf(root),
        LIST(rebound(p, operand(root, 0), plan->type), plan->is_cbuffer ? u32(p, 0) : index));
}

/* The member of a cbuffer that a `getpointer` names; else null. */
static const struct field *named_member(struct pass *p, const struct plan *plan, Value root)
{
    const struct layout *from = plan->relayout.from;
    if (!plan->is_cbuffer || plan->variable || !is_constant_int(operand(root, 1)))
        return NULL;
    uint64_t offset = constant_u32(operand(root, 1));
    if (!targets_dxil(p) && is_aggregate(from->type) && offset < member_count(from->type))
        offset = member_offset(p->module, from->type, offset);
    EACH (field, from->fields)
        if (field->offset == offset && field->layout->size)
            return field;
    return NULL;
}

static void move_access(struct pass *p, const struct plan *shared, Value access)
{
    struct address address = address_of(p, accessed_pointer(access));
    struct plan own = *shared;
    const struct plan *plan = &own;
    own.relayout.start = named_member(p, plan, address.root);
    struct address moved;
    build_before(p, access);
    struct move move = {plan, .root = new_root(p, plan, &address)};
    const struct cells cells = {cell_for(p, plan, address, accessed_type(access)), read_moved,
                                write_moved, &move, .is_unaligned = true};
    Value result = NULL;
    if (LLVMIsALoadInst(access) || LLVMIsAStoreInst(access))
        result = access_cells(p, &cells, address, access);
    else if (cells.type == accessed_type(access) && moved_cell(p, &cells, address, 0, &moved))
        result = retarget_atomic(p, access, pointer_to(p, &moved));
    /* Before the optimizer, what lies in no member is the padding in a copied struct, unless its
     * offset is computed in bytes. */
    bool is_lost = !move.found && address.terms.count &&
                   (plan->relayout.is_optimized || !steps_by(&address, 2));
    if (!result || move.is_ambiguous || is_lost)
        fail(p, access,
             "cannot tell which member of the buffer this accesses; change the layout before "
             "optimizing");
    else
        replace_access(access, result);
}

static Value unroll_copy(struct pass *p, struct planner *planner, Value call)
{
    bool is_moved = LLVMIsAMemIntrinsic(call) && (plan_behind(planner, operand(call, 0)) ||
                                                  plan_behind(planner, operand(call, 1)));
    return is_moved ? expand_mem_intrinsic(p, call, MAX_CBUFFER_SIZE) : NULL;
}

/* What is left of a handle's uses needs only the new type. */
static void retype_uses(struct pass *p, const struct plan *plan, Value binding)
{
    Values users = users_of(p->arena, binding);
    build_before(p, binding);
    Value handle = rebound(p, binding, plan->type);
    EACH (user, users) {
        Values arguments = operands_of(p->arena, *user);
        arguments.at[0] = handle;
        build_before(p, *user);
        if (is_resource_pointer(*user) && !final_users(p->arena, *user).count)
            erase_instruction(*user);
        else if (is_shader_call(*user, "resource.updatecounter") ||
                 is_shader_call(*user, "resource.getdimensions.x") ||
                 is_shader_call(*user, "resource.getstride"))
            replace_instruction(
                *user, call_like(p, *user, LLVMTypeOf(*user), arguments.at, arguments.count));
        else
            fail(p, *user, "this use of resource %s cannot be moved to another layout",
                 handle_label(p->arena, binding));
    }
    erase_instruction(binding);
}

static void apply_plans(struct pass *p, struct planner *planner)
{
    Values accesses = {0};
    REWRITE_CALLS(p, "llvm.mem", call, unroll_copy(p, planner, call));
    EACH_INSTRUCTION (access, p->module)
        if (accessed_pointer(access) && scalar_bits(accessed_type(access)) &&
            plan_behind(planner, accessed_pointer(access)))
            PUSH(p->arena, accesses, access);
    EACH (access, accesses)
        move_access(p, plan_behind(planner, accessed_pointer(*access)), *access);
    EACH (old, planner->planned) {
        const struct plan *plan = map_get(&planner->plans, *old);
        if (p->stopped)
            return;
        if (plan->variable)
            ir_take_name(plan->variable, *old);
        else
            retype_uses(p, plan, *old);
        if (plan->variable && !final_users(p->arena, *old).count) {
            LLVMReplaceAllUsesWith(*old, LLVMGetPoison(LLVMTypeOf(*old)));
            LLVMDeleteGlobal(*old);
        }
    }
}

void apply_dxc_layouts(struct pass *p)
{
    struct planner *planner = NEW(p->arena, struct planner, 1);
    planner->rule = pass_parameter(p, "rule") ? pass_parameter(p, "rule") : "dx";
    if (!packing_named(planner->rule, false)) {
        fail(p, NULL, "the layout rule must be dx, gl, scalar or vulkan, not %s",
             quoted(p->arena, planner->rule));
        return;
    }
    const char *final = module_option(p->arena, p->module, FINAL_LAYOUT);
    if (final && pass_parameter(p, "rule") && !same_text(final, planner->rule))
        fail(p, NULL,
             "the front end has laid the buffers out by the rule %s; ask it for %s instead",
             quoted(p->arena, final), quoted(p->arena, planner->rule));
    if (final)
        return;
    EACH_FUNCTION (function, p->module)
        planner->is_optimized |= is_entry_point(function) && is_optimized(function);
    trace_pointers_to_members(p);
    plan_resources(p, planner);
    plan_push_constants(p, planner);
    if (planner->planned.count && !p->stopped)
        apply_plans(p, planner);
}
