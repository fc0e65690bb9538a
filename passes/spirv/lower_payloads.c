/* Makes the accesses to the payload of a mesh or an amplification shader go by member, since it
 * must keep its struct type to link with the other stage; see legal/payloads.h. If one cannot, such
 * as an atomic, the variable stays groupshared memory, and the threads copy it at the hand-over.
 * Needs calls inlined. It comes before the optimizer, which would hide which array is indexed. */

#include "common/memory/mem_intrinsics.h"
#include "common/memory/order_memory.h"
#include "common/target.h"
#include "model/source.h"
#include "model/stage_properties.h"
#include "spirv/legal/blocks.h"
#include "spirv/legal/payloads.h"
#include "spirv/members.h"
#include "spirv/passes.h"
#include "spirv/pieces.h"

enum { MOST_UNROLLED_WORDS = 256 };

struct payload {
    Value function, old, typed;
    const struct contents *contents;
    Values hand_overs, accesses;
};

static bool has_initial_value(Value variable)
{
    return LLVMGetInitializer(variable) && !LLVMIsUndef(LLVMGetInitializer(variable));
}

static bool is_lowered(Value variable)
{
    EACH_USE (use, variable)
        if (!takes_whole_payload(LLVMGetUser(use)))
            return false;
    return !has_initial_value(variable);
}

static void find_users(struct pass *p, struct payload *payload)
{
    Values users = final_users(p->arena, payload->old);
    payload->hand_overs = payload->accesses = (Values){0};
    EACH (user, users) {
        Values *list = takes_whole_payload(*user) ? &payload->hand_overs : &payload->accesses;
        if (is_shader_call(*user, PAYLOAD_LOAD))
            continue;
        if (!LLVMIsAInstruction(*user) || function_of(*user) == payload->function)
            PUSH(p->arena, *list, *user);
    }
}

static void expand_short_copies(struct pass *p, struct payload *payload)
{
    EACH (call, payload->accesses)
        if (LLVMIsAMemIntrinsic(*call) && is_constant_int(operand(*call, 2)) &&
            LLVMConstIntGetZExtValue(operand(*call, 2)) <= 4ULL * MOST_UNROLLED_WORDS)
            REWRITE(p, *call, expand_mem_intrinsic(p, *call, MOST_UNROLLED_WORDS));
    find_users(p, payload);
}

static bool plan_access(struct pass *p, const struct payload *payload, Value access, Pieces *out)
{
    if ((!LLVMIsALoadInst(access) && !LLVMIsAStoreInst(access)) || is_ordered(access) ||
        !scalar_bits(accessed_type(access)) || root_of(accessed_pointer(access)) != payload->old)
        return false;
    Value pointer = accessed_pointer(access);
    const struct search search = {payload->contents, .typed_indices = typed_indices_of(p, pointer)};
    return find_pieces(p, &search, address_of(p, pointer), access, true, out);
}

/* The first of the arguments is the variable. Loads `type` if `stored` is null. */
static Value access_member(struct pass *p, Values arguments, Type type, Value stored)
{
    Value variable = arguments.at[0];
    arguments.at[0] = stored ? stored : variable;
    Value call = call_reserved(p, stored ? PAYLOAD_STORE : PAYLOAD_LOAD,
                               stored ? p->void_type : type, arguments.at, arguments.count);
    arguments.at[0] = variable;
    return call;
}

static void replace_member_pointers(struct pass *p, Value variable)
{
    Values pointers = users_of(p->arena, variable);
    EACH (pointer, pointers) {
        Value access = LLVMGetUser(LLVMGetFirstUse(*pointer));
        build_before(p, access);
        replace_if_any(access,
                       access_member(p, operands_of(p->arena, *pointer), accessed_type(access),
                                     LLVMIsAStoreInst(access) ? operand(access, 0) : NULL));
        erase_instruction(*pointer);
    }
}

static bool access_directly(struct pass *p, const struct payload *payload)
{
    Values accesses = payload->accesses;
    Pieces *pieces = NEW(p->arena, Pieces, accesses.count);
    Value *replacements = NEW(p->arena, Value, accesses.count);
    const struct member_source source = {payload->typed, &(struct map){0}};
    for (size_t i = 0; i < accesses.count; i++)
        if (!plan_access(p, payload, accesses.at[i], &pieces[i]))
            return false;
    /* One access may be the index in the plan of another, so none goes until all are built. */
    for (size_t i = 0; i < accesses.count; i++) {
        build_before(p, accesses.at[i]);
        replacements[i] = access_pieces(p, source, pieces[i], accesses.at[i]);
    }
    for (size_t i = 0; i < accesses.count; i++)
        replace_access(accesses.at[i], replacements[i]);
    replace_member_pointers(p, payload->typed);
    return true;
}

struct copy {
    Value rest; /* The instruction that all of it goes before. */
    Values path;
    bool is_outwards;
    Value thread; /* Null within a loop that has shared the work out already. */
    uint32_t threads;
};

/* Gives the counter, and moves `c` into the body. */
static Value open_loop(struct pass *p, struct copy *c, uint32_t count)
{
    Block head = LLVMGetInstructionParent(c->rest);
    Block tail = ir_split_block(c->rest);
    Block test = new_block_before(p, tail);
    Block body = new_block_before(p, tail);
    build_at_end(p, head);
    LLVMBuildBr(p->builder, test);
    build_at_end(p, test);
    Value index = LLVMBuildPhi(p->builder, p->i32, "");
    LLVMBuildCondBr(p->builder, compare_to(p, LLVMIntULT, index, count), body, tail);
    build_at_end(p, body);
    c->rest = add(p, index, u32(p, c->thread ? c->threads : 1));
    LLVMBuildBr(p->builder, test);
    add_incoming(index, c->thread ? c->thread : u32(p, 0), head);
    add_incoming(index, c->rest, body);
    c->thread = NULL;
    return index;
}

static void copy_numbers(struct pass *p, struct copy c, Type type, struct address address)
{
    if (c.thread)
        open_loop(p, &c, 1);
    build_before(p, c.rest);
    Value pointer = byte_pointer(p, address.root, distance_in(p, &address, 1));
    Value stored = c.is_outwards ? load(p, type, pointer) : NULL;
    Value loaded = access_member(p, c.path, type, stored);
    LLVMSetAlignment(stored ? stored : store(p, loaded, pointer), scalar_bits(type) / 8);
}

static struct copy with_index(struct pass *p, struct copy c, Value index)
{
    Values outer = c.path;
    c.path = (Values){0};
    EACH (step, outer)
        PUSH(p->arena, c.path, *step);
    PUSH(p->arena, c.path, index);
    return c;
}

static void copy_part(struct pass *p, struct copy c, const struct contents *part,
                      struct address address)
{
    if (part->kind == HOLDS_NUMBERS)
        copy_numbers(p, c, part->type, address);
    if (part->element) {
        Value index = open_loop(p, &c, part->count);
        copy_part(p, with_index(p, c, index), part->element,
                  with_term(p, address, index, part->stride));
    }
    EACH (member, part->members)
        copy_part(p, with_index(p, c, u32(p, (uint32_t)(member - part->members.at))),
                  member->contents, advanced(address, member->offset));
}

static void copy_at(struct pass *p, const struct payload *payload, Value hand_over)
{
    struct entry_attributes entry = entry_attributes(payload->function);
    struct copy c = {hand_over, .is_outwards = is_shader_call(hand_over, "mesh.dispatch"),
                     .threads = MAX(entry.threads[0] * entry.threads[1] * entry.threads[2], 1)};
    build_before(p, hand_over);
    c.thread = call_shader_intrinsic(p, "flattened.thread.id.in.group", p->i32, NULL, 0);
    Value barrier =
        call_shader_intrinsic(p, "group.memory.barrier.with.group.sync", p->void_type, NULL, 0);
    c.rest = c.is_outwards ? hand_over : barrier;
    copy_part(p, with_index(p, c, payload->typed), payload->contents,
              (struct address){.root = payload->old});
}

static Value declare_typed(struct pass *p, Value old)
{
    Type type = LLVMGlobalGetValueType(old);
    Value typed = LLVMAddGlobalInAddressSpace(p->module, type, "payload", GROUPSHARED_SPACE);
    LLVMSetInitializer(typed, LLVMGetUndef(type));
    LLVMSetLinkage(typed, LLVMInternalLinkage);
    set_global_metadata(typed, CONTENTS_METADATA, global_metadata(old, CONTENTS_METADATA));
    return typed;
}

static void lower_payload(struct pass *p, Value function)
{
    struct payload payload = {function, .old = payload_of(function)};
    payload.contents = payload_contents(p, payload.old);
    if (!payload.contents || is_lowered(payload.old))
        return;
    payload.typed = declare_typed(p, payload.old);
    find_users(p, &payload);
    expand_short_copies(p, &payload);
    if (has_initial_value(payload.old) || !access_directly(p, &payload))
        EACH (call, payload.hand_overs)
            copy_at(p, &payload, *call);
    EACH (call, payload.hand_overs)
        LLVMSetOperand(*call, operand_count(*call) - 1, payload.typed);
}

void lower_payloads(struct pass *p)
{
    EACH_FUNCTION (function, p->module)
        if (is_entry_point(function) && stage_has(stage_of(function), MAKES_MESHES))
            lower_payload(p, function);
}
