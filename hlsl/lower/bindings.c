/* Sets and bindings on Vulkan, by DXC's rules: `vk::binding` first, then `register` with its shift,
 * then the first free numbers, in order of declaration, whether or not the resource is used.
 * Heaps without a flag come last. */
#include "hlsl/lower/heaps.h"
#include "model/binding.h"

struct binder {
    struct lowering *l;
    const struct sp_vulkan_options *options;
    struct map sets;
};

struct set {
    struct map taken;
    uint32_t first_free;
};

static struct set *set_numbered(struct binder *b, uint32_t number)
{
    struct set *set = map_get(&b->sets, number_key(number));
    if (!set)
        map_put(b->l->arena, &b->sets, number_key(number), set = NEW(b->l->arena, struct set, 1));
    return set;
}

/* The last shift for the very space wins, and else the last for all. */
static uint32_t shift_for(const struct binder *b, const struct descriptor *d, char letter,
                          uint32_t space)
{
    const struct sp_shift *chosen = NULL;
    if (letter == 's' && annotation_of(d->variable->label.annotations, A_COMBINED))
        letter = 't';
    for (const struct sp_shift *each = b->options->shifts;
         each && each < b->options->shifts + b->options->shift_count; each++)
        if (each->letter == letter &&
            (each->space == space ||
             (each->space == SP_ALL_SPACES && (!chosen || chosen->space != space))))
            chosen = each;
    return chosen ? chosen->amount : 0;
}

/* The descriptors of one variable, which take consecutive bindings; or one counter. */
struct group {
    struct descriptor **first;
    size_t count;
    uint32_t bindings;
    bool is_placed;
};

static void place_group(struct binder *b, struct group *g, uint32_t set, uint64_t binding)
{
    struct set *numbers = set_numbered(b, set);
    if (binding + g->bindings > UINT32_MAX + 1ULL)
        cannot(b->l, g->first[0]->variable->label.at, "the shift moves '%s' past the last binding",
               g->first[0]->name);
    for (uint32_t i = 0; i < g->bindings && spend(b->l, i > 0); i++)
        map_add(b->l->arena, &numbers->taken, number_key(binding + i));
    for (size_t i = 0; i < g->count; i++) {
        g->first[i]->space = set;
        g->first[i]->number = (uint32_t)binding + g->first[i]->offset - g->first[0]->offset;
    }
    g->is_placed = true;
}

static const struct register_place *register_of(const struct descriptor *d)
{
    const struct register_place *found = NULL;
    EACH (r, d->variable->registers)
        found = !found || (!found->letter && r->letter) || r->letter == found->letter ? r : found;
    return found;
}

static uint32_t set_of(const struct binder *b, const struct descriptor *d)
{
    const struct annotation *binding = annotation_of(d->variable->label.annotations, A_BINDING);
    const struct register_place *r = register_of(d);
    if (binding)
        return binding->count > 1 ? (uint32_t)binding->numbers[1] : b->l->s->options->default_space;
    return r && r->has_space ? r->space : b->l->s->options->default_space;
}

static const struct sp_register_binding *binding_for(const struct binder *b, char letter,
                                                     uint32_t number, uint32_t space)
{
    for (size_t i = 0; i < b->options->binding_count; i++) {
        const struct sp_register_binding *row = &b->options->bindings[i];
        if (row->letter == letter &&
            (letter == '$' || (row->number == number && row->space == space)))
            return row;
    }
    return NULL;
}

/* The keyword lets a pass shift it further. */
static void place_by_its_register(struct binder *b, struct group *g, const struct register_place *r)
{
    const struct descriptor *d = g->first[0];
    place_group(b, g, set_of(b, d), (uint64_t)r->number + shift_for(b, d, r->letter, set_of(b, d)));
    for (size_t i = 0; i < g->count; i++) {
        Value label = g->first[i]->label;
        const char *words = label ? LLVMGetSection(label) : NULL;
        if (label)
            LLVMSetSection(label, format(b->l->arena, "register=%c%s%s", r->letter,
                                         words && *words ? " " : "", words ? words : ""));
    }
}

/* DXC refuses a struct that holds structured or byte buffers. One that has several registers is
 * placed as in DXIL: each resource follows the register of its own letter. */
static bool place_by_letters(struct binder *b, struct group *g)
{
    const struct variable *v = g->first[0]->variable;
    bool holds_buffer = false;
    for (size_t i = 0; i < g->count; i++)
        holds_buffer |= g->first[i]->type->object->methods & (M_BYTES | M_ELEMENTS);
    if (!holds_buffer || v->registers.count < 2 || g->count < 2)
        return false;
    place_by_its_register(b, g, register_of(g->first[0]));
    EACH (r, v->registers) {
        struct register_place next = *r;
        for (size_t i = 0; i < g->count; i++) {
            struct descriptor *d = g->first[i];
            if (d->type->object->letter != r->letter)
                continue;
            uint32_t set = r->has_space ? r->space : b->l->s->options->default_space;
            place_group(b, &(struct group){g->first + i, 1, .bindings = 1}, set,
                        (uint64_t)next.number + shift_for(b, d, r->letter, set));
            next.number += d->count;
        }
    }
    return true;
}

static bool maps_registers(const struct binder *b)
{
    return b->options->binding_count > (binding_for(b, '$', 0, 0) != NULL);
}

static void place_as_told(struct binder *b, struct group *g)
{
    const struct descriptor *d = g->first[0];
    const struct annotation *binding = annotation_of(d->variable->label.annotations,
                                                     d->is_counter ? A_COUNTER_BINDING : A_BINDING);
    const struct register_place *r = d->is_counter ? NULL : register_of(d);
    const struct sp_register_binding *row = NULL;
    if (same_text(d->name, "$Globals"))
        row = binding_for(b, '$', 0, 0);
    else if (r && r->letter)
        row = binding_for(b, r->letter, r->number,
                          r->has_space ? r->space : b->l->s->options->default_space);
    if (row)
        place_group(b, g, row->set, row->binding);
    else if (maps_registers(b))
        cannot(b->l, d->variable->label.at, "-fvk-bind-register is given, but not for '%s'",
               d->name);
    else if (binding)
        place_group(b, g, set_of(b, d), (uint64_t)binding->numbers[0]);
    else if (r && r->letter && !place_by_letters(b, g))
        place_by_its_register(b, g, r);
}

static uint32_t first_free_in(struct set *numbers)
{
    while (map_get(&numbers->taken, number_key(numbers->first_free)))
        numbers->first_free++;
    return numbers->first_free;
}

static void place_first_free(struct binder *b, struct group *g)
{
    const struct descriptor *d = g->first[0];
    uint32_t set = set_of(b, d);
    struct set *numbers = set_numbered(b, set);
    uint64_t binding =
        b->options->shifts_implicit_bindings ? shift_for(b, d, d->type->object->letter, set) : 0;
    binding = MAX(binding, first_free_in(numbers));
    for (uint32_t i = 0; i < g->bindings && spend(b->l, i > 0);) {
        bool is_taken = map_get(&numbers->taken, number_key(binding + i));
        binding += is_taken ? i + 1 : 0;
        i = is_taken ? 0 : i + 1;
    }
    place_group(b, g, set, binding);
}

static struct sp_heap_binding flag_for(const struct binder *b, enum heap heap)
{
    const struct sp_hlsl_options *o = b->l->s->options;
    const struct sp_heap_binding flags[HEAP_COUNT] = {[RESOURCE_HEAP] = o->resource_heap,
                                                      [SAMPLER_HEAP] = o->sampler_heap,
                                                      [COUNTER_HEAP] = o->counter_heap};
    return flags[heap];
}

static void reserve(struct binder *b, struct sp_heap_binding place)
{
    map_add(b->l->arena, &set_numbered(b, place.set)->taken, number_key(place.binding));
}

/* A heap takes a binding once it is mentioned. The counters are last, so theirs displaces none. */
static void place_heaps(struct binder *b)
{
    struct pass *p = b->l->p;
    struct heap_survey survey = name_heap_accesses(b->l);
    for (enum heap heap = RESOURCE_HEAP; b->l->heaps && heap < HEAP_COUNT; heap++) {
        Token mention = survey.first_mention[heap];
        struct sp_heap_binding place = flag_for(b, heap);
        if (!mention && heap != COUNTER_HEAP)
            continue;
        if (mention && !place.is_given && maps_registers(b))
            cannot(b->l, mention, "-fvk-bind-register is given, so this needs -fvk-bind-%s-heap",
                   heap_word(heap));
        if (!place.is_given)
            place.binding = first_free_in(set_numbered(b, place.set = 0));
        reserve(b, place);
        LLVMAddNamedMetadataOperand(p->module, HEAPS_METADATA,
                                    node_of(p, LIST(string_node(p, heap_word(heap)),
                                                    u32(p, place.set), u32(p, place.binding))));
    }
}

void assign_vulkan_bindings(struct lowering *l)
{
    struct binder b = {l, .options = &l->s->options->for_vulkan};
    VEC(struct group) groups = {0};
    /* The handle of a counter that nothing uses is dead, and must not seem to share a binding. */
    EACH (d, l->descriptors)
        for (size_t i = 0;
             (*d)->counter && !(*d)->counter->is_counter_used && i < (*d)->counter->calls.count;
             i++)
            erase_instruction((*d)->counter->calls.at[i]);
    EACH (counter, l->late_counters)
        PUSH(l->arena, l->descriptors, *counter);
    EACH (each, l->descriptors) {
        const struct descriptor *d = *each;
        struct group *last = groups.count ? &groups.at[groups.count - 1] : NULL;
        if (!last || last->first[0]->variable != d->variable || d->is_counter ||
            last->first[0]->is_counter)
            PUSH(l->arena, groups, (struct group){.first = each});
        last = &groups.at[groups.count - 1];
        last->count++;
        last->bindings +=
            l->flattens_resources && d->count != UNBOUNDED && !d->is_counter ? d->count : 1;
    }
    for (enum heap heap = RESOURCE_HEAP; heap < HEAP_COUNT; heap++)
        if (flag_for(&b, heap).is_given)
            reserve(&b, flag_for(&b, heap));
    EACH (g, groups)
        place_as_told(&b, g);
    EACH (g, groups)
        if (!g->is_placed)
            place_first_free(&b, g);
    place_heaps(&b);
    EACH (d, l->descriptors) {
        EACH (call, (*d)->calls) {
            LLVMSetOperand(*call, 0, u32(l->p, (*d)->space));
            LLVMSetOperand(*call, 1, u32(l->p, (*d)->number));
        }
    }
}
