/* The variables and resources that pointers point into, and an address for each. */
#pragma once

#include "common/base/address.h"

enum { MAX_OBJECTS = 4096 };

struct object {
    Value root;          /* A variable, or one of the resource's `getpointer` calls. */
    const char *problem; /* Why it can have no address; or null. */
    bool is_writable;
    bool is_placed;       /* Set by the caller of `place_objects`. */
    uint64_t size;        /* Of a variable. */
    uint32_t descriptors; /* Of a resource, each with a window of its own; else 0. */
    uint64_t address;
};

struct objects {
    VEC(struct object) all;
    struct map numbers; /* From each root to its place in `all`. */
    Type address_type;
    uint64_t window; /* The room for each descriptor. */
};

/* Every root that the module has. A constant's is a global; null and `undef` have none. */
struct objects find_objects(struct pass *);
struct object *object_of(const struct objects *, Value root);
const char *object_label(struct pass *, const struct object *);

/* Gives an address to each object that `is_placed`. Variables come first, and close together. */
void place_objects(struct pass *, struct objects *);

/* Builds the address that a root has, and the pointer to an address within an object. The offset
 * must be a multiple of `unit`. */
Value address_of_root(struct pass *, const struct objects *, Value root);
Value pointer_into(struct pass *, const struct objects *, const struct object *, Value address,
                   uint32_t unit);
