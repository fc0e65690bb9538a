/* The shader model and stage that a triple names. */
#pragma once

#include "support/pass.h"

/* The numbers are DXIL's. */
enum stage {
    STAGE_PIXEL,
    STAGE_VERTEX,
    STAGE_GEOMETRY,
    STAGE_HULL,
    STAGE_DOMAIN,
    STAGE_COMPUTE,
    STAGE_LIBRARY,
    STAGE_MESH = 13,
    STAGE_AMPLIFICATION,
    STAGE_NODE,
    STAGE_COUNT,
};

enum { LATEST_MINOR = 9, DEFAULT_VALIDATOR = 8 };

struct shader_model {
    unsigned minor; /* The x of 6.x, and of DXIL 1.x. */
    enum stage stage;
};

/* Stops the pipeline if the triple names none. */
bool require_shader_model(struct pass *, struct shader_model *out);

/* An entry point's own; STAGE_COUNT if that is unknown. Any other function has the module's. */
enum stage stage_of(const struct shader_model *, Value function);

const char *stage_name(enum stage);
const char *stage_prefix(enum stage); /* As in "cs_6_0". Null if only libraries can have it. */
bool has_thread_groups(enum stage);
