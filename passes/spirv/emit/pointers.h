/* Access chains, which are made where they are used. */
#pragma once

#include "spirv/emit/descriptors.h"

struct pointer {
    Id id;
    bool is_signed, is_read_only;
    SpvScope scope; /* Of the threads that must see what it writes; 0 if there are none. */
};

/* For a load, a store or an atomic. */
struct pointer pointer_for(struct emitter *, Value access);

/* For a reference. The sign counts only where the memory declares none. */
struct pointer pointer_as(struct emitter *, Value pointer, Type pointee, bool is_signed);

bool is_signed_variable(struct emitter *, Value variable);

/* The member that is declared as a device address, if the access goes to one; else null. */
const struct contents *address_accessed(struct emitter *, Value access);
struct pointer pointer_to_address(struct emitter *, Value access, const struct contents *address);

/* The matrix of which the access takes one whole vector, as they lie in memory; else null. */
const struct contents *matrix_accessed(struct emitter *, Value access);

/* The read-only matrix of which the access takes one number; else null. */
const struct contents *matrix_of_cell(struct emitter *, Value access);

/* For such accesses. */
struct pointer pointer_to_matrix(struct emitter *, Value access, const struct contents *matrix);
struct pointer pointer_to_cell(struct emitter *, Value access, unsigned lane);
