#pragma once

#include "program.h"
#include "shader.h"

/* Runs every group, and leaves the results in the job's views. */
void run_dispatch(const Job *job, const Shader *shader, const Program *program);
