/* Runs a kernel on the CPU as kernel-values runs it on a device: one group after the other, with
 * the input from the standard input, and both buffers to the standard output. */
#include "kernel.h"

#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>

enum { GROUPS = 2, GROUP_SIZE = 8, WORDS = GROUPS * GROUP_SIZE * OWN_WORDS };

void kernel(void *out, void *in, uint32_t count, float scale, int8_t small, uint64_t large);

static _Alignas(16) uint32_t buffers[2][WORDS];
static pthread_barrier_t meeting;
static _Thread_local size_t thread;
static _Thread_local sigjmp_buf thread_end;

size_t get_global_id(unsigned axis)
{
    return axis ? 0 : thread;
}

size_t get_local_id(unsigned axis)
{
    return get_global_id(axis) % GROUP_SIZE;
}

size_t get_group_id(unsigned axis)
{
    return get_global_id(axis) / GROUP_SIZE;
}

size_t get_local_size(unsigned axis)
{
    return axis ? 1 : GROUP_SIZE;
}

void barrier(unsigned flags)
{
    (void)flags;
    pthread_barrier_wait(&meeting);
}

static void end_thread(int signal)
{
    siglongjmp(thread_end, signal);
}

static void *run_thread(void *number)
{
    thread = (size_t)number;
    if (!sigsetjmp(thread_end, 1))
        kernel(buffers[0], buffers[1], 13, 0.75F, -5, 0x123456789ABCDEF);
    return NULL;
}

int main(void)
{
    if (fread(buffers[1], sizeof buffers[1], 1, stdin) != 1)
        return 1;
    sigaction(SIGABRT, &(struct sigaction){.sa_handler = end_thread}, NULL);
    sigaction(SIGILL, &(struct sigaction){.sa_handler = end_thread}, NULL);
    pthread_barrier_init(&meeting, NULL, GROUP_SIZE);
    for (size_t group = 0; group < GROUPS; group++) {
        pthread_t threads[GROUP_SIZE];
        for (size_t i = 0; i < GROUP_SIZE; i++)
            pthread_create(&threads[i], NULL, run_thread, (void *)(group * GROUP_SIZE + i));
        for (size_t i = 0; i < GROUP_SIZE; i++)
            pthread_join(threads[i], NULL);
    }
    return fwrite(buffers, sizeof buffers, 1, stdout) != 1;
}
