/* Lets pointers lie in memory and pass through integers, though neither target has addresses.
 * Each variable and resource whose address is seen gets a made-up one. `ptrtoint` is then
 * arithmetic, and an access through an `inttoptr` goes to whichever object has that address, among
 * those that can have flowed there:
 *
 *     store ptr @a, ptr %slot           store i64 65536, ptr %slot
 *     %p = load ptr, ptr %slot     ->   %n = load i64, ptr %slot
 *     load i32, ptr %p                  switch: load i32, (@a + %n - 65536) ...
 *
 * Needs handles traced and results defined. Leaves pointers only in GEPs, phis, selects,
 * comparisons and accesses. Other pointers, and Vulkan's device addresses, stay as they are. */
#include "common/base/limits.h"
#include "common/base/webs.h"
#include "common/pointers/addresses.h"
#include "common/pointers/casts.h"
#include "common/pointers/pool.h"
#include "common/pointers/provenance.h"
#include "common/target.h"

/* Two buffers, of nearly the 2 GB that a shader can address, fit in 32 bits beside the variables.
 */
enum { MIN_WINDOW = INT32_MAX - (1 << 24) };

struct numberer {
    struct objects objects;
    struct provenance *provenance;
    Values made;        /* The pointers that may come from a number, */
    struct map is_made; /* which are all erased in the end. */
    Values users;       /* What needs the addresses of its operands. */
    struct map addresses;
};

static bool passes_pointer_on(Value user)
{
    return derived_from(user) || is_choice(user);
}

static bool starts_from_number(struct pass *p, Value pointer)
{
    return is_number_to_pointer(p, pointer) ||
           (derived_from(pointer) && LLVMIsNull(derived_from(pointer)) &&
            is_logical_pointer(p, LLVMTypeOf(pointer)));
}

static void find_made_pointers(struct pass *p, struct numberer *n)
{
    EACH_INSTRUCTION (pointer, p->module)
        if (starts_from_number(p, pointer) && map_add(p->arena, &n->is_made, pointer))
            PUSH(p->arena, n->made, pointer);
    for (size_t i = 0; i < n->made.count; i++)
        EACH_USE (use, n->made.at[i])
            if (passes_pointer_on(LLVMGetUser(use)) &&
                map_add(p->arena, &n->is_made, LLVMGetUser(use)))
                PUSH(p->arena, n->made, LLVMGetUser(use));
}

static bool has_made_operand(const struct numberer *n, Value user)
{
    for (unsigned i = 0; i < operand_count(user); i++)
        if (map_get(&n->is_made, operand(user, i)))
            return true;
    return false;
}

/* Within one object the offsets decide, and `*-trace-pointers` finds those. */
static bool orders_objects(struct pass *p, struct numberer *n, Value comparison)
{
    if (!orders_pointers(p, comparison) ||
        root_of(operand(comparison, 0)) == root_of(operand(comparison, 1)))
        return false;
    ObjectList a = objects_behind(n->provenance, operand(comparison, 0));
    ObjectList b = objects_behind(n->provenance, operand(comparison, 1));
    return a.count != 1 || b.count != 1 || a.at[0] != b.at[0];
}

static bool reads_address(struct pass *p, Value user)
{
    return LLVMIsAICmpInst(user) || is_pointer_to_number(p, user);
}

static void expose(struct pass *p, struct numberer *n, Value place, Value pointer)
{
    ObjectList objects = objects_behind(n->provenance, pointer);
    EACH (each, objects) {
        if ((*each)->problem && !(*each)->is_placed)
            fail(p, place, "this needs the address of %s, which %s", object_label(p, *each),
                 (*each)->problem);
        (*each)->is_placed = true;
    }
}

/* Finds the users, and gives the pointers whose addresses they need. */
static Values find_users(struct pass *p, struct numberer *n)
{
    Values pointers = {0};
    EACH_INSTRUCTION (user, p->module) {
        if (!is_pointer_to_number(p, user) && !orders_objects(p, n, user) &&
            (passes_pointer_on(user) || !has_made_operand(n, user)))
            continue;
        PUSH(p->arena, n->users, user);
        for (unsigned i = 0; i < operand_count(user); i++) {
            if (reads_address(p, user) || map_get(&n->is_made, operand(user, i))) {
                PUSH(p->arena, pointers, operand(user, i));
                expose(p, n, user, operand(user, i));
            }
        }
    }
    EACH_GLOBAL (global, p->module)
        if (is_initialized_with_addresses(p, global))
            expose(p, n, global, LLVMGetInitializer(global));
    return pointers;
}

static Value read_address(struct pass *p, const struct numberer *n, Value user)
{
    Value address = map_get(&n->addresses, operand(user, 0));
    if (!LLVMIsAICmpInst(user))
        return resize(p, address, LLVMTypeOf(user));
    return compare(p, LLVMGetICmpPredicate(user), address,
                   map_get(&n->addresses, operand(user, 1)));
}

static int by_address(const void *a, const void *b)
{
    return ORDER((*(struct object *const *)a)->address, (*(struct object *const *)b)->address);
}

/* Of the objects that can flow there, those that this use can mean. */
static ObjectList targets_of(struct pass *p, struct numberer *n, Value user, unsigned index)
{
    bool writes =
        accessed_pointer(user) ? !LLVMIsALoadInst(user) : LLVMIsAMemIntrinsic(user) && index == 0;
    uint64_t size = accessed_pointer(user) ? store_size_of(p->module, accessed_type(user)) : 0;
    ObjectList all = objects_behind(n->provenance, operand(user, index));
    ObjectList targets = {0};
    EACH (each, all) {
        Value local = LLVMIsAAllocaInst((*each)->root);
        if ((!writes || (*each)->is_writable) && ((*each)->descriptors || (*each)->size >= size) &&
            (!local || function_of(local) == function_of(user)))
            PUSH(p->arena, targets, *each);
    }
    SORT(targets, by_address);
    return targets;
}

/* Front ends leave vectors at their default alignment wherever they lie in a buffer. */
static uint32_t trusted_alignment(Value user, unsigned index)
{
    if (accessed_pointer(user))
        return power_of_two_in(LLVMGetAlignment(user) |
                               MAX(scalar_bits(accessed_type(user)) / 8, 1));
    return MIN(argument_alignment(user, index), 4);
}

/* An offset beyond the window would pass for an address in another target. */
static bool has_room(struct pass *p, const struct numberer *n, Value user, ObjectList targets)
{
    const struct object *last = targets.at[targets.count - 1];
    if (last->descriptors && targets.count + last->descriptors > 2 &&
        n->objects.window < MIN_WINDOW)
        fail(p, user,
             "this pointer may mean %s or another place, and 32 bits have room for the addresses "
             "of only two buffers; widen pointers with the option 'data-layout='",
             object_label(p, last));
    return !p->stopped;
}

/* What only null can reach, or only a constant can be stored to, is undefined, and does nothing. */
static void drop_access(struct pass *p, struct numberer *n, Value user, Value pointer)
{
    if (may_be_made_up(n->provenance, pointer))
        fail(p, user,
             "this goes through a pointer made of a number that is no address of a variable or "
             "a resource; %s",
             targets_dxil(p) ? "DXIL has no buffer device addresses, so bind the buffer"
                             : "a buffer device address is a pointer in address space 1");
    else
        replace_instruction(user,
                            is_void(LLVMTypeOf(user)) ? user : LLVMConstNull(LLVMTypeOf(user)));
}

static void redirect(struct pass *, struct numberer *, Value user);

static void redirect_operand(struct pass *p, struct numberer *n, Value user, unsigned index)
{
    Value pointer = operand(user, index);
    Value address = map_get(&n->addresses, pointer);
    ObjectList targets = targets_of(p, n, user, index);
    if (!targets.count) {
        drop_access(p, n, user, pointer);
        return;
    }
    if (!has_room(p, n, user, targets) || !may_copy(p, user, targets.count - 1))
        return;
    build_before(p, user);
    Value which = u32(p, 0);
    for (uint32_t i = 1; i < targets.count; i++)
        which = choose(p, compare_to(p, LLVMIntUGE, address, (int64_t)targets.at[i]->address),
                       u32(p, i), which);
    uint32_t unit = trusted_alignment(user, index);
    Value *copies = branch_over(p, user, which, NULL, targets.count);
    for (size_t i = 0; i < targets.count; i++) {
        build_before(p, copies[i]);
        Value inside = pointer_into(p, &n->objects, targets.at[i], address, unit);
        LLVMSetOperand(copies[i], index,
                       LLVMBuildPointerCast(p->builder, inside, LLVMTypeOf(pointer), ""));
        redirect(p, n, copies[i]);
    }
}

static void redirect(struct pass *p, struct numberer *n, Value user)
{
    for (unsigned i = 0; i < operand_count(user); i++) {
        if (map_get(&n->is_made, operand(user, i))) {
            redirect_operand(p, n, user, i);
            return;
        }
    }
}

static void rewrite_user(struct pass *p, struct numberer *n, Value user)
{
    if (reads_address(p, user))
        REWRITE(p, user, read_address(p, n, user));
    else if (accessed_pointer(user) || LLVMIsAMemIntrinsic(user) ||
             (LLVMIsACallInst(user) && !is_pointer(LLVMTypeOf(user))))
        redirect(p, n, user);
    else
        fail(p, user, "this '%s' cannot take a pointer that was in memory or was a number",
             LLVMIsACallInst(user) ? callee_name(user) : ir_opcode_name(user));
}

void number_pointers(struct pass *p)
{
    if (!mixes_pointers_and_numbers(p))
        return;
    EACH_FUNCTION (function, p->module)
        if (!LLVMIsDeclaration(function))
            ir_remove_unreachable_blocks(function);
    run_stock(p, "function(adce),globaldce");
    pool_constants(p);
    reduce_to_casts(p);
    run_stock(p, "function(adce)");
    struct numberer n = {.objects = find_objects(p)};
    if (p->stopped)
        return;
    n.provenance = find_provenance(p, &n.objects);
    find_made_pointers(p, &n);
    Values pointers = find_users(p, &n);
    if (p->stopped)
        return;
    place_objects(p, &n.objects);
    n.addresses = build_addresses(p, &n.objects, pointers);
    /* A branch moves the rest of its block, which is short when going backwards. */
    for (size_t i = n.users.count; i-- && !p->stopped;)
        rewrite_user(p, &n, n.users.at[i]);
    EACH (pointer, n.made)
        erase_instruction(*pointer);
    write_addresses_in_initializers(p, &n.objects);
    run_stock(p, "function(adce),globaldce");
}
