#include "model/root_signature.h"

#include <math.h>

enum { MAX_ELEMENTS = 4096, LAST_VISIBILITY = 7 };
enum { DESCRIPTORS_VOLATILE = 1, DATA_FLAGS = 14, DATA_STATIC = 8, KEEPS_BOUNDS_CHECKS = 0x10000 };

#define FIRST_RESERVED_SPACE 0xFFFFFFF0U
#define KNOWN_FLAGS 0x80000F7FU

const char *range_name(enum resource_class class)
{
    static const char *const names[] = {"SRV", "UAV", "CBV", "Sampler"};
    return names[class];
}

Value root_signature_node(struct arena *arena, Module module)
{
    Values nodes = named_metadata(arena, module, ROOT_SIGNATURES);
    return nodes.count ? nodes.at[0] : NULL;
}

/* The operands after the name, of which there must be `count`. A float gives its bits. */
static bool read_words(Values fields, size_t count, uint32_t *out)
{
    for (size_t i = 1; i <= count; i++) {
        Value field = i < fields.count ? fields.at[i] : NULL;
        if (!field || !(is_constant_int(field) || LLVMIsAConstantFP(field)) ||
            scalar_bits(LLVMTypeOf(field)) != 32)
            return false;
        out[i - 1] = (uint32_t)constant_bits(field);
    }
    return true;
}

static enum resource_class class_named(const char *name)
{
    enum resource_class class = 0;
    while (class < CLASS_COUNT && !(name && same_text(range_name(class), name)))
        class++;
    return class;
}

static bool read_ranges(struct arena *arena, Values fields, struct root_element *out)
{
    for (size_t i = 2; i < fields.count; i++) {
        uint32_t w[5];
        Values range = metadata_operands(arena, fields.at[i]);
        enum resource_class class =
            class_named(metadata_text(arena, range.count ? range.at[0] : NULL));
        if (class == CLASS_COUNT || !read_words(range, COUNT(w), w))
            return false;
        PUSH(arena, out->ranges, (struct root_range){class, w[0], w[1], w[2], w[3], w[4]});
    }
    return read_words(fields, 1, &out->visibility);
}

static bool read_element(struct arena *arena, const char *name, Values fields,
                         struct root_element *out)
{
    static const enum root_kind kinds[] = {ROOT_SRV, ROOT_UAV, ROOT_CBV};
    uint32_t w[SAMPLER_STATE_WORDS + 3] = {0};
    enum resource_class class = class_named(after_prefix(name, "Root"));
    bool is_constants = same_text(name, "RootConstants");
    if (same_text(name, "DescriptorTable"))
        return read_ranges(arena, fields, out);
    if (same_text(name, "StaticSampler") && read_words(fields, COUNT(w), w)) {
        *out = (struct root_element){STATIC_SAMPLER, .visibility = w[SAMPLER_STATE_WORDS + 2]};
        memcpy(out->state, w, sizeof out->state);
        PUSH(arena, out->ranges,
             (struct root_range){CLASS_SAMPLER, 1, w[SAMPLER_STATE_WORDS],
                                 .space = w[SAMPLER_STATE_WORDS + 1]});
        return true;
    }
    if ((!is_constants && class >= CLASS_SAMPLER) || !read_words(fields, 4, w))
        return false;
    *out = (struct root_element){is_constants ? ROOT_CONSTANTS : kinds[class], w[0],
                                 .constants = w[3]};
    PUSH(arena, out->ranges,
         (struct root_range){is_constants ? CLASS_CBUFFER : class, 1, w[1], w[2],
                             .flags = is_constants ? 0 : w[3]});
    return true;
}

static uint64_t end_of(const struct root_range *r)
{
    return r->count == UINT32_MAX ? UINT32_MAX + 1ULL : (uint64_t)r->first + r->count;
}

static bool are_flags_valid(const struct root_element *e, const struct root_range *r)
{
    uint32_t data = r->flags & DATA_FLAGS;
    uint32_t allowed = (r->class == CLASS_SAMPLER ? 0 : DATA_FLAGS) |
                       (e->kind == ROOT_TABLE ? DESCRIPTORS_VOLATILE | KEEPS_BOUNDS_CHECKS : 0);
    return !(r->flags & ~allowed) && !(data & (data - 1)) &&
           !(r->flags & DESCRIPTORS_VOLATILE && r->flags & (DATA_STATIC | KEEPS_BOUNDS_CHECKS));
}

static const char *sampler_problem(const uint32_t *state)
{
    enum { BIAS = 4, ANISOTROPY, MIN_LOD = 8, MAX_LOD };
    float reals[SAMPLER_STATE_WORDS];
    memcpy(reals, state, sizeof reals);
    if (!(reals[BIAS] >= -16 && reals[BIAS] <= 15.99F) || state[ANISOTROPY] > 16)
        return "a static sampler's mipLODBias must be from -16 to 15.99, and its maxAnisotropy at "
               "most 16";
    return isnan(reals[MIN_LOD]) || isnan(reals[MAX_LOD])
               ? "a static sampler's levels must be numbers"
               : NULL;
}

static const char *element_problem(const struct root_element *e)
{
    uint64_t next = 0;
    if (e->visibility > LAST_VISIBILITY)
        return "a visibility is unknown";
    EACH (r, e->ranges) {
        uint64_t offset = r->offset == UINT32_MAX ? next : r->offset;
        if (!r->count || end_of(r) > UINT32_MAX + 1ULL || r->space >= FIRST_RESERVED_SPACE)
            return "a range must have registers, end before they do, and lie in a space that is "
                   "not reserved";
        if (!are_flags_valid(e, r))
            return "flags contradict each other, or do not suit their element";
        if ((r->class == CLASS_SAMPLER) != (e->ranges.at->class == CLASS_SAMPLER))
            return "a table cannot have both samplers and other resources";
        next = r->count == UINT32_MAX ? UINT32_MAX + 1ULL : offset + r->count;
        if (offset > UINT32_MAX || next > UINT32_MAX + 1ULL)
            return "a range lies past the end of its table, or is appended to an unbounded one";
    }
    return e->kind == STATIC_SAMPLER ? sampler_problem(e->state) : NULL;
}

static const char *overlap_problem(struct arena *arena, const struct root_element *a,
                                   const struct root_element *b)
{
    if (a->visibility && b->visibility && a->visibility != b->visibility)
        return NULL;
    EACH (x, a->ranges)
        EACH (y, b->ranges)
            if (x != y && x->class == y->class && x->space == y->space && x->first < end_of(y) &&
                y->first < end_of(x))
                return format(arena, "two ranges overlap at %c%u, space%u",
                              register_letter(x->class), MAX(x->first, y->first), x->space);
    return NULL;
}

const char *read_root_signature(struct arena *arena, Value node, struct root_signature *out)
{
    Values head = metadata_operands(arena, node);
    Values nodes = metadata_operands(arena, head.count == 3 ? head.at[1] : NULL);
    bool has_flags = false;
    size_t ranges = 0;
    *out = (struct root_signature){.version = (uint32_t)metadata_number(head, 2)};
    if (out->version != 1 && out->version != 2)
        return "it must be a function, a list of elements, and the version 1 or 2";
    EACH (each, nodes) {
        Values fields = metadata_operands(arena, *each);
        const char *name = metadata_text(arena, fields.count ? fields.at[0] : NULL);
        struct root_element e = {0};
        if (same_text(name, "RootFlags")) {
            if (has_flags || !read_words(fields, 1, &out->flags) || out->flags & ~KNOWN_FLAGS)
                return "it can have one RootFlags, of known flags";
            has_flags = true;
            continue;
        }
        const char *problem =
            read_element(arena, name, fields, &e) ? element_problem(&e) : "an element is malformed";
        if ((ranges += e.ranges.count + 1) > MAX_ELEMENTS)
            return format(arena, "it has more than %d elements and ranges", MAX_ELEMENTS);
        PUSH(arena, out->elements, e);
        for (size_t i = 0; !problem && i < out->elements.count; i++)
            problem = overlap_problem(arena, &e, &out->elements.at[i]);
        if (problem)
            return problem;
    }
    return NULL;
}

static const struct {
    uint32_t visibility, denial;
} stages[STAGE_COUNT + 1] = {[STAGE_VERTEX] = {1, 2},   [STAGE_HULL] = {2, 4},
                             [STAGE_DOMAIN] = {3, 8},   [STAGE_GEOMETRY] = {4, 0x10},
                             [STAGE_PIXEL] = {5, 0x20}, [STAGE_AMPLIFICATION] = {6, 0x100},
                             [STAGE_MESH] = {7, 0x200}};

const struct root_element *root_element_for(const struct root_signature *signature,
                                            enum stage stage, struct root_range wanted)
{
    EACH (e, signature->elements)
        EACH (r, e->ranges)
            if ((!e->visibility || e->visibility == stages[stage].visibility) &&
                r->class == wanted.class && r->space == wanted.space && r->first <= wanted.first &&
                end_of(r) >= end_of(&wanted))
                return e;
    return NULL;
}

bool denies_stage(const struct root_signature *signature, enum stage stage)
{
    return signature->flags & stages[stage].denial;
}
