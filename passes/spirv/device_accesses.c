/* The part of `spirv-legalize-buffers` for device addresses. An access that SPIR-V has is kept.
 * Any other is done on the aligned words that it touches. */
#include "spirv/device_accesses.h"

#include "common/memory/atomic_operations.h"
#include "common/memory/cells.h"
#include "spirv/legal/addresses.h"

enum { WORD = 4, MOST_WORDS = 4 };

static Value number_at(struct pass *p, const struct address *address)
{
    Value distance = resize_signed(p, distance_in(p, address, 1), p->i64);
    return add(p, operand(address->root, 0), distance);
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

void legalize_device_accesses(struct pass *p)
{
    Values roots = calls_to(p->arena, p->module, DEVICE_POINTER);
    EACH (root, roots) {
        Values users = is_device_pointer(*root) ? final_users(p->arena, *root) : (Values){0};
        EACH (user, users)
            if (accessed_pointer(*user) && root_of(accessed_pointer(*user)) == *root)
                REWRITE(p, *user, redo_access(p, *user));
    }
}
