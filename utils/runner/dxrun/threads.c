/* A thread's identity, and barriers. Memory is coherent here, so a fence alone does nothing. */
#include "operations.h"

enum identity { IN_DISPATCH, OF_GROUP, IN_GROUP };

static void identify(const Step *step)
{
    unsigned axis = choice_argument(step, 0, 3);
    uint32_t group = step->dispatch->group[axis], thread = step->thread->id[axis];
    const uint32_t ids[] = {[IN_DISPATCH] = group * step->dispatch->shader->threads[axis] + thread,
                            [OF_GROUP] = group,
                            [IN_GROUP] = thread};
    give(step, known(ids[variant_of(step)]));
}

static void flat_index(const Step *step)
{
    const uint32_t *id = step->thread->id, *size = step->dispatch->shader->threads;
    give(step, known(id[0] + size[0] * (id[1] + size[1] * id[2])));
}

/* The variant is the place of the flags, of which the lowest asks the group to wait. */
static void barrier(const Step *step)
{
    if (argument(step, variant_of(step)).bits & 1)
        step->thread->barrier = step->at;
}

static void is_helper_lane(const Step *step)
{
    give(step, known(false));
}

const Operation thread_operations[] = {
    VARIANT(80, barrier, 0),
    VARIANT(93, identify, IN_DISPATCH),
    VARIANT(94, identify, OF_GROUP),
    VARIANT(95, identify, IN_GROUP),
    ROW(96, flat_index),
    ROW(221, is_helper_lane),
    VARIANT(244, barrier, 1),
    VARIANT(245, barrier, 1),
    {0},
};
