/* What a shader can ask for as a whole. */
#pragma once

#include "spirv/binary/declare.h"

enum request {
    PRECISE_MATH,
    MAXIMAL_RECONVERGENCE,
    EARLY_TESTS,
    DERIVATIVES_IN_SQUARES,
    DERIVATIVES_IN_ROWS,
};

/* `requests` has a bit for each. */
void grant_requests(struct spv_module *, unsigned requests);

void spv_add_mode(struct spv_module *, SpvExecutionMode); /* To each entry point. */
