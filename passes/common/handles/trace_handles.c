/* Takes handles out of phis, selects and memory. A number flows in each one's place, saying
 * which resource and which element of it is meant, and each use binds the handle anew:
 *
 *     %h = select %c, bind(A, %i), bind(B, 0)      %n = select %c, %i * 2, 1
 *     use(%h)                                  ->  switch %n % 2: use(bind(A, %n / 2)) ...
 *
 * Needs calls inlined and aggregates split. Leaves every handle operand a binding call. */
#include "common/base/address.h"
#include "common/base/limits.h"
#include "common/base/webs.h"
#include "common/flow/finalize_linkage.h"
#include "common/handles/chosen_elements.h"
#include "common/handles/follow_statuses.h"
#include "common/handles/retype_variables.h"
#include "model/binding.h"

enum { NEEDS_NUMBER = 1, CHOOSES_ELEMENTS = 2 };

struct tracer {
    struct map webs;    /* By carrier, and by the key of a memory. */
    struct map keys;    /* From a root to a map from a handle type to a key. */
    struct map numbers; /* From each carrier to the number that replaces it. */
    Values carriers;    /* Phis, selects and loads of handles, definitions first. */
    Values stores;
    Values chosen; /* The new bindings that stand for one of several elements of their array. */
    struct web *filling;
    bool stores_numbers;
    bool keeps_stores; /* Of bindings, for the functions that a fragment lacks. */
};

static bool is_carrier(Value value)
{
    return (is_choice(value) || LLVMIsALoadInst(value)) && is_handle(LLVMTypeOf(value));
}

/* The optimizer copies a small struct as one integer, handles and all. */
static bool may_move_handles(Type accessed)
{
    return is_pointer(accessed) || integer_width(accessed) >= 64;
}

/* In DXIL a lone handle is copied as a word, which only its place tells from a number. */
static bool has_handle_as_word(struct pass *p, Values users)
{
    struct map handles = {0};
    struct map words = {0};
    EACH (user, users) {
        Type type = accessed_pointer(*user) ? accessed_type(*user) : p->void_type;
        if (type != p->i32 && !is_handle(type))
            continue;
        const void *place = number_key((uint32_t)address_of(p, accessed_pointer(*user)).offset);
        map_add(p->arena, type == p->i32 ? &words : &handles, place);
        if (map_get(&words, place) && map_get(&handles, place))
            return true;
    }
    return false;
}

static bool is_only_accessed(struct pass *p, Value root)
{
    if (!is_variable(root))
        return false;
    Values users = final_users(p->arena, root);
    EACH (user, users)
        if (!after_prefix(callee_name(*user), "llvm.lifetime.") &&
            (!accessed_pointer(*user) || may_move_handles(accessed_type(*user))))
            return false;
    return !has_handle_as_word(p, users);
}

/* All the handles of one type in one variable form a web. Variables that are copied whole, or
 * whose address travels, count as a single one. */
static struct web *memory_web(struct pass *p, struct tracer *t, Value access)
{
    Value root = root_of(accessed_pointer(access));
    struct map *by_type = map_get(&t->keys, root);
    if (!by_type) {
        const void *owner = is_only_accessed(p, root) ? (void *)root : t;
        if (!map_get(&t->keys, owner))
            map_put(p->arena, &t->keys, owner, NEW(p->arena, struct map, 1));
        map_put(p->arena, &t->keys, root, by_type = map_get(&t->keys, owner));
    }
    if (!map_get(by_type, accessed_type(access)))
        map_put(p->arena, by_type, accessed_type(access), NEW(p->arena, char, 1));
    struct web *web = web_of(p, &t->webs, map_get(by_type, accessed_type(access)));
    web->is_unknown |= LLVMIsAArgument(root) != NULL;
    return web;
}

static struct web *web_fed_by(struct pass *p, struct tracer *t, Value user)
{
    return accessed_pointer(user) ? memory_web(p, t, user) : web_of(p, &t->webs, user);
}

static void find_carriers(struct pass *p, struct tracer *t, Value function)
{
    ir_remove_unreachable_blocks(function);
    BlockInfos blocks = describe_blocks(p->arena, function);
    EACH (info, blocks) {
        EACH_IN_BLOCK (instruction, info->block) {
            if (is_carrier(instruction))
                PUSH(p->arena, t->carriers, instruction);
            else if (LLVMIsAStoreInst(instruction) && is_handle(accessed_type(instruction)))
                PUSH(p->arena, t->stores, instruction);
        }
    }
}

static void connect(struct pass *p, struct tracer *t, Value user)
{
    if (LLVMIsALoadInst(user))
        join_webs(memory_web(p, t, user), web_of(p, &t->webs, user));
    for (unsigned i = 0; i < operand_count(user); i++)
        if (is_carrier(operand(user, i)))
            join_webs(web_fed_by(p, t, user), web_of(p, &t->webs, operand(user, i)));
}

static void add_sources(struct pass *p, struct tracer *t, Value user)
{
    struct web *web = web_fed_by(p, t, user);
    for (unsigned i = 0; i < operand_count(user); i++) {
        Value source = operand(user, i);
        if (!is_handle(LLVMTypeOf(source)) || is_carrier(source) || LLVMIsAConstant(source))
            continue;
        if (!is_binding(source) || !has_constant_range(source)) {
            web->is_unknown = true;
            continue;
        }
        Value index = operand(source, BINDING_INDEX);
        unsigned number = candidate_number(p, web, source, same_resource);
        if (number || !LLVMIsAConstant(index))
            web->marks |= NEEDS_NUMBER;
        if (index != operand(web->candidates.at[number], BINDING_INDEX))
            web->marks |= NEEDS_NUMBER | CHOOSES_ELEMENTS;
    }
}

static Value number_of(struct pass *p, struct tracer *t, Value handle)
{
    if (is_carrier(handle))
        return map_get(&t->numbers, handle);
    if (!is_binding(handle))
        return u32(p, 0);
    Value index = binds_an_array(handle) ? operand(handle, BINDING_INDEX) : u32(p, 0);
    return add(p, mul(p, index, u32(p, (uint32_t)t->filling->candidates.count)),
               u32(p, candidate_number(p, t->filling, handle, same_resource)));
}

static Value new_number(struct pass *p, struct tracer *t, Value carrier)
{
    build_before(p, carrier);
    if (LLVMIsAPHINode(carrier))
        return LLVMBuildPhi(p->builder, p->i32, "");
    if (LLVMIsALoadInst(carrier))
        return load(p, p->i32, operand(carrier, 0));
    return choose(p, operand(carrier, 0), number_of(p, t, operand(carrier, 1)),
                  number_of(p, t, operand(carrier, 2)));
}

static bool open_web(struct pass *p, struct tracer *t, Value user)
{
    t->filling = web_fed_by(p, t, user);
    return t->filling->marks & NEEDS_NUMBER;
}

static void build_numbers(struct pass *p, struct tracer *t)
{
    EACH (carrier, t->carriers)
        if (open_web(p, t, *carrier))
            map_put(p->arena, &t->numbers, *carrier, new_number(p, t, *carrier));
    EACH (phi, t->carriers)
        if (LLVMIsAPHINode(*phi) && open_web(p, t, *phi))
            FILL_PHI(p, map_get(&t->numbers, *phi), *phi, option, number_of(p, t, option));
    EACH (old, t->stores) {
        build_before(p, *old);
        if (open_web(p, t, *old)) {
            store(p, number_of(p, t, operand(*old, 0)), operand(*old, 1));
            t->stores_numbers = true;
        } else if (t->keeps_stores && is_binding(operand(*old, 0))) {
            continue;
        }
        LLVMInstructionEraseFromParent(*old);
    }
}

static void bind_before(struct pass *p, struct tracer *t, Value user, Value carrier,
                        Value candidate, Value index)
{
    build_before(p, user);
    Value handle = copy_instruction(p, candidate);
    if (web_of(p, &t->webs, carrier)->marks & CHOOSES_ELEMENTS && binds_an_array(handle))
        PUSH(p->arena, t->chosen, handle);
    if (index)
        LLVMSetOperand(handle, BINDING_INDEX, binds_an_array(handle) ? index : u32(p, 0));
    for (unsigned i = 0; i < operand_count(user); i++)
        if (operand(user, i) == carrier)
            LLVMSetOperand(user, i, handle);
}

/* A pointer needs no branch yet: its accesses get one when pointers are traced. */
static void choose_pointer(struct pass *p, struct tracer *t, Value user, Value carrier,
                           Values candidates, Value which, Value index)
{
    Values pointers = {0};
    EACH (candidate, candidates) {
        build_before(p, user);
        PUSH(p->arena, pointers, copy_instruction(p, user));
        bind_before(p, t, pointers.at[pointers.count - 1], carrier, *candidate, index);
    }
    build_before(p, user);
    replace_instruction(user, pick(p, which, pointers.at, pointers.count));
}

static void rebind(struct pass *p, struct tracer *t, Value user, Value carrier, Values candidates,
                   Value number)
{
    if (candidates.count == 1) {
        bind_before(p, t, user, carrier, candidates.at[0], number);
        return;
    }
    build_before(p, user);
    Value which = urem(p, number, u32(p, (uint32_t)candidates.count));
    Value index = udiv(p, number, u32(p, (uint32_t)candidates.count));
    if (is_constant_int(number)) {
        bind_before(p, t, user, carrier, candidates.at[constant_u32(which)], index);
    } else if (is_resource_pointer(user)) {
        choose_pointer(p, t, user, carrier, candidates, which, index);
    } else {
        Value *copies = branch_over(p, user, which, NULL, candidates.count);
        for (size_t i = 0; i < candidates.count; i++)
            bind_before(p, t, copies[i], carrier, candidates.at[i], index);
    }
}

static void rebind_uses(struct pass *p, struct tracer *t, Value carrier)
{
    struct web *web = web_of(p, &t->webs, carrier);
    Values users = users_of(p->arena, carrier);
    struct map done = {0};
    EACH (user, users) {
        if (!map_add(p->arena, &done, *user) || is_carrier(*user) || LLVMIsAInsertValueInst(*user))
            continue;
        if (web->is_unknown)
            fail(p, *user,
                 "cannot tell which resource this uses; it must come from a constant "
                 "binding in this module");
        else if (!web->candidates.count)
            fail(p, *user, "this uses a resource variable that is never given a resource");
        else if (may_copy(p, *user, web->candidates.count - 1))
            rebind(p, t, *user, carrier, web->candidates, map_get(&t->numbers, carrier));
    }
}

static bool is_fixed_binding(Value handle)
{
    return is_binding(handle) && has_constant_range(handle) &&
           LLVMIsAConstant(operand(handle, BINDING_INDEX));
}

/* Whether both are in one function, and the first is in its entry block and runs before the other.
 */
static bool comes_first(Value first, Value other)
{
    Block entry = LLVMGetEntryBasicBlock(function_of(other));
    if (LLVMGetInstructionParent(first) != entry)
        return false;
    if (LLVMGetInstructionParent(other) != entry)
        return true;
    while (first && first != other)
        first = LLVMGetNextInstruction(first);
    return first;
}

/* In a pipeline each use gets a binding of its own, so that an unused one can go. */
static Value forwarded(struct pass *p, Value load, Value source)
{
    if (!p->is_step && comes_first(load, source))
        fail(p, NULL, "Load at \"%s\" is not dominated by handle creation at \"%s\" in function %s",
             escaped(p->arena, name_of(load)), escaped(p->arena, name_of(source)),
             quoted(p->arena, name_of(function_of(load))));
    return !p->is_step && comes_first(source, load) ? source : copy_instruction(p, source);
}

/* Most variables only ever hold one resource. Their loads must not join webs with those that vary.
 */
static void forward_fixed_variables(struct pass *p, struct tracer *t)
{
    struct map only_source = {0}; /* By web; the tracer if there is none. */
    EACH (store, t->stores) {
        struct web *web = memory_web(p, t, *store);
        Value source = operand(*store, 0);
        bool is_only = is_fixed_binding(source) && !map_get(&only_source, web) && !web->is_unknown;
        map_put(p->arena, &only_source, web, is_only ? (void *)source : t);
    }
    size_t kept = 0;
    EACH (carrier, t->carriers) {
        struct web *web = LLVMIsALoadInst(*carrier) ? memory_web(p, t, *carrier) : NULL;
        void *source = web && !web->is_unknown ? map_get(&only_source, web) : NULL;
        build_before(p, *carrier);
        if (source && source != t)
            replace_instruction(*carrier, forwarded(p, *carrier, source));
        else
            t->carriers.at[kept++] = *carrier;
    }
    t->carriers.count = kept;
}

void trace_handles(struct pass *p)
{
    struct tracer t = {.keeps_stores = is_fragment(p)};
    /* Alone, it may meet the variables that hold `this` in unoptimized code. */
    if (!p->is_step) {
        REWRITE_CALLS(p, "llvm.lifetime.", hint, hint);
        run_stock(p, "function(mem2reg)");
    }
    EACH_FUNCTION (function, p->module)
        if (!LLVMIsDeclaration(function))
            find_carriers(p, &t, function);
    forward_fixed_variables(p, &t);
    const Values *lists[] = {&t.carriers, &t.stores};
    EACH_ROW (list, lists)
        EACH (user, **list)
            connect(p, &t, *user);
    EACH_ROW (list, lists)
        EACH (user, **list)
            add_sources(p, &t, *user);
    if (p->stopped)
        return;
    build_numbers(p, &t);
    EACH (carrier, t.carriers)
        rebind_uses(p, &t, *carrier);
    EACH (carrier, t.carriers)
        erase_instruction(*carrier);
    if (p->is_step && !p->faults->lines.count)
        mark_chosen_elements(p, t.chosen);
    if (t.carriers.count)
        follow_statuses(p);
    if (t.stores_numbers)
        retype_variables(p);
}
