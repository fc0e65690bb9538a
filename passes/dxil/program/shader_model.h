/* The shader model and stage that a triple names. */
#pragma once

#include "model/stages.h"
#include "support/pass.h"

enum { LATEST_MINOR = 9, DEFAULT_VALIDATOR = 8 };

struct shader_model {
    unsigned minor; /* The x of 6.x, and of DXIL 1.x. */
    enum stage stage;
};

/* Stops the pipeline if the triple names none. */
bool require_shader_model(struct pass *, struct shader_model *out);
