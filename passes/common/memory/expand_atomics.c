/* Says every atomic in what both targets have: the integer operations on aligned words of 32 or 64
 * bits. Any other becomes a loop that compares and exchanges the word which holds it. On a thread's
 * own variable it is a load and a store.
 * Needs memory relaxed and pointers traced. Leaves the atomics of a variable with one width. */
#include "common/memory/expand_atomics.h"

#include "common/base/relayout.h"
#include "common/memory/atomic_operations.h"
#include "common/memory/cells.h"
#include "common/reserved.h"
#include "common/target.h"
#include "model/binding.h"
#include "model/dxil_triple.h"

#include <string.h>

/* The bits of an atomic within a word. */
struct bit_field {
    Value pointer; /* To the word. */
    Type word;
    Value shift;
};

static uint32_t atomic_size(struct pass *p, Value atomic)
{
    return (uint32_t)store_size_of(p->module, accessed_type(atomic));
}

static Type bits_of(struct pass *p, Value atomic)
{
    return integer_type(p->i32, 8 * atomic_size(p, atomic));
}

static Value result_of(struct pass *p, Value atomic, Value old)
{
    if (LLVMIsAAtomicRMWInst(atomic))
        return old;
    return from_members(p, LLVMTypeOf(atomic),
                        LIST(old, compare(p, LLVMIntEQ, old, operand(atomic, 1))));
}

static Value without_other_threads(struct pass *p, Value atomic)
{
    Value old = unaligned(load(p, accessed_type(atomic), operand(atomic, 0)));
    unaligned(store(p, value_after_atomic(p, atomic, old), operand(atomic, 0)));
    return result_of(p, atomic, old);
}

static Value read_field(struct pass *p, const struct bit_field *field, Value atomic, Value word)
{
    return bitcast(p, resize(p, lshr(p, word, field->shift), bits_of(p, atomic)),
                   accessed_type(atomic));
}

static Value placed(struct pass *p, const struct bit_field *field, Value atomic, Value value)
{
    return shl(p, resize(p, bitcast(p, value, bits_of(p, atomic)), field->word), field->shift);
}

static Value other_bits(struct pass *p, const struct bit_field *field, Value atomic)
{
    return with_constant(p, LLVMXor, placed(p, field, atomic, integer(bits_of(p, atomic), -1)), -1);
}

static bool can_tell_helpers(struct pass *p)
{
    return !targets_dxil(p) || read_dxil_triple(p->arena, p->module).minor >= 6;
}

/* The atomics of a helper lane do nothing, and may give another value each time. */
static Value or_is_helper(struct pass *p, Value atomic, Value is_done)
{
    if (!stage_has(stage_of(function_of(atomic)), SHADES_PIXELS) || !can_tell_helpers(p))
        return is_done;
    Value is_helper = call_reserved(p, "is.helper.lane", p->i1, NULL, 0);
    describe_reserved(is_helper);
    return bit_or(p, is_done, is_helper);
}

/* Gives the word as it was. The first guess is 0, since a plain load may be stale. */
static Value exchange_in_loop(struct pass *p, const struct bit_field *field, Value atomic)
{
    const LLVMAtomicOrdering relaxed = LLVMAtomicOrderingMonotonic;
    Block head = LLVMGetInstructionParent(atomic);
    Block tail = ir_split_block(atomic);
    Block body = new_block_before(p, tail);
    build_at_end(p, head);
    LLVMBuildBr(p->builder, body);
    build_at_end(p, body);
    Value guess = LLVMBuildPhi(p->builder, field->word, "");
    Value wanted = placed(p, field, atomic,
                          value_after_atomic(p, atomic, read_field(p, field, atomic, guess)));
    if (field->word != bits_of(p, atomic))
        wanted = bit_or(p, bit_and(p, guess, other_bits(p, field, atomic)), wanted);
    Value exchange =
        LLVMBuildAtomicCmpXchg(p->builder, field->pointer, guess, wanted, relaxed, relaxed, false);
    Value seen = member(p, exchange, 0);
    Value is_done = or_is_helper(p, atomic, compare(p, LLVMIntEQ, seen, guess));
    LLVMBuildCondBr(p->builder, is_done, tail, body);
    add_incoming(guess, integer(field->word, 0), head);
    add_incoming(guess, seen, body);
    build_before(p, atomic);
    return seen;
}

static Value change_field(struct pass *p, const struct bit_field *field, Value atomic)
{
    if (!is_bitwise_atomic(atomic))
        return exchange_in_loop(p, field, atomic);
    LLVMAtomicRMWBinOp kind = LLVMGetAtomicRMWBinOp(atomic);
    Value bits = placed(p, field, atomic, operand(atomic, 1));
    if (kind == LLVMAtomicRMWBinOpAnd)
        bits = bit_or(p, bits, other_bits(p, field, atomic));
    return relaxed_atomic(p, kind, field->pointer, bits);
}

/* A device address is a number, with the alignment that it is known to have. */
static struct address from_word_below(struct pass *p, struct address address, uint32_t size)
{
    Value number = operand(address.root, 0);
    Value below = with_constant(p, LLVMAnd, number, -(int64_t)size);
    Value rest = with_constant(p, LLVMAnd, resize(p, number, p->i32), size - 1);
    address.root = copy_instruction(p, address.root);
    LLVMSetOperand(address.root, 0, below);
    LLVMSetOperand(address.root, 1, u32(p, size));
    return with_term(p, address, rest, 1);
}

/* Where elements do not start at words, the address must count from the first one. */
static bool count_from_word(struct pass *p, Value atomic, struct address *address, uint32_t size)
{
    if (is_shader_call(address->root, "device.pointer"))
        *address = from_word_below(p, *address, size);
    if (!is_resource_pointer(address->root))
        return true;
    Value handle = operand(address->root, 0);
    struct handle_type type = type_of_handle(handle);
    bool is_bytes = type.kind == KIND_RAW_BUFFER;
    uint64_t stride = is_bytes ? 1 : size_of(p->module, type.contents);
    if (is_typed(type.kind) || stride % size == 0 || atomic_size(p, atomic) == size)
        return true;
    if (!is_bytes && targets_dxil(p))
        return fail(p, atomic,
                    "resource %s takes no atomics, as DXIL has them on words only and its "
                    "stride is %u; pad its elements, or make it a buffer of bytes",
                    handle_label(p->arena, handle), (unsigned)stride);
    *address = from_first_element(p, *address, (int64_t)stride);
    return true;
}

static bool find_field(struct pass *p, Value atomic, uint32_t word_size, struct bit_field *out)
{
    struct address address = address_of(p, operand(atomic, 0));
    uint32_t size = atomic_size(p, atomic);
    bool is_aligned = address_factor(p, &address) >= size;
    *out = (struct bit_field){operand(atomic, 0), .word = integer_type(p->i32, 8 * word_size)};
    out->shift = integer(out->word, 0);
    if (!is_aligned && (!address.terms.count || LLVMGetAlignment(atomic) < size))
        return fail(p, atomic, "an atomic on %u bytes must be aligned to them", size);
    if (is_aligned && size == word_size)
        return true;
    if (!count_from_word(p, atomic, &address, word_size))
        return false;
    Value byte;
    address = round_down(p, &address, word_size, &byte, 1);
    out->pointer = pointer_to(p, &address);
    if (size < word_size)
        out->shift = resize(p, with_constant(p, LLVMShl, byte, 3), out->word);
    return true;
}

static bool is_in_float_image(struct pass *p, Value root)
{
    if (targets_dxil(p) || !is_resource_pointer(root))
        return false;
    struct handle_type type = type_of_handle(operand(root, 0));
    return is_typed(type.kind) && is_float(type.contents);
}

static Value expand_shared(struct pass *p, Value atomic, uint32_t word_size)
{
    struct bit_field field;
    Value root = root_of(operand(atomic, 0));
    if (!is_native_atomic(atomic) && is_in_float_image(p, root))
        return fail(p, atomic,
                    "resource %s holds floats, which Vulkan cannot compare and exchange; declare "
                    "it with integers, and keep the atomic as it is",
                    handle_label(p->arena, operand(root, 0)));
    if (!find_field(p, atomic, word_size, &field))
        return NULL;
    if (!is_native_atomic(atomic) || field.word != bits_of(p, atomic))
        return result_of(p, atomic, read_field(p, &field, atomic, change_field(p, &field, atomic)));
    set_pointer(atomic, 0, field.pointer);
    return NULL;
}

/* The other steps say what is wrong with the rest. */
static bool can_expand(struct pass *p, Value atomic)
{
    Value root = root_of(operand(atomic, 0));
    if (is_resource_pointer(root))
        return type_of_handle(operand(root, 0)).class == CLASS_UAV &&
               scalar_bits(accessed_type(atomic)) && atomic_size(p, atomic) <= 8;
    return scalar_bits(accessed_type(atomic)) &&
           (is_own_variable(p, root) || atomic_size(p, atomic) <= 8);
}

void expand_atomics(struct pass *p)
{
    Values atomics = {0};
    struct map has_long_words = {0}; /* The variables with an atomic of 64 bits. */
    EACH_INSTRUCTION (atomic, p->module) {
        if (!is_read_modify_write(atomic) || !can_expand(p, atomic))
            continue;
        PUSH(p->arena, atomics, atomic);
        if (atomic_size(p, atomic) == 8 && is_variable(root_of(operand(atomic, 0))))
            map_add(p->arena, &has_long_words, root_of(operand(atomic, 0)));
    }
    /* A loop moves the rest of its block, which is short when going backwards. */
    for (size_t i = atomics.count; i--;) {
        Value atomic = atomics.at[i];
        Value root = root_of(operand(atomic, 0));
        uint32_t word_size = map_get(&has_long_words, root) ? 8 : MAX(atomic_size(p, atomic), 4);
        build_before(p, atomic);
        Value result = is_own_variable(p, root) ? without_other_threads(p, atomic)
                                                : expand_shared(p, atomic, word_size);
        if (result)
            replace_access(atomic, result);
    }
}
