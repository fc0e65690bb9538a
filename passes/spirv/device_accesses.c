/* The part of `spirv-legalize-buffers` for device addresses. An access that SPIR-V has is kept.
 * Any other is done on the aligned words that it touches. */
#include "spirv/device_accesses.h"

#include "common/base/widths.h"
#include "common/memory/atomic_operations.h"
#include "common/memory/cells.h"
#include "spirv/legal/addresses.h"

enum { WORD = 4, MOST_WORDS = 4, MAX_OFFSET = 1 << 16 };

static Value number_at(struct pass *p, const struct address *address)
{
    Value distance = resize_signed(p, distance_in(p, address, 1), p->i64);
    return add(p, device_address(p, address->root), distance);
}

static Value word_pointer(struct pass *p, struct address address, unsigned word)
{
    address = advanced(address, (int64_t)word * WORD);
    return device_pointer(p, number_at(p, &address), WORD);
}

static void read_words(struct pass *p, const struct cells *cells, struct address address,
                       unsigned count, Value *out)
{
    for (unsigned i = 0; i < count; i += MOST_WORDS) {
        unsigned lanes = MIN(count - i, MOST_WORDS);
        Value words = load(p, sequence_of(cells->type, lanes), word_pointer(p, address, i));
        LLVMSetAlignment(words, WORD);
        for (unsigned k = 0; k < lanes; k++)
            out[i + k] = lane(p, words, k);
    }
}

static void write_words(struct pass *p, const struct cells *cells, struct address address,
                        unsigned count, const Value *values)
{
    for (unsigned i = 0; i < count; i += MOST_WORDS) {
        Value words =
            from_lanes(p, sequence_of(cells->type, MIN(count - i, MOST_WORDS)), values + i);
        LLVMSetAlignment(store(p, words, word_pointer(p, address, i)), WORD);
    }
}

/* Another thread may be writing another byte of the word. */
static void merge_into_word(struct pass *p, const struct cells *cells, struct address address,
                            Value kept, Value bits)
{
    (void)cells;
    merge_atomically(p, word_pointer(p, address, 0), kept, bits);
}

static struct address from_word_below(struct pass *p, Value number, uint32_t alignment)
{
    if (alignment >= WORD)
        return (struct address){device_pointer(p, number, WORD), .offset = 0};
    Value root = device_pointer(p, with_constant(p, LLVMAnd, number, -WORD), WORD);
    Value byte = with_constant(p, LLVMAnd, resize(p, number, p->i32), WORD - alignment);
    return with_term(p, (struct address){root, .offset = 0}, byte, 1);
}

static Value redo_access(struct pass *p, Value access)
{
    struct address address = address_of(p, accessed_pointer(access));
    bool is_plain = LLVMIsALoadInst(access) || LLVMIsAStoreInst(access);
    uint32_t by_root =
        power_of_two_in(constant_u32(operand(address.root, 1)) | address_factor(p, &address));
    uint32_t alignment = MAX(LLVMGetAlignment(access), by_root);
    LLVMSetAlignment(access, alignment);
    if (!scalar_bits(accessed_type(access)))
        return fail(p, access,
                    "memory at a device address holds only numbers and device addresses");
    if (!is_plain && (!is_whole_device_access(access) || scalar_bits(accessed_type(access)) < 32))
        return fail(p, access, "a device address takes only aligned atomics on 32 and 64 bits");
    Value number = number_at(p, &address);
    if (!is_plain)
        return retarget_atomic(p, access, device_pointer(p, number, alignment));
    if (!is_whole_device_access(access))
        return access_cells(
            p, &(struct cells){p->i32, read_words, write_words, .merge = merge_into_word},
            from_word_below(p, number, alignment), access);
    LLVMSetOperand(access, !!LLVMIsAStoreInst(access), device_pointer(p, number, alignment));
    return NULL;
}

/* What is added to the address, if a member of a struct could lie there; else 0. */
static uint32_t member_offset_in(struct pass *p, Value pointer, Value address)
{
    if (opcode_of(address) != LLVMAdd || !is_constant_int(operand(address, 1)))
        return 0;
    uint64_t offset = constant_bits(operand(address, 1));
    Values users = users_of(p->arena, pointer);
    EACH (user, users) {
        Type type = accessed_pointer(*user) ? accessed_type(*user) : p->void_type;
        uint64_t size = scalar_bits(type) / 8 * (lane_count(type) + (lane_count(type) == 3));
        if (!size || offset % size)
            return 0;
    }
    return offset < MAX_OFFSET ? (uint32_t)offset : 0;
}

static Value pointer_of_words(struct pass *p, Value pointer, Value address)
{
    uint32_t offset = member_offset_in(p, pointer, address);
    Value words = bitcast(p, offset ? operand(address, 0) : address, LLVMVectorType(p->i32, 2));
    return device_pointer_of_words(p, words, constant_u32(operand(pointer, 1)), offset);
}

/* Addresses alone must not make a shader need 64-bit integers. Whether anything else does shows
 * only once they are out of the way. */
static void prefer_words(struct pass *p)
{
    Values pointers = {0};
    Values addresses = {0};
    run_stock(p, "function(dce)");
    Values calls = calls_to(p->arena, p->module, DEVICE_POINTER);
    EACH (call, calls) {
        if (!is_device_pointer(*call))
            continue;
        build_before(p, *call);
        Value address = device_address(p, *call);
        PUSH(p->arena, addresses, address);
        PUSH(p->arena, pointers, pointer_of_words(p, *call, address));
        replace_instruction(*call, pointers.at[pointers.count - 1]);
    }
    size_t undone = kept_widths(p, false).has_64 ? pointers.count : 0;
    for (size_t i = 0; i < undone; i++)
        REWRITE(p, pointers.at[i],
                device_pointer(p, addresses.at[i], constant_u32(operand(pointers.at[i], 1))));
}

void legalize_device_accesses(struct pass *p)
{
    Values roots = calls_to(p->arena, p->module, DEVICE_POINTER);
    EACH (root, roots) {
        Values users = is_device_pointer(*root) ? final_users(p->arena, *root) : (Values){0};
        EACH (user, users)
            if (accessed_pointer(*user) && root_of(accessed_pointer(*user)) == *root)
                REWRITE(p, *user, redo_access(p, *user));
    }
    if (roots.count)
        prefer_words(p);
}
