/* The shader model and stage that a triple names. */
#pragma once

#include "model/dxil_triple.h"
#include "model/stages.h"
#include "support/pass.h"

enum { DEFAULT_VALIDATOR = 8 };

struct shader_model {
    unsigned minor; /* The x of 6.x, and of DXIL 1.x. */
    enum stage stage;
    unsigned named[2]; /* The version for the metadata: 6.x, or an older one that counts as 6.0. */
};

/* What the triple leaves out is the DXIL version's model, or else 6.8, and a library. Stops the
 * pipeline if it names something that does not exist. */
bool require_shader_model(struct pass *, struct shader_model *out);

/* The same, but it takes the models before 6.0, which can be described and not compiled. */
bool read_shader_model(struct pass *, struct shader_model *out);

/* Stops the pipeline unless the triple names both, as a whole shader must. */
bool require_whole_triple(struct pass *);
