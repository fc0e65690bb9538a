/* Runs a DXIL compute shader on the CPU, and stops at what Direct3D leaves undefined. It is a judge
 * of the passes, so it shares no code with them. See docs/dxrun.md. */
#include "container.h"
#include "dispatch.h"

#include <stdlib.h>

int main(int argc, char **argv)
{
    Job job = read_job(argv + (argc > 0));
    Shader shader = describe_shader(read_module(job.shader));
    Program program = decode_program(shader.entry);
    run_dispatch(&job, &shader, &program);
    write_results(&job);
    _Exit(0);
}
