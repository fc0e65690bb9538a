/* Turns memcpy, memmove and memset into loads and stores of words, or of less where the addresses
 * demand it: in a row if they are few, else in a loop. In a fragment of DXIL, a copy moves the
 * declared members. Needs pointers traced. */
#include "common/memory/mem_intrinsics.h"

#include "common/base/limits.h"
#include "common/base/relayout.h"
#include "common/flow/finalize_linkage.h"
#include "common/memory/member_copies.h"
#include "common/target.h"
#include "model/binding.h"

enum { MAX_UNROLLED = 64 };

struct transfer {
    Value call, length;
    struct address to, from; /* A memset has no `from`. */
    Type unit;
    uint32_t unit_size;
};

static Value fetch(struct pass *p, const struct transfer *t, Value index, Type type)
{
    if (t->from.root) {
        struct address from = with_term(p, t->from, index, t->unit_size);
        return unaligned(load(p, type, pointer_to(p, &from)));
    }
    Value byte = resize(p, operand(t->call, 1), t->unit);
    return splat(p, type, with_constant(p, LLVMMul, byte, 0x01010101));
}

static void put(struct pass *p, const struct transfer *t, Value index, Value value)
{
    struct address to = with_term(p, t->to, index, t->unit_size);
    unaligned(store(p, value, pointer_to(p, &to)));
}

/* All loads come first, which is right for a memmove too. */
static void unroll(struct pass *p, const struct transfer *t, uint32_t count)
{
    Value *chunks = NEW(p->arena, Value, count / 4 + 1);
    for (uint32_t i = 0; i < count; i += 4) {
        unsigned lanes = MIN(count - i, 4);
        chunks[i / 4] = fetch(p, t, u32(p, i), sequence_of(t->unit, lanes));
    }
    for (uint32_t i = 0; i < count; i += 4)
        put(p, t, u32(p, i), chunks[i / 4]);
}

/* From the start of the variable or the buffer, since a long copy crosses elements. */
static Value distance_from_start(struct pass *p, struct address address)
{
    struct handle_type type = is_resource_pointer(address.root)
                                  ? type_of_handle(operand(address.root, 0))
                                  : (struct handle_type){0};
    if (type.kind == KIND_RAW_BUFFER)
        address = with_term(p, address, operand(address.root, 1), 1);
    if (type.kind == KIND_STRUCTURED_BUFFER)
        address = with_term(p, address, operand(address.root, 1),
                            (int64_t)size_of(p->module, type.contents));
    return distance_in(p, &address, 1);
}

static Value must_go_backwards(struct pass *p, const struct transfer *t)
{
    if (!LLVMIsAMemMoveInst(t->call))
        return NULL;
    Value to = distance_from_start(p, t->to);
    return compare(p, LLVMIntSGT, to, distance_from_start(p, t->from));
}

static void loop(struct pass *p, const struct transfer *t, Value count)
{
    Value backwards = must_go_backwards(p, t);
    Block head = LLVMGetInstructionParent(t->call);
    Block tail = ir_split_block(t->call);
    Block body = new_block_before(p, tail);
    build_at_end(p, head);
    if (is_constant_int(count))
        LLVMBuildBr(p->builder, body);
    else
        LLVMBuildCondBr(p->builder, compare_to(p, LLVMIntEQ, count, 0), tail, body);
    build_at_end(p, body);
    Value done = LLVMBuildPhi(p->builder, p->i32, "");
    Value next = add(p, done, u32(p, 1));
    Value index = backwards ? choose(p, backwards, sub(p, count, next), done) : done;
    struct transfer each = *t;
    /* In bytes, so that it is not taken for the index of the array that the copy starts in. */
    if (is_for_our_emitter(p) &&
        (is_in_block(t->to.root) || (t->from.root && is_in_block(t->from.root)))) {
        index = with_constant(p, LLVMShl, index, __builtin_ctz(t->unit_size));
        each.unit_size = 1;
    }
    put(p, &each, index, fetch(p, &each, index, t->unit));
    LLVMBuildCondBr(p->builder, compare(p, LLVMIntULT, next, count), body, tail);
    add_incoming(done, u32(p, 0), head);
    add_incoming(done, next, body);
}

Value expand_mem_intrinsic(struct pass *p, Value call, uint32_t most_unrolled)
{
    if (!LLVMIsAMemIntrinsic(call))
        return NULL;
    struct transfer t = {call, operand(call, 2), .to = address_of(p, operand(call, 0))};
    if (copies_memory(call))
        t.from = address_of(p, operand(call, 1));
    if (is_constant_int(t.length) && LLVMConstIntGetZExtValue(t.length) > INT32_MAX)
        return fail(p, call, "it copies more than the 2 GB that a shader can address");
    t.unit_size = power_of_two_in(4 | ir_known_factor(p->module, t.length) |
                                  address_factor(p, &t.to) | address_factor(p, &t.from));
    t.unit = integer_type(p->i32, 8 * t.unit_size);
    Value count =
        with_constant(p, LLVMLShr, resize(p, t.length, p->i32), __builtin_ctz(t.unit_size));
    bool is_short = is_constant_int(count) && constant_u32(count) <= most_unrolled;
    if (is_short && may_copy(p, call, constant_u32(count) / 4))
        unroll(p, &t, constant_u32(count));
    else
        loop(p, &t, count);
    return call;
}

static bool touches_a_block(Value call)
{
    return LLVMIsAMemIntrinsic(call) && (is_in_block(operand(call, 0)) ||
                                         (copies_memory(call) && is_in_block(operand(call, 1))));
}

/* A loop over words cannot say which members it copies. */
static Value expand(struct pass *p, Value call)
{
    if (is_for_our_emitter(p) && touches_a_block(call))
        return expand_mem_intrinsic(p, call, MAX_CBUFFER_SIZE / 4);
    return expand_mem_intrinsic(p, call, MAX_UNROLLED);
}

void expand_mem_intrinsics(struct pass *p)
{
    if (targets_dxil(p) && is_fragment(p))
        rewrite_calls(p, "llvm.mem", copy_by_members);
    rewrite_calls(p, "llvm.mem", expand);
}
