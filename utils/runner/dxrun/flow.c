/* Terminators. */
#include "operations.h"

static void take_edge(const Step *step, const Edge *edge)
{
    Thread *thread = step->thread;
    /* A phi may read another one of its block, so all are read before any is written. */
    Datum *moving = step->dispatch->moving;
    for (size_t i = 0; i < edge->move_count; i++)
        moving[i] = thread->registers[edge->moves[i].from];
    for (size_t i = 0; i < edge->move_count; i++)
        thread->registers[edge->moves[i].to] = moving[i];
    bool is_backward = edge->target->rank <= thread->block->rank;
    thread->rank = is_backward ? edge->target->rank_on_repeat : edge->target->rank;
    thread->block = edge->target;
}

static void branch(const Step *step)
{
    const Block *block = step->thread->block;
    const Edge *taken = block->edges;
    for (size_t i = 1; i < block->edge_count; i++)
        if (block->edges[i].value == defined_argument(step, 0, "the condition of a branch"))
            taken = &block->edges[i];
    take_edge(step, taken);
}

static void finish(const Step *step)
{
    step->thread->block = NULL;
}

static void reach_unreachable(const Step *step)
{
    stop(step, "unreachable code is reached");
}

const Operation flow_instructions[] = {
    ROW(LLVMBr, branch),
    ROW(LLVMSwitch, branch),
    ROW(LLVMRet, finish),
    ROW(LLVMUnreachable, reach_unreachable),
    {0},
};
