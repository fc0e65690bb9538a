/* Vulkan's rules for the offsets and strides in a block. */
#include "model/contents.h"

#include "model/layout.h"

enum { MAX_MEMBERS = 16383 };

struct checker {
    struct arena *arena;
    enum block_rules rules;
    bool is_uniform;
};

/* Where within a row of 16 bytes something can start, as a mask. */
typedef uint32_t Starts;

static Starts moved(Starts starts, uint64_t bytes)
{
    starts <<= bytes % ROW_SIZE;
    return (starts | starts >> ROW_SIZE) & 0xFFFF;
}

static bool crosses_a_row(const struct contents *vector, Starts starts)
{
    uint64_t size = MIN(extent_of(vector), ROW_SIZE);
    return starts >> (ROW_SIZE - size + 1);
}

/* As `extent_of`, but the last vector of a row-major matrix takes a whole stride. */
static uint64_t room_of(const struct contents *c)
{
    if (c->kind == HOLDS_MATRIX && c->is_row_major)
        return (uint64_t)c->count * c->stride;
    if (c->element)
        return c->count ? (c->count - 1ULL) * c->stride + room_of(c->element) : 0;
    uint64_t end = c->kind == HOLDS_NUMBERS ? extent_of(c) : 0;
    EACH (member, c->members)
        end = MAX(end, member->offset + room_of(member->contents));
    return end;
}

/* These give the alignment, or 0 if a rule is broken. */
static uint32_t check(const struct checker *, const struct contents *, Starts);

static uint32_t of_aggregate(const struct checker *k, uint32_t alignment)
{
    return k->is_uniform && k->rules != SCALAR_BLOCKS ? ROUND_UP(alignment, ROW_SIZE) : alignment;
}

static uint32_t check_sequence(const struct checker *k, const struct contents *c, Starts starts)
{
    for (uint32_t i = 1; i < (c->count ? MIN(c->count, ROW_SIZE) : ROW_SIZE); i++)
        starts |= moved(starts, c->stride);
    uint32_t alignment = of_aggregate(k, check(k, c->element, starts));
    return alignment && c->stride % alignment == 0 && c->stride >= room_of(c->element) ? alignment
                                                                                       : 0;
}

static bool is_aligned(const struct checker *k, const struct member *member, uint32_t alignment,
                       Starts starts)
{
    const struct contents *c = member->contents;
    if (k->rules != RELAXED_BLOCKS || c->kind != HOLDS_NUMBERS)
        return member->offset % alignment == 0;
    return member->offset % (scalar_bits(c->type) / 8) == 0 && !crosses_a_row(c, starts);
}

static int compare_offsets(const void *left, const void *right)
{
    const struct member *a = left;
    const struct member *b = right;
    int order = ORDER(a->offset, b->offset);
    return order ? order : ORDER(extent_of(a->contents), extent_of(b->contents));
}

static uint32_t check_struct(const struct checker *k, const struct contents *c, Starts starts)
{
    VEC(struct member) members = {0};
    EACH (member, c->members)
        PUSH(k->arena, members, *member);
    SORT(members, compare_offsets);
    uint32_t widest = 1;
    uint64_t end = 0;
    EACH (member, members) {
        Starts own = moved(starts, member->offset);
        uint32_t alignment = check(k, member->contents, own);
        if (!alignment || member->offset < end || !is_aligned(k, member, alignment, own))
            return 0;
        end = member->offset + room_of(member->contents);
        if (member->contents->kind != HOLDS_NUMBERS && k->rules != SCALAR_BLOCKS)
            end = ROUND_UP(end, alignment);
        widest = MAX(widest, alignment);
    }
    return members.count <= MAX_MEMBERS && end <= INT32_MAX ? of_aggregate(k, widest) : 0;
}

static uint32_t check(const struct checker *k, const struct contents *c, Starts starts)
{
    if (c->element)
        return check_sequence(k, c, starts);
    if (c->kind == HOLDS_STRUCT)
        return check_struct(k, c, starts);
    unsigned lanes = k->rules == SCALAR_BLOCKS ? 1 : lane_count(c->type);
    return scalar_bits(c->type) / 8 * (lanes == 3 ? 4 : lanes);
}

bool obeys_block_rules(struct arena *arena, const struct contents *c, enum block_rules rules,
                       bool is_uniform)
{
    return check(&(struct checker){arena, rules, is_uniform}, c, 1);
}
