/* Access chains, which are made where they are used. */
#pragma once

#include "spirv/emit/descriptors.h"

struct pointer {
    Id id;
    bool is_signed, is_read_only;
};

/* For a load, a store or an atomic. */
struct pointer pointer_for(struct emitter *, Value access);

/* The matrix of which the access takes one whole vector, as they lie in memory; else null. */
const struct contents *matrix_accessed(struct emitter *, Value access);

/* The read-only matrix of which the access takes one number; else null. */
const struct contents *matrix_of_cell(struct emitter *, Value access);

/* For such accesses. */
struct pointer pointer_to_matrix(struct emitter *, Value access, const struct contents *matrix);
struct pointer pointer_to_cell(struct emitter *, Value access, unsigned lane);
