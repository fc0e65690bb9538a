/* What Direct3D asks of the values in a root signature, and which stages see what. */
#include "model/root_signature.h"

#include <math.h>

enum { LAST_VISIBILITY = 7, SAMPLER_FLAGS = 3 };
enum { DESCRIPTORS_VOLATILE = 1, DATA_VOLATILE = 2, DATA_STATIC = 8, DATA_FLAGS = 14 };
enum { KEEPS_BOUNDS_CHECKS = 0x10000 };

#define FIRST_RESERVED_SPACE 0xFFFFFFF0U
#define REGISTER_COUNT (UINT32_MAX + 1ULL)

static void demand(struct faults *faults, bool holds, const char *field, uint32_t value,
                   const char *rule)
{
    if (!holds)
        fault(faults, NULL, "Invalid value for %s: %u; %s", field, value, rule);
}

static uint64_t end_of(const struct root_range *r)
{
    return r->count == UINT32_MAX ? REGISTER_COUNT : (uint64_t)r->first + r->count;
}

/* Version 1.0 stores no flags, and takes everything to be volatile. */
static bool are_flags_valid(uint32_t version, const struct root_element *e,
                            const struct root_range *r)
{
    uint32_t data = r->flags & DATA_FLAGS;
    uint32_t allowed = (r->class == CLASS_SAMPLER ? 0 : DATA_FLAGS) |
                       (e->kind == ROOT_TABLE ? DESCRIPTORS_VOLATILE | KEEPS_BOUNDS_CHECKS : 0);
    if (version == ROOT_VERSION_1_0)
        return !r->flags || r->flags == (allowed & (DESCRIPTORS_VOLATILE | DATA_VOLATILE));
    return !(r->flags & ~allowed) && !(data & (data - 1)) &&
           !(r->flags & DESCRIPTORS_VOLATILE && r->flags & (DATA_STATIC | KEEPS_BOUNDS_CHECKS));
}

/* One bit each for linear mips, magnification and minification, or all and anisotropy; then two
 * for the reduction. */
static bool is_filter(uint32_t filter)
{
    enum { LINEAR = 0x15, ANISOTROPIC = 0x55, REDUCTION = 0x180 };
    return !(filter & ~(LINEAR | REDUCTION)) || (filter & ~REDUCTION) == ANISOTROPIC;
}

static void check_sampler(struct faults *faults, uint32_t version, const struct root_element *e)
{
    enum { FILTER, BIAS = 4, MIN_LOD = 8, MAX_LOD };
    static const struct {
        const char *name;
        uint32_t position, least, most;
    } numbers[] = {{"AddressU", 1, 1, 5},       {"AddressV", 2, 1, 5},
                   {"AddressW", 3, 1, 5},       {"MaxAnisotropy", 5, 0, 16},
                   {"ComparisonFunc", 6, 1, 8}, {"BorderColor", 7, 0, 4}};
    float reals[SAMPLER_STATE_WORDS];
    memcpy(reals, e->state, sizeof reals);
    demand(faults, is_filter(e->state[FILTER]), "Filter", e->state[FILTER],
           "Direct3D has no such filter");
    EACH_ROW (n, numbers)
        demand(faults, e->state[n->position] >= n->least && e->state[n->position] <= n->most,
               n->name, e->state[n->position],
               format(faults->arena, "it must be from %u to %u", n->least, n->most));
    if (!(reals[BIAS] >= -16 && reals[BIAS] <= 15.99F))
        fault(faults, NULL, "Invalid value for MipLODBias: %e; it must be from -16 to 15.99",
              reals[BIAS]);
    for (unsigned i = MIN_LOD; i <= MAX_LOD; i++)
        if (isnan(reals[i]))
            fault(faults, NULL, "Invalid value for %s: nan; it must be a number",
                  i == MIN_LOD ? "MinLOD" : "MaxLOD");
    uint32_t flags = e->ranges.at->flags;
    demand(faults, flags <= (version >= ROOT_VERSION_1_2 ? SAMPLER_FLAGS : 0),
           "Static Sampler Flag", flags, "there are the flags 1 and 2, from version 1.2 on");
}

static void check_range(struct faults *faults, uint32_t version, const struct root_element *e,
                        const struct root_range *r)
{
    bool is_table = e->kind == ROOT_TABLE;
    demand(faults, is_table || r->first != UINT32_MAX, "ShaderRegister", r->first,
           "that register is reserved");
    demand(faults, r->space < FIRST_RESERVED_SPACE, "RegisterSpace", r->space,
           "the last 16 spaces are reserved");
    demand(faults, r->count, "NumDescriptors", r->count, "a range must have registers");
    demand(faults, e->kind == STATIC_SAMPLER || are_flags_valid(version, e, r),
           is_table ? "DescriptorFlag" : "RootDescriptorFlag", r->flags,
           "the flags contradict each other, or do not suit their element or version");
}

static void check_table(struct faults *faults, const struct root_element *e)
{
    uint64_t next = 0;
    bool follows_unbounded = false;
    EACH (r, e->ranges) {
        const char *range = format(faults->arena, "%s(register=%u, space=%u)", range_name(r->class),
                                   r->first, r->space);
        bool is_appended = r->offset == UINT32_MAX;
        uint64_t offset = is_appended ? next : r->offset;
        next = r->count == UINT32_MAX ? REGISTER_COUNT : offset + r->count;
        if ((r->class == CLASS_SAMPLER) != (e->ranges.at->class == CLASS_SAMPLER))
            fault(faults, NULL,
                  "Samplers cannot be mixed with other resource types in a descriptor table, "
                  "%s(location=%td)",
                  range_name(r->class == CLASS_SAMPLER ? e->ranges.at->class : r->class),
                  r->class == CLASS_SAMPLER ? 0 : r - e->ranges.at);
        else if (end_of(r) > REGISTER_COUNT)
            fault(faults, NULL, "Overflow for shader register range: %s", range);
        else if (is_appended && follows_unbounded)
            fault(faults, NULL, "Range %s cannot be appended after an unbounded range", range);
        else if (offset > UINT32_MAX || next > REGISTER_COUNT)
            fault(faults, NULL, "Offset overflow for descriptor range: %s.", range);
        follows_unbounded = r->count == UINT32_MAX;
    }
}

void check_root_element(struct faults *faults, uint32_t version, const struct root_element *e)
{
    if (e->kind == STATIC_SAMPLER)
        check_sampler(faults, version, e);
    EACH (r, e->ranges)
        check_range(faults, version, e, r);
    demand(faults, e->visibility <= LAST_VISIBILITY, "ShaderVisibility", e->visibility,
           "it must be from 0 to 7");
    if (e->kind == ROOT_TABLE)
        check_table(faults, e);
}

static const char *registers_text(struct arena *arena, const struct root_range *r)
{
    return format(arena, "%s (space=%u, registers=[%u, %u])", range_name(r->class), r->space,
                  r->first, (uint32_t)(end_of(r) - 1));
}

static void check_pair(struct faults *faults, const struct root_element *a,
                       const struct root_element *b)
{
    if (a->visibility && b->visibility && a->visibility != b->visibility)
        return;
    EACH (x, a->ranges)
        EACH (y, b->ranges)
            if (!faults->left_out && (a != b || x > y) && x->class == y->class &&
                x->space == y->space && x->first < end_of(y) && y->first < end_of(x))
                fault(faults, NULL, "resource %s overlaps with resource %s",
                      registers_text(faults->arena, x->first >= y->first ? x : y),
                      registers_text(faults->arena, x->first >= y->first ? y : x));
}

void check_root_overlaps(struct faults *faults, const struct root_signature *signature)
{
    EACH (later, signature->elements)
        for (const struct root_element *e = signature->elements.at; e <= later; e++)
            check_pair(faults, later, e);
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
