/* Groups run in turn. Within one, each wave runs alone up to the next barrier, so that a barrier
 * which the compiler lost shows as a wrong value. The active lanes of a wave run in lockstep. */
#include "dispatch.h"
#include "memory.h"
#include "step.h"

#include <string.h>

typedef struct {
    Thread *threads;
    unsigned thread_count;
    Wave *waves;
    size_t wave_count;
} Group;

/* Returns false once every lane has returned. */
static bool enter_lowest_block(Wave *wave)
{
    const Thread *lowest = NULL, *end = wave->lanes + wave->lane_count;
    for (const Thread *lane = wave->lanes; lane < end; lane++)
        if (lane->block && (!lowest || lane->rank < lowest->rank))
            lowest = lane;
    if (!lowest)
        return false;
    for (Thread *lane = wave->lanes; lane < end; lane++)
        lane->is_active = lane->block && lane->rank == lowest->rank;
    wave->block = lowest->block;
    wave->next = 0;
    return true;
}

/* Returns whether the wave now waits at a barrier. */
static bool run_instruction(const Dispatch *dispatch, Wave *wave)
{
    Step step = {.dispatch = dispatch, .wave = wave, .at = &wave->block->instructions[wave->next]};
    bool waits = false;
    wave->steps++;
    for (step.thread = wave->lanes; step.thread < wave->lanes + wave->lane_count; step.thread++) {
        if (!step.thread->is_active)
            continue;
        if (wave->steps > dispatch->job->step_limit)
            stop(&step, "the shader has not ended after %u steps", dispatch->job->step_limit);
        step.at->operation->run(&step);
        waits |= step.thread->barrier != NULL;
    }
    if (++wave->next == wave->block->instruction_count)
        wave->block = NULL;
    return waits;
}

static void run_to_barrier(const Dispatch *dispatch, Wave *wave)
{
    while (wave->block || enter_lowest_block(wave))
        if (run_instruction(dispatch, wave))
            return;
}

/* Returns false if no thread waits, which means that all have returned. */
static bool release_barrier(const Dispatch *dispatch, const Group *group)
{
    Thread *end = group->threads + group->thread_count;
    Step step = {.dispatch = dispatch};
    for (const Thread *thread = group->threads; thread < end && !step.at; thread++)
        step.at = thread->barrier;
    for (step.thread = group->threads; step.thread < end; step.thread++) {
        if (step.thread->barrier != step.at)
            stop(&step, "a barrier that other threads wait at is not reached");
        step.thread->barrier = NULL;
    }
    return step.at;
}

static void run_group(const Dispatch *dispatch, const Group *group)
{
    const Program *program = dispatch->program;
    copy_memory(dispatch->groupshared, program->initial[SPACE_GROUP]);
    for (Thread *thread = group->threads; thread < group->threads + group->thread_count; thread++) {
        copy_memory(thread->memory, program->initial[SPACE_THREAD]);
        thread->block = program->blocks;
        thread->rank = program->blocks->rank;
    }
    for (size_t i = 0; i < group->wave_count; i++)
        group->waves[i].steps = 0;
    do {
        for (size_t i = 0; i < group->wave_count; i++)
            run_to_barrier(dispatch, &group->waves[i]);
    } while (release_barrier(dispatch, group));
}

/* From shader model 6.6, the quads of a group with an even width and height are squares. */
static void place_thread(const Dispatch *dispatch, unsigned index, uint32_t id[3])
{
    const uint32_t *size = dispatch->shader->threads;
    unsigned in_plane = index % (size[0] * size[1]);
    id[0] = in_plane % size[0];
    id[1] = in_plane / size[0];
    id[2] = index / (size[0] * size[1]);
    if (dispatch->program->uses_quads && dispatch->shader->minor_model >= 6 && size[0] % 2 == 0 &&
        size[1] % 2 == 0) {
        unsigned quad = in_plane / 4, quads_across = size[0] / 2;
        id[0] = quad % quads_across * 2 + index % 2;
        id[1] = quad / quads_across * 2 + index / 2 % 2;
    }
}

static Group make_group(const Dispatch *dispatch)
{
    const Program *program = dispatch->program;
    const uint32_t *size = dispatch->shader->threads;
    Group group = {.thread_count = size[0] * size[1] * size[2]};
    group.threads = allocate(group.thread_count, sizeof(Thread));
    for (unsigned i = 0; i < group.thread_count; i++) {
        Thread *thread = &group.threads[i];
        place_thread(dispatch, i, thread->id);
        thread->lane = i % dispatch->wave_size;
        thread->memory = allocate_memory(program->initial[SPACE_THREAD].size);
        thread->registers = allocate(program->register_count, sizeof(Datum));
        if (program->register_count)
            memcpy(thread->registers, program->registers, program->register_count * sizeof(Datum));
        if (thread->lane == 0)
            APPEND(group.waves, group.wave_count, (Wave){.lanes = thread});
        group.waves[group.wave_count - 1].lane_count++;
    }
    return group;
}

static unsigned choose_wave_size(const Job *job, const Shader *shader)
{
    if (job->wave_size < shader->min_wave_size)
        return shader->min_wave_size;
    return job->wave_size < shader->max_wave_size ? job->wave_size : shader->max_wave_size;
}

void run_dispatch(const Job *job, const Shader *shader, const Program *program)
{
    Dispatch dispatch = {.job = job,
                         .shader = shader,
                         .program = program,
                         .wave_size = choose_wave_size(job, shader),
                         .groupshared = allocate_memory(program->initial[SPACE_GROUP].size),
                         .moving = allocate(program->register_count, sizeof(Datum))};
    Group group = make_group(&dispatch);
    uint32_t *id = dispatch.group;
    for (id[2] = 0; id[2] < job->groups[2]; id[2]++)
        for (id[1] = 0; id[1] < job->groups[1]; id[1]++)
            for (id[0] = 0; id[0] < job->groups[0]; id[0]++)
                run_group(&dispatch, &group);
}
