/* DXIL's operations on bits and on packed bytes. */
#include "operations.h"

static uint64_t reversed(uint64_t bits, unsigned width)
{
    uint64_t result = 0;
    for (unsigned i = 0; i < width; i++, bits >>= 1)
        result = result << 1 | (bits & 1);
    return result;
}

static void reverse_bits(const Step *step)
{
    Datum value = argument(step, 0);
    unsigned width = step->at->type.width;
    give(step, (Datum){reversed(value.bits, width), reversed(value.undefined, width)});
}

static void count_bits(const Step *step)
{
    give_bits(step, __builtin_popcountll(argument(step, 0).bits));
}

enum search { FROM_BOTTOM, FROM_TOP, PAST_SIGN };

static void find_first_bit(const Step *step)
{
    unsigned width = operand(step, 0)->type.width;
    uint64_t bits = argument(step, 0).bits;
    if (variant_of(step) == PAST_SIGN && signed_argument(step, 0) < 0)
        bits = ~bits;
    if (variant_of(step) != FROM_BOTTOM)
        bits = reversed(bits, width);
    give_bits(step, __builtin_ffsll((int64_t)bits) - 1);
}

static void add_with_carry(const Step *step)
{
    Datum a = argument(step, 0);
    Datum result = fold(variant_of(step), step->at->type, a, argument(step, 1));
    bool carries = variant_of(step) == FOLD_ADD ? result.bits < a.bits : result.bits > a.bits;
    give(step, result);
    give_field(step, 1, (Datum){carries, result.undefined != 0});
}

static int64_t byte_of(uint64_t word, unsigned index, enum signedness signedness)
{
    uint64_t byte = word >> 8 * index & UINT8_MAX;
    return signedness == AS_SIGNED ? sign_extend(byte, 8) : (int64_t)byte;
}

static void sum_masked_differences(const Step *step)
{
    uint64_t sum = argument(step, 2).bits;
    for (unsigned i = 0; i < 4; i++) {
        int64_t reference = byte_of(argument(step, 0).bits, i, AS_UNSIGNED);
        int64_t difference = reference - byte_of(argument(step, 1).bits, i, AS_UNSIGNED);
        if (reference)
            sum += difference < 0 ? -difference : difference;
    }
    give_bits(step, sum);
}

static void extract_bits(const Step *step)
{
    unsigned width = step->at->type.width;
    unsigned size = argument(step, 0).bits % width, offset = argument(step, 1).bits % width;
    size = size < width - offset ? size : width - offset;
    uint64_t field = argument(step, 2).bits >> offset & ones(size);
    give_bits(step, variant_of(step) == AS_SIGNED ? (uint64_t)sign_extend(field, size) : field);
}

static void insert_bits(const Step *step)
{
    unsigned width = step->at->type.width, offset = argument(step, 1).bits % width;
    uint64_t mask = ones(argument(step, 0).bits % width) << offset;
    give_bits(step, (argument(step, 2).bits << offset & mask) | (argument(step, 3).bits & ~mask));
}

static void make_double(const Step *step)
{
    Datum low = argument(step, 0), high = argument(step, 1);
    give(step, (Datum){high.bits << 32 | low.bits, high.undefined << 32 | low.undefined});
}

static void split_double(const Step *step)
{
    Datum value = argument(step, 0);
    give(step, value);
    give_field(step, 1, (Datum){value.bits >> 32, value.undefined >> 32});
}

static void add_dot_of_bytes(const Step *step)
{
    uint64_t sum = argument(step, 0).bits;
    for (unsigned i = 0; i < 4; i++)
        sum += byte_of(argument(step, 1).bits, i, variant_of(step)) *
               byte_of(argument(step, 2).bits, i, variant_of(step));
    give_bits(step, sum);
}

static void unpack_bytes(const Step *step)
{
    enum signedness signedness = choice_argument(step, 0, 2);
    Datum word = argument(step, 1);
    for (unsigned i = 0; i < 4; i++)
        give_field(
            step, i,
            (Datum){byte_of(word.bits, i, signedness), byte_of(word.undefined, i, signedness)});
}

static void pack_bytes(const Step *step)
{
    static const int64_t limits[][2] = {
        {INT64_MIN, INT64_MAX}, {0, UINT8_MAX}, {INT8_MIN, INT8_MAX}};
    const int64_t *limit = limits[choice_argument(step, 0, COUNT(limits))];
    Datum word = {0};
    for (unsigned i = 0; i < 4; i++) {
        int64_t value = signed_argument(step, 1 + i);
        value = value < limit[0] ? limit[0] : value;
        value = value > limit[1] ? limit[1] : value;
        word.bits |= (uint64_t)(value & UINT8_MAX) << 8 * i;
        word.undefined |= (uint64_t)(argument(step, 1 + i).undefined ? UINT8_MAX : 0) << 8 * i;
    }
    give(step, word);
}

const Operation bit_operations[] = {
    ROW(30, reverse_bits),
    ROW(31, count_bits),
    VARIANT(32, find_first_bit, FROM_BOTTOM),
    VARIANT(33, find_first_bit, FROM_TOP),
    VARIANT(34, find_first_bit, PAST_SIGN),
    VARIANT(44, add_with_carry, FOLD_ADD),
    VARIANT(45, add_with_carry, FOLD_SUBTRACT),
    ROW(50, sum_masked_differences),
    VARIANT(51, extract_bits, AS_SIGNED),
    VARIANT(52, extract_bits, AS_UNSIGNED),
    ROW(53, insert_bits),
    ROW(101, make_double),
    ROW(102, split_double),
    VARIANT(163, add_dot_of_bytes, AS_SIGNED),
    VARIANT(164, add_dot_of_bytes, AS_UNSIGNED),
    ROW(219, unpack_bytes),
    ROW(220, pack_bytes),
    {0},
};
