/* The functions by which a kernel learns which thread it is. They have OpenCL's names. */
#pragma once

#include "support/pass.h"

/* Defines those that the module declares, for groups of that many threads. */
void define_work_item_functions(struct pass *, Value kernel, const unsigned threads[3]);
