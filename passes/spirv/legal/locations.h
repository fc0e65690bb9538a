/* Where Vulkan has each element of a signature: in a built-in variable, or at a location.
 * Both are chosen as DXC chooses them, so that stages of the two compilers link. */
#pragma once

#include "model/signature.h"
#include "support/fault.h"

SpvBuiltIn built_in_of(const struct element *); /* Or NO_BUILT_IN. */
bool has_location(const struct element *);

/* An input that the stage before can give only to the rasterizer. It has no variable. */
bool never_arrives(const struct element *);

struct location {
    uint32_t first, component;
};

/* From each element that has a location to its `struct location`. Elements that cannot
 * share theirs are a fault, and so are explicit locations that only some have. */
struct map assign_locations(struct faults *, Value function, const struct signature *);
