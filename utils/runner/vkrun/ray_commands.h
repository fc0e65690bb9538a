/* The commands of a job that describe acceleration structures and ray tracing pipelines. */
#pragma once

#include "job.h"

void read_bottom(Job *job, Step *step);
void read_triangles(Job *job, Step *step);
void read_indices(Job *job, Step *step);
void read_transform(Job *job, Step *step);
void read_boxes(Job *job, Step *step);
void read_top(Job *job, Step *step);
void read_instance(Job *job, Step *step);

void read_group(Job *job, Step *step);
void read_record(Job *job, Step *step);
void read_rays(Job *job, Step *step);
/* Ends the process unless the groups and records of a launch refer to what there is. */
void check_trace(const Step *step);
