/* Which objects each pointer may point into, and whose addresses each number may be made of.
 * It follows values through all instructions and through memory, where it does not tell the
 * members of an object apart. Pointers must be loaded and stored as integers. */
#pragma once

#include "common/pointers/objects.h"

typedef VEC(struct object *) ObjectList;

struct provenance *find_provenance(struct pass *, struct objects *);

ObjectList objects_behind(struct provenance *, Value);

/* Whether a pointer may be made of a number that no object's address went into. */
bool may_be_made_up(struct provenance *, Value pointer);
