/* Constant, raw and structured buffers, and the operations that they share with typed resources.
 * Past the end of a buffer, a read gives 0 and a write is dropped. */
#include "operations.h"
#include "texels.h"

#include <inttypes.h>

enum { ROW_BYTES = 16, WORD_BYTES = 4 };

static uint64_t read_or_zero(const View *view, uint64_t offset, unsigned size)
{
    const uint8_t *bytes = bytes_at(view, offset, size);
    return bytes ? read_little_endian(bytes, size) : 0;
}

static void load_row(const Step *step)
{
    const View *view = use_handle(step).view;
    Scalar type = step->at->type;
    Datum row = argument(step, 1);
    for (unsigned i = 0; i < step->at->field_count; i++) {
        unsigned size = ROW_BYTES / step->at->field_count;
        uint64_t bits = read_or_zero(view, row.bits * ROW_BYTES + i * size, size);
        /* A value of minimum precision has 32 bits in memory. */
        if (type.is_float && type.width != 8 * size)
            bits = float_bits(float_value(bits, 8 * size), type.width);
        give_field(step, i, known_unless(row.undefined, bits));
    }
}

typedef struct {
    uint64_t element; /* Where it starts; 0 in a raw buffer. */
    uint64_t offset;
    uint64_t stride; /* Endless in a raw buffer. */
} Address;

static Address address_from(const Step *step, const Range *range, unsigned first)
{
    if (range->kind == KIND_RAW_BUFFER)
        return (Address){0, argument(step, first).bits, UINT64_MAX};
    if (range->kind != KIND_STRUCTURED_BUFFER)
        stop(step, "the resource is no raw or structured buffer");
    return (Address){argument(step, first).bits * range->stride,
                     defined_argument(step, first + 1, "the offset"), range->stride};
}

/* `promised` is the alignment that the operation claims, or 0. */
static void check_address(const Step *step, Address address, unsigned size, unsigned lanes,
                          uint64_t promised)
{
    uint64_t alignment = size < WORD_BYTES ? size : WORD_BYTES;
    alignment = promised > alignment ? promised : alignment;
    if (address.offset + size * lanes > address.stride)
        stop(step, "%u bytes at offset %" PRIu64 " end past the stride of %" PRIu64, size * lanes,
             address.offset, address.stride);
    if (address.offset % alignment)
        stop(step, "the offset %" PRIu64 " is not a multiple of %" PRIu64, address.offset,
             alignment);
}

static unsigned lanes_up_to(unsigned mask)
{
    return mask ? 32 - __builtin_clz(mask) : 0;
}

static unsigned bytes_of(const Step *step, Scalar type)
{
    if (type.width < 16)
        stop(step, "a buffer holds no values of %u bits", type.width);
    return type.width / 8;
}

/* The older operations have no alignment, and their load has no mask. */
enum generation { OLD, RAW };

static void load(const Step *step)
{
    enum { MASK = 3, ALIGNMENT };
    Resource resource = use_handle(step);
    if (resource.range->kind == KIND_TYPED_BUFFER) {
        load_from_typed_buffer(step, resource);
        return;
    }
    Datum lanes[LANES] = {unknown(), unknown(), unknown(), unknown()};
    if (argument(step, 1).undefined) {
        give_lanes(step, lanes);
        return;
    }
    bool is_raw = variant_of(step) == RAW;
    unsigned size = bytes_of(step, step->at->type);
    unsigned mask = is_raw ? choice_argument(step, MASK, 1 << LANES) : ones(LANES);
    Address address = address_from(step, resource.range, 1);
    check_address(step, address, size, is_raw ? lanes_up_to(mask) : 1,
                  is_raw ? argument(step, ALIGNMENT).bits : 0);
    for (unsigned i = 0; i < LANES; i++, address.offset += size)
        if (mask >> i & 1 && address.offset + size <= address.stride)
            lanes[i] = known(read_or_zero(resource.view, address.element + address.offset, size));
    give_lanes(step, lanes);
}

static void store(const Step *step)
{
    enum { VALUES = 3, MASK = 7, ALIGNMENT };
    Resource resource = use_handle_to_write(step);
    if (resource.range->kind == KIND_TYPED_BUFFER) {
        store_texel(step, resource, VALUES);
        return;
    }
    unsigned size = bytes_of(step, operand(step, VALUES)->type);
    unsigned mask = choice_argument(step, MASK, 1 << LANES);
    defined_argument(step, 1, "the address");
    Address address = address_from(step, resource.range, 1);
    check_address(step, address, size, lanes_up_to(mask),
                  variant_of(step) == RAW ? argument(step, ALIGNMENT).bits : 0);
    for (unsigned i = 0; i < LANES; i++) {
        uint8_t *bytes = bytes_at(resource.view, address.element + address.offset + i * size, size);
        if (mask >> i & 1 && bytes)
            write_little_endian(bytes, size, defined_argument(step, VALUES + i, "what is stored"));
    }
}

/* Null if it is out of range. */
static uint8_t *atomic_target(const Step *step, unsigned first_coordinate)
{
    Resource resource = use_handle_to_write(step);
    unsigned size = bytes_of(step, step->at->type);
    if (resource.range->kind <= KIND_TYPED_BUFFER) {
        if (texel_bytes(resource.view->format) != size)
            stop(step, "an atomic of %u bytes is applied to a texel of another size", size);
        return texel_to_write(step, resource, first_coordinate);
    }
    defined_argument(step, first_coordinate, "the address");
    Address address = address_from(step, resource.range, first_coordinate);
    check_address(step, address, size, 1, size);
    return bytes_at(resource.view, address.element + address.offset, size);
}

enum atomic { MODIFY, COMPARE_AND_EXCHANGE };

static void update_atomically(const Step *step)
{
    enum { EXPECTED = 4, VALUE };
    bool compares = variant_of(step) == COMPARE_AND_EXCHANGE;
    uint8_t *bytes = atomic_target(step, compares ? 1 : 2);
    give(step, unknown());
    if (!bytes)
        return;
    unsigned size = bytes_of(step, step->at->type);
    Datum old = known(read_little_endian(bytes, size)), value = argument(step, VALUE);
    Datum new = compares
                    ? exchange_if_equal(old, argument(step, EXPECTED), value)
                    : fold(choice_argument(step, 1, FOLD_EXCHANGE + 1), step->at->type, old, value);
    if (new.undefined)
        stop(step, "what is stored is an undefined value");
    write_little_endian(bytes, size, new.bits);
    give(step, old);
}

/* An increment gives the count before it, and a decrement the count after it. */
static void update_counter(const Step *step)
{
    enum { COUNTER_BIT = 15 };
    Resource resource = use_handle_to_write(step);
    uint8_t *counter = resource.view->counter.data.bytes;
    if (resource.range->is_in_heap && !(resource.range->properties[0] >> COUNTER_BIT & 1))
        stop(step, "the annotation says that the buffer has no counter");
    if (!counter)
        stop(step, "the buffer is bound without a counter");
    uint64_t old = read_little_endian(counter, WORD_BYTES), new = old + signed_argument(step, 1);
    write_little_endian(counter, WORD_BYTES, new);
    give(step, known(signed_argument(step, 1) > 0 ? old : new));
}

static void is_fully_mapped(const Step *step)
{
    give_bits(step, argument(step, 0).bits != 0);
}

static void get_dimensions(const Step *step)
{
    Resource resource = use_handle(step);
    for (unsigned i = 0; i < LANES; i++)
        give_field(step, i, unknown());
    if (is_texture(resource.range)) {
        give_texture_size(step, resource);
        return;
    }
    unsigned unit = resource.range->kind == KIND_TYPED_BUFFER ? texel_bytes(resource.view->format)
                                                              : resource.range->stride;
    give(step, known(resource.view->contents.data.size / (unit ? unit : 1)));
}

const Operation buffer_operations[] = {
    ROW(59, load_row),
    VARIANT(68, load, OLD),
    VARIANT(69, store, OLD),
    ROW(70, update_counter),
    ROW(71, is_fully_mapped),
    ROW(72, get_dimensions),
    VARIANT(78, update_atomically, MODIFY),
    VARIANT(79, update_atomically, COMPARE_AND_EXCHANGE),
    VARIANT(139, load, RAW),
    VARIANT(140, store, RAW),
    {0},
};
