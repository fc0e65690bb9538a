/* Runs dispatches, draws and rays on a Vulkan 1.3 device.
 *
 *   vkrun --query   print the device's name, limits, features and extensions
 *   vkrun < JOB     run a job, in the commands that docs/vkrun.md lists
 */
#include "objects.h"
#include "steps.h"

#include <stdio.h>
#include <stdlib.h>

static void run_job(Gpu *gpu, Job *job)
{
    open_device(gpu);
    VkCommandBuffer commands = begin_commands(gpu);
    for (uint32_t i = 0; i < job->object_count; i++)
        create_object(gpu, commands, &job->objects[i]);
    for (uint32_t i = 0; i < job->address_count; i++)
        relocate(&job->addresses[i], 1);
    for (Step *step = job->steps; step; step = step->next)
        record_step(gpu, commands, step);
    record_barrier(commands);
    for (uint32_t i = 0; i < job->object_count; i++)
        record_download(commands, &job->objects[i]);
    finish_commands(gpu, commands);
    for (uint32_t i = 0; i < job->address_count; i++)
        relocate(&job->addresses[i], -1);

    for (uint32_t i = 0; i < job->object_count; i++)
        if (job->objects[i].path)
            write_file(job->objects[i].path, job->objects[i].mapped);
}

int main(int argc, char **argv)
{
    if (argc == 1) {
        Job *job = read_job();
        run_job(find_gpu(), job);
    } else if (argc == 2 && !strcmp(argv[1], "--query")) {
        print_device(find_gpu());
    } else {
        die("usage: vkrun --query, or vkrun < JOB");
    }
    /* Exit handlers would race with the driver's still-running threads. */
    fflush(stdout);
    _Exit(0);
}
