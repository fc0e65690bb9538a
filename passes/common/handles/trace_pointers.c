/* Takes pointers out of phis, selects and comparisons. Integers flow in each one's place: which
 * variable or resource, which descriptor, which element, and the offset. Each access is then
 * made once for each candidate, under a switch; for Vulkan, whose blocks have members, also once
 * for each member.
 * Needs handles traced. Leaves every access on GEPs of a variable or of a `getpointer`. */
#include "common/handles/trace_pointers.h"

#include "common/base/limits.h"
#include "common/base/relayout.h"
#include "common/base/webs.h"
#include "common/handles/known_pointers.h"
#include "common/handles/member_choices.h"
#include "common/optimizer/guarded.h"
#include "common/target.h"
#include "model/binding.h"

enum part {
    WHICH,
    DESCRIPTOR,
    ELEMENT,
    /* Then two more coordinates of a texel. */ OFFSET = ELEMENT + 3,
    PART_COUNT
};

/* The candidates of its web that can arrive at one choice. A store must not be copied for others,
 * which may be read-only. */
struct arrivals {
    uint64_t bits[MAX_CANDIDATES / 64];
    VEC(struct arrivals *) next;
};

typedef VEC(unsigned) Numbers;

struct tracer {
    struct map arrivals;
    struct map webs; /* A web's `marks` are the factors of all its offsets, ORed. */
    struct map parts;
    Values choices; /* Definitions first. */
    struct web *filling;
    bool keeps_members;
};

static bool is_pointer_choice(Value value)
{
    return is_choice(value) && is_pointer(LLVMTypeOf(value));
}

static bool is_cbuffer_pointer(Value root)
{
    return type_of_handle(operand(root, 0)).kind == KIND_CBUFFER;
}

static bool same_place(Value a, Value b)
{
    if (!is_resource_pointer(a) || !is_resource_pointer(b))
        return a == b;
    return same_resource(operand(a, 0), operand(b, 0)) &&
           (!is_cbuffer_pointer(a) || operand(a, 1) == operand(b, 1));
}

/* Whether a pointer to it can be built anywhere in the function. */
static bool can_be_named(Value root)
{
    if (LLVMIsAAllocaInst(root))
        return LLVMGetInstructionParent(root) == LLVMGetEntryBasicBlock(function_of(root));
    if (is_resource_pointer(root))
        return is_binding(operand(root, 0)) && has_constant_range(operand(root, 0)) &&
               (!is_cbuffer_pointer(root) || LLVMIsAConstant(operand(root, 1)));
    return LLVMIsAGlobalVariable(root) || LLVMIsAArgument(root) || LLVMIsNull(root);
}

static void find_choices(struct pass *p, struct tracer *t, Value function)
{
    BlockInfos blocks = describe_blocks(p->arena, function);
    EACH (info, blocks)
        EACH_IN_BLOCK (instruction, info->block)
            if (is_pointer_choice(instruction))
                PUSH(p->arena, t->choices, instruction);
}

static void connect(struct pass *p, struct tracer *t, Value choice)
{
    for (unsigned i = first_option(choice); i < operand_count(choice); i++)
        if (is_pointer_choice(root_of(operand(choice, i))))
            join_webs(web_of(p, &t->webs, choice),
                      web_of(p, &t->webs, root_of(operand(choice, i))));
}

static struct arrivals *arrivals_at(struct pass *p, struct tracer *t, Value choice)
{
    if (!map_get(&t->arrivals, choice))
        map_put(p->arena, &t->arrivals, choice, NEW(p->arena, struct arrivals, 1));
    return map_get(&t->arrivals, choice);
}

static void add_sources(struct pass *p, struct tracer *t, Value choice)
{
    struct web *web = web_of(p, &t->webs, choice);
    for (unsigned i = first_option(choice); i < operand_count(choice); i++) {
        struct address address = address_of(p, operand(choice, i));
        web->marks |= address_factor(p, &address);
        if (can_be_named(address.root)) {
            unsigned number = candidate_number(p, web, address.root, same_place) % MAX_CANDIDATES;
            arrivals_at(p, t, choice)->bits[number / 64] |= UINT64_C(1) << number % 64;
        } else if (is_pointer_choice(address.root)) {
            struct arrivals *earlier = arrivals_at(p, t, address.root);
            PUSH(p->arena, earlier->next, arrivals_at(p, t, choice));
        } else if (!LLVMIsUndef(address.root)) {
            web->is_unknown = true;
        }
    }
}

static bool pass_on(const struct arrivals *from, struct arrivals *to)
{
    uint64_t news = 0;
    for (size_t i = 0; i < MAX_CANDIDATES / 64; i++) {
        news |= from->bits[i] & ~to->bits[i];
        to->bits[i] |= from->bits[i];
    }
    return news;
}

static void spread_arrivals(struct pass *p, struct tracer *t)
{
    VEC(struct arrivals *) work = {0};
    for (size_t i = t->choices.count; i--;)
        PUSH(p->arena, work, arrivals_at(p, t, t->choices.at[i]));
    while (work.count) {
        const struct arrivals *from = work.at[--work.count];
        EACH (to, from->next)
            if (pass_on(from, *to))
                PUSH(p->arena, work, *to);
    }
}

/* Null can be compared, but not accessed. */
static Numbers possible_numbers(struct pass *p, struct tracer *t, Value choice, Value which,
                                bool counts_null)
{
    const uint64_t *bits = arrivals_at(p, t, choice)->bits;
    Values candidates = web_of(p, &t->webs, choice)->candidates;
    Numbers numbers = {0};
    for (unsigned i = 0; !is_constant_int(which) && i < candidates.count; i++)
        if (bits[i / 64] >> i % 64 & 1 && (counts_null || !LLVMIsNull(candidates.at[i])))
            PUSH(p->arena, numbers, i);
    if (!numbers.count)
        PUSH(p->arena, numbers, is_constant_int(which) ? constant_u32(which) : 0);
    return numbers;
}

static Value part_of(struct pass *p, struct tracer *t, Value pointer, size_t part)
{
    struct address address = address_of(p, pointer);
    Value *known = map_get(&t->parts, address.root);
    if (part == OFFSET)
        return add(p, known ? known[OFFSET] : u32(p, 0),
                   distance_in(p, &address, power_of_two_in(t->filling->marks)));
    if (known)
        return known[part];
    if (part == WHICH && !LLVMIsUndef(address.root))
        return u32(p, candidate_number(p, t->filling, address.root, same_place));
    if (!is_resource_pointer(address.root))
        return u32(p, 0);
    if (part == DESCRIPTOR)
        return operand(operand(address.root, 0), BINDING_INDEX);
    Value element = operand(address.root, 1);
    return part - ELEMENT < lane_count(LLVMTypeOf(element)) ? lane(p, element, part - ELEMENT)
                                                            : u32(p, 0);
}

static bool open_web(struct pass *p, struct tracer *t, Value choice)
{
    t->filling = web_of(p, &t->webs, choice);
    return !t->filling->is_unknown && t->filling->candidates.count;
}

static void build_parts(struct pass *p, struct tracer *t, Value choice)
{
    Value *parts = NEW(p->arena, Value, PART_COUNT);
    build_before(p, choice);
    for (size_t i = 0; i < PART_COUNT; i++)
        parts[i] = LLVMIsAPHINode(choice)
                       ? LLVMBuildPhi(p->builder, p->i32, "")
                       : choose(p, operand(choice, 0), part_of(p, t, operand(choice, 1), i),
                                part_of(p, t, operand(choice, 2), i));
    map_put(p->arena, &t->parts, choice, parts);
}

static Value rebuilt_root(struct pass *p, Value candidate, const Value *parts)
{
    if (!is_resource_pointer(candidate))
        return candidate;
    Value handle = copy_instruction(p, operand(candidate, 0));
    LLVMSetOperand(handle, BINDING_INDEX, binds_an_array(handle) ? parts[DESCRIPTOR] : u32(p, 0));
    Value element = is_cbuffer_pointer(candidate)
                        ? operand(candidate, 1)
                        : from_lanes(p, LLVMTypeOf(operand(candidate, 1)), parts + ELEMENT);
    Value root = copy_instruction(p, candidate);
    LLVMSetOperand(root, 0, handle);
    LLVMSetOperand(root, 1, element);
    return root;
}

/* In a block it counts bytes, since a step by more would pass for an index into the first member.
 */
static struct address with_offset(struct pass *p, const struct tracer *t, struct address address,
                                  Value offset, const struct web *web)
{
    uint32_t unit = power_of_two_in(web->marks);
    if (t->keeps_members && is_in_block(address.root))
        return with_term(p, address, with_constant(p, LLVMMul, offset, unit), 1);
    return with_term(p, address, offset, unit);
}

static void resolve(struct pass *, struct tracer *, Value user);

static void resolve_operand(struct pass *p, struct tracer *t, Value user, unsigned index)
{
    Type type = LLVMTypeOf(operand(user, index));
    struct address address = address_of(p, operand(user, index));
    const Value *parts = map_get(&t->parts, address.root);
    struct web *web = web_of(p, &t->webs, address.root);
    Numbers numbers = possible_numbers(p, t, address.root, parts[WHICH], LLVMIsAICmpInst(user));
    if (!may_copy(p, user, numbers.count - 1))
        return;
    Value *copies = branch_over(p, user, parts[WHICH], numbers.at, numbers.count);
    for (size_t i = 0; i < numbers.count; i++) {
        build_before(p, copies[i]);
        address.root = rebuilt_root(p, web->candidates.at[numbers.at[i]], parts);
        struct address whole = with_offset(p, t, address, parts[OFFSET], web);
        LLVMSetOperand(copies[i], index,
                       LLVMBuildPointerCast(p->builder, pointer_to(p, &whole), type, ""));
        resolve(p, t, copies[i]);
    }
}

static void resolve(struct pass *p, struct tracer *t, Value user)
{
    for (unsigned i = 0; i < operand_count(user); i++) {
        if (is_pointer(LLVMTypeOf(operand(user, i))) &&
            map_get(&t->parts, root_of(operand(user, i)))) {
            resolve_operand(p, t, user, i);
            return;
        }
    }
}

static void resolve_users(struct pass *p, struct tracer *t)
{
    Values users = {0};
    EACH_INSTRUCTION (user, p->module)
        if (!derived_from(user) && !is_pointer_choice(user))
            PUSH(p->arena, users, user);
    /* A branch moves the rest of its block, which is short when going backwards. */
    for (size_t i = users.count; i--;)
        resolve(p, t, users.at[i]);
    EACH (choice, t->choices)
        if (map_get(&t->parts, *choice))
            erase_instruction(*choice);
}

static void trace(struct pass *p, bool keeps_members)
{
    struct tracer t = {.keeps_members = keeps_members};
    EACH_FUNCTION (function, p->module)
        if (!LLVMIsDeclaration(function))
            ir_remove_unreachable_blocks(function);
    if (keeps_members)
        split_member_choices(p);
    EACH_FUNCTION (function, p->module)
        if (!LLVMIsDeclaration(function))
            find_choices(p, &t, function);
    /* Resolved one by one, two pointers from one choice would seem to lie in different places. */
    if (t.choices.count)
        rewrite_instructions(p, resolve_known_pointers);
    EACH (choice, t.choices)
        connect(p, &t, *choice);
    EACH (choice, t.choices)
        add_sources(p, &t, *choice);
    if (p->stopped)
        return;
    spread_arrivals(p, &t);
    EACH (choice, t.choices)
        if (open_web(p, &t, *choice))
            build_parts(p, &t, *choice);
    EACH (phi, t.choices) {
        const Value *parts = map_get(&t.parts, *phi);
        for (size_t i = 0; LLVMIsAPHINode(*phi) && open_web(p, &t, *phi) && i < PART_COUNT; i++)
            FILL_PHI(p, parts[i], *phi, option, part_of(p, &t, option, i));
    }
    if (t.parts.count)
        resolve_users(p, &t);
    rewrite_instructions(p, resolve_known_pointers);
    if (t.parts.count)
        run_guarded(p, "function(instsimplify,adce)");
}

void trace_pointers(struct pass *p)
{
    trace(p, !targets_dxil(p));
}

void trace_pointers_to_members(struct pass *p)
{
    trace(p, true);
}
