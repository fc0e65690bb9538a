/* Ranges of registers: which overlap, and which are free for implicit bindings. */
#include "model/resources.h"

#include <string.h>

/* A bank is one space of one class. */
struct range {
    uint64_t bank, first, end;
};

typedef VEC(struct range) Ranges; /* Sorted; neighbours neither overlap nor touch. */

#define REGISTER_COUNT (1ULL << 32)

uint32_t upper_bound(const struct binding *binding)
{
    return binding->size == UNBOUNDED ? UINT32_MAX : binding->lower_bound + binding->size - 1;
}

static struct range range_of(const struct binding *binding, enum register_rule rule)
{
    if (rule == VULKAN_BINDINGS)
        return (struct range){binding->space, binding->lower_bound, binding->lower_bound + 1ULL};
    return (struct range){(uint64_t)binding->type.class << 32 | binding->space,
                          binding->lower_bound, upper_bound(binding) + 1ULL};
}

/* The first range that does not end before `wanted` starts. */
static size_t search(const Ranges *taken, struct range wanted)
{
    size_t low = 0;
    for (size_t high = taken->count; low < high;) {
        size_t middle = (low + high) / 2;
        const struct range *range = &taken->at[middle];
        if (range->bank < wanted.bank || (range->bank == wanted.bank && range->end < wanted.first))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void take(struct arena *arena, Ranges *taken, struct range range)
{
    size_t first = search(taken, range);
    size_t end = first;
    for (; end < taken->count && taken->at[end].bank == range.bank &&
           taken->at[end].first <= range.end;
         end++) {
        range.first = MIN(range.first, taken->at[end].first);
        range.end = MAX(range.end, taken->at[end].end);
    }
    size_t after = taken->count - end;
    PUSH(arena, *taken, range);
    memmove(taken->at + first + 1, taken->at + end, after * sizeof range);
    taken->at[first] = range;
    taken->count = first + 1 + after;
}

static bool find_room(const Ranges *taken, struct binding *binding, enum register_rule rule)
{
    struct range wanted = range_of(binding, rule);
    bool needs_the_end = wanted.end == REGISTER_COUNT;
    uint64_t first = 0;
    for (size_t i = search(taken, wanted); i < taken->count && taken->at[i].bank == wanted.bank;
         i++) {
        if (first + wanted.end <= taken->at[i].first)
            break;
        first = taken->at[i].end;
    }
    binding->lower_bound = (uint32_t)first;
    return first + (needs_the_end ? 1 : wanted.end) <= REGISTER_COUNT;
}

static int compare_declarations(const void *left, const void *right)
{
    const struct resource *a = *(struct resource *const *)left;
    const struct resource *b = *(struct resource *const *)right;
    int order = ORDER(a->binding.order, b->binding.order);
    return order ? order : ORDER(a->id, b->id);
}

/* For DirectX, DXC declares $Globals before all else; clang does so after. */
static int compare_for_directx(const void *left, const void *right)
{
    const struct resource *a = *(struct resource *const *)left;
    const struct resource *b = *(struct resource *const *)right;
    int order = same_text(b->binding.name, "$Globals") - same_text(a->binding.name, "$Globals");
    return order ? order : compare_declarations(left, right);
}

static void assign_among(struct faults *faults, const struct resources *resources, Ranges *taken,
                         enum register_rule rule, bool used)
{
    VEC(struct resource *) implicit = {0};
    EACH (each, resources->all) {
        if (used != ((*each)->usage || rule == VULKAN_BINDINGS))
            continue;
        if ((*each)->binding.is_implicit)
            PUSH(faults->arena, implicit, *each);
        else if (!(*each)->binding.is_unbound)
            take(faults->arena, taken, range_of(&(*each)->binding, rule));
    }
    SORT(implicit, rule == VULKAN_BINDINGS ? compare_declarations : compare_for_directx);
    EACH (each, implicit) {
        struct binding *binding = &(*each)->binding;
        if (binding->heap && each > implicit.at && each[-1]->binding.heap == binding->heap)
            binding->lower_bound = each[-1]->binding.lower_bound;
        else if (find_room(taken, binding, rule))
            take(faults->arena, taken, range_of(binding, rule));
        else
            fault(faults, (*each)->calls.at[0],
                  "space %u has no room for resource %s; give it a register in another space, or "
                  "the resource cannot be allocated",
                  binding->space, binding_label(faults->arena, binding));
    }
}

/* For DirectX, DXC drops unused resources first, so they must not displace the used ones. */
bool assign_implicit_bindings(struct faults *faults, struct resources *resources,
                              enum register_rule rule)
{
    bool any = false;
    EACH (each, resources->all)
        any |= (*each)->binding.is_implicit;
    if (!any)
        return false;
    Ranges taken = {0};
    assign_among(faults, resources, &taken, rule, true);
    assign_among(faults, resources, &taken, rule, false);
    return true;
}

static const char *range_text(struct arena *arena, const struct binding *binding)
{
    char letter = register_letter(binding->type.class);
    const char *name = *binding->name ? quoted(arena, binding->name) : "an unnamed resource";
    const char *end = binding->size == UNBOUNDED ? " onwards" : "";
    if (!*end && binding->size != 1)
        end = format(arena, " to %c%u", letter, upper_bound(binding));
    return format(arena, "%s (%c%u%s)", name, letter, binding->lower_bound, end);
}

/* `furthest` is, of the ranges that sort before this one, that which reaches furthest. */
static const struct binding *compare_with(struct faults *faults, const struct binding *furthest,
                                          const struct binding *binding, Value call)
{
    if (!furthest || furthest->type.class != binding->type.class ||
        furthest->space != binding->space)
        return binding;
    if (binding->lower_bound <= upper_bound(furthest))
        fault(faults, call, "%s overlaps %s in space %u; give one of them another register",
              range_text(faults->arena, binding), range_text(faults->arena, furthest),
              binding->space);
    return upper_bound(binding) > upper_bound(furthest) ? binding : furthest;
}

void check_overlaps(struct faults *faults, const struct resources *resources,
                    enum overlap_scope scope)
{
    struct map furthest_in = {0};
    EACH (each, resources->all) {
        const struct binding *binding = &(*each)->binding;
        const void *previous = NULL;
        EACH (call, (*each)->calls) {
            const void *owner = scope == WITHIN_A_FUNCTION ? (void *)function_of(*call) : resources;
            if (owner != previous && claims_registers(binding))
                map_put(faults->arena, &furthest_in, owner,
                        compare_with(faults, map_get(&furthest_in, owner), binding, *call));
            previous = owner;
        }
    }
}
