/* A handle is a register number in 32 bits, a bit for `non-uniform`, and its range's place.
 * One from a heap has its index for a number, and no range until it is annotated. */
#include "handles.h"
#include "operations.h"

enum { NON_UNIFORM_BIT = 32, RANGE_SHIFT };
enum { FROM_SAMPLER_HEAP = (1 << 30) - 2, FROM_RESOURCE_HEAP };
enum { BINDING_FIRST, BINDING_LAST, BINDING_SPACE, BINDING_CLASS };

bool is_texture(const Range *range)
{
    return range->kind < KIND_TYPED_BUFFER;
}

static void give_handle(const Step *step, uint64_t range, unsigned register_index)
{
    Datum number = argument(step, register_index);
    uint64_t non_uniform = choice_argument(step, step->at->operand_count - 1, 2);
    give(step, known_unless(number.undefined,
                            range << RANGE_SHIFT | non_uniform << NON_UNIFORM_BIT | number.bits));
}

static void create_from_id(const Step *step)
{
    const Shader *shader = step->dispatch->shader;
    for (size_t i = 0; i < shader->range_count; i++)
        if (!shader->ranges[i].is_in_heap && shader->ranges[i].class == argument(step, 0).bits &&
            shader->ranges[i].id == argument(step, 1).bits) {
            give_handle(step, i, 2);
            return;
        }
    stop(step, "the metadata has no such range");
}

static void create_from_binding(const Step *step)
{
    const Shader *shader = step->dispatch->shader;
    for (size_t i = 0; i < shader->range_count; i++) {
        const Range *range = &shader->ranges[i];
        uint32_t last = range->count == UINT32_MAX ? UINT32_MAX : range->first + range->count - 1;
        if (!range->is_in_heap && range->class == argument_field(step, 0, BINDING_CLASS).bits &&
            range->space == argument_field(step, 0, BINDING_SPACE).bits &&
            range->first == argument_field(step, 0, BINDING_FIRST).bits &&
            last == argument_field(step, 0, BINDING_LAST).bits) {
            give_handle(step, i, 1);
            return;
        }
    }
    stop(step, "the metadata has no such range");
}

static void create_from_heap(const Step *step)
{
    give_handle(step, choice_argument(step, 1, 2) ? FROM_SAMPLER_HEAP : FROM_RESOURCE_HEAP, 0);
}

static void annotate_from_heap(const Step *step, uint64_t handle)
{
    const Shader *shader = step->dispatch->shader;
    for (uint64_t i = 0; i < shader->range_count; i++) {
        const Range *range = &shader->ranges[i];
        if (!range->is_in_heap || range->properties[0] != argument_field(step, 1, 0).bits ||
            range->properties[1] != argument_field(step, 1, 1).bits)
            continue;
        if ((range->class == CLASS_SAMPLER) != (handle >> RANGE_SHIFT == FROM_SAMPLER_HEAP))
            stop(step, "the annotation is of a kind that the other heap holds");
        give(step, known(i << RANGE_SHIFT | (handle & ones(RANGE_SHIFT))));
        return;
    }
}

static const Range *range_of(const Step *step, uint64_t handle)
{
    const Shader *shader = step->dispatch->shader;
    if (handle >> RANGE_SHIFT >= shader->range_count)
        stop(step, "the operand is no handle, or is from a heap and not annotated");
    return &shader->ranges[handle >> RANGE_SHIFT];
}

/* A driver may believe the annotation or the metadata, so they must agree. */
static void annotate(const Step *step)
{
    Datum handle = argument(step, 0);
    give(step, handle);
    if (handle.undefined)
        return;
    if (handle.bits >> RANGE_SHIFT >= FROM_SAMPLER_HEAP) {
        annotate_from_heap(step, handle.bits);
        return;
    }
    const Range *range = range_of(step, handle.bits);
    if ((argument_field(step, 1, 0).bits & UINT8_MAX) != range->kind ||
        (range->stride && argument_field(step, 1, 1).bits != range->stride))
        stop(step, "the annotation has another kind or stride than the metadata");
}

static void check_uniform(const Step *step, unsigned index, uint64_t handle)
{
    const Thread *first = step->wave->lanes;
    while (!first->is_active)
        first++;
    if (!(handle >> NON_UNIFORM_BIT & 1) && argument_in(step, first, index).bits != handle)
        stop(step, "the lanes of a wave use different resources, but the index is not non-uniform");
}

static const View *find_view(const Job *job, const Range *range, uint32_t number)
{
    for (const View *view = job->views; view < job->views + job->view_count; view++)
        if (view->class == range->class && view->space == range->space && view->number == number &&
            view->is_in_heap == range->is_in_heap)
            return view;
    return NULL;
}

static bool is_of_kind(const View *view, const Range *range)
{
    return (range->kind <= KIND_TYPED_BUFFER) == (view->format.channels > 0) &&
           is_texture(range) == (view->shape.extent[0] > 0);
}

Resource use_handle_in(const Step *step, unsigned index)
{
    uint64_t handle = defined_argument(step, index, "the index of a resource");
    const Range *range = range_of(step, handle);
    uint32_t number = (uint32_t)handle;
    char letter = REGISTER_LETTERS[range->class];
    if (number < range->first || number - range->first >= range->count)
        stop(step, "%c%u is outside the range of %u that starts at %c%u", letter, number,
             range->count, letter, range->first);
    check_uniform(step, index, handle);

    const View *view = find_view(step->dispatch->job, range, number);
    if (range->is_in_heap && !(view && is_of_kind(view, range)))
        stop(step, "no such resource is bound to %c@%u", letter, number);
    if (!view)
        stop(step, "nothing is bound to %c%u space%u", letter, number, range->space);
    if (!is_of_kind(view, range))
        stop(step, "another kind of resource is bound to %c%u space%u", letter, number,
             range->space);
    return (Resource){range, view};
}

Resource use_handle(const Step *step)
{
    return use_handle_in(step, 0);
}

Resource use_handle_to_write(const Step *step)
{
    Resource resource = use_handle(step);
    if (resource.range->class != CLASS_UAV)
        stop(step, "a resource that is no UAV is written");
    return resource;
}

const Operation handle_operations[] = {
    ROW(57, create_from_id),
    ROW(216, annotate),
    ROW(217, create_from_binding),
    ROW(218, create_from_heap),
    {0},
};
